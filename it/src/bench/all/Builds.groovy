import groovy.json.JsonSlurper

/** build, beside ExternalProject and colcon. */
class Builds {
    private static final String BUILD = 'superbuild:build'
    private static final String EXTERNAL = "ninja -C peer/build -j $Bench.CORES"
    private static final String COLCON = "colcon build --merge-install --base-paths src --parallel-workers $Bench.CORES" +
            ' --cmake-args -GNinja -DCMAKE_BUILD_TYPE=Release'

    private final Bench bench

    Builds(Bench bench) {
        this.bench = bench
    }

    void rebuilds() {
        int count = libraries(100 * bench.scale as int)
        writePeer('')
        def race = { String title, String ours, String external, String colcon ->
            new Race(bench, "$count subprojects, $title").maven('build', BUILD, ours)
                    .peer('ExternalProject', 'ninja --version', EXTERNAL, external)
                    .peer('colcon', 'colcon build -h', COLCON, colcon).run()
        }
        race('from nothing', 'rm -rf target', configurePeer(), 'rm -rf build install log')
        race('no change', '', '', '')
        Race last = race('a comment in the root library', 'echo "// more" >> src/l0/l0.c', '', '')
        [ExternalProject: 'peer/sdk', colcon: 'install'].findAll { last.has(it.key) }.values().each { checkSameFiles(it) }
    }

    /** On the SDK that bench.sdk names, or else on the generated libraries. */
    void warmCache() {
        String sdk = Bench.setting('sdk')
        sdk ? bench.sh("cp -r ${Bench.quote(sdk)}/. original") : libraries(100 * bench.scale as int, 'original/')
        String cloned = "$BUILD -Dsuperbuild.manifest=clone/superbuild.toml"
        String ccache = 'export CCACHE_DIR=$PWD/ccache; '
        bench.sh("$bench.maven -o $BUILD -Dsuperbuild.manifest=original/superbuild.toml -Dsuperbuild.directory=first")
        writePeer('-Dsuperbuild.manifest=original/superbuild.toml', '-DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache')
        if (Bench.withPeers()) {
            bench.succeeds("ccache -V && { $ccache ${configurePeer()}; $EXTERNAL; }")
        }
        Race race = new Race(bench, "A fresh checkout of ${sdk ? new File(sdk).name : 'the generated libraries'}")
                .maven('build, warm cache', cloned, 'rm -rf clone target/superbuild; cp -r original clone')
                .maven('build, cold', "$cloned -Dsuperbuild.cache=false -Dsuperbuild.directory=cold", 'rm -rf cold')
                .peer('ExternalProject, warm ccache', 'ccache -V', ccache + EXTERNAL, configurePeer()).run()
        assert json('report.json').subprojects*.outcome.every { it == 'restored' }
        bench.sh('diff -r --no-dereference cold/dist target/superbuild/dist')
        if (race.has('ExternalProject, warm ccache')) {
            checkSameFiles('peer/sdk')
        }
    }

    void lone() {
        libraries(1)
        bench.sh("$bench.maven -o $BUILD")
        new Race(bench, 'One library with a manifest, no change').maven('build', BUILD).run()
        bench.sh("rm superbuild.toml; mkdir src/main; mv src/l0 src/main/cpp; $bench.maven -o superbuild:package")
        new Race(bench, 'One library without a manifest, no change').maven('build', BUILD).maven('package', 'superbuild:package').run()
        assert json('report.json').subprojects*.outcome == ['up-to-date']
    }

    /** Small shared libraries, each depending on another in a binary tree. */
    private int libraries(int count, String folder = '') {
        bench.write("${folder}superbuild.toml", (0..<count).collect { int number ->
            String name = "l$number"
            String below = number ? "l${(number - 1).intdiv(2)}" : ''
            bench.write("${folder}src/$name/${name}.h", "int $name(void);\n")
            bench.write("${folder}src/$name/${name}.c",
                    "#include <stdio.h>\n${below ? "#include <${below}.h>" : ''}\nint $name(void) { return ${below ? below + '() + ' : ''}1; }\n")
            bench.write("${folder}src/$name/CMakeLists.txt", """\
                cmake_minimum_required(VERSION 3.24)
                project($name C)
                add_library($name SHARED ${name}.c)
                ${below ? "find_package($below REQUIRED)" : ''}
                ${below ? "target_link_libraries($name PRIVATE $below)" : ''}
                install(TARGETS $name EXPORT $name INCLUDES DESTINATION include)
                install(FILES ${name}.h DESTINATION include)
                install(EXPORT $name FILE ${name}Config.cmake DESTINATION lib/cmake/$name)
                """.stripIndent())
            "[subprojects.$name]\nsource = \"src/$name\"\nruntime_deps = [${below ? "\"$below\"" : ''}]\n"
        }.join())
        count
    }

    /** The plan as an ExternalProject superbuild. */
    private void writePeer(String planArguments, String cmakeArguments = '') {
        bench.sh("$bench.maven -o superbuild:plan $planArguments")
        bench.write('peer/CMakeLists.txt', 'cmake_minimum_required(VERSION 3.24)\nproject(peer NONE)\ninclude(ExternalProject)\n' +
                json('plan.json').subprojects.collect {
                    "ExternalProject_Add($it.name SOURCE_DIR [[$it.source]] BUILD_ALWAYS ON DEPENDS ${(it.runtime_deps + it.build_deps).join(' ')}" +
                            " CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=\${CMAKE_SOURCE_DIR}/sdk -DCMAKE_INSTALL_LIBDIR=lib" +
                            " $cmakeArguments ${it.cmake_args.collect { word -> "[[$word]]" }.join(' ')})\n"
                }.join())
    }

    private static String configurePeer() {
        'rm -rf peer/build peer/sdk; cmake -S peer -B peer/build -G Ninja'
    }

    private void checkSameFiles(String prefix) {
        bench.sh("diff <(cd target/superbuild/dist; find include lib | sort) <(cd $prefix; find include lib | sort)")
    }

    private Map json(String name) {
        new JsonSlurper().parse(bench.file("target/superbuild/$name")) as Map
    }
}
