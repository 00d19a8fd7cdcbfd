import groovy.json.JsonSlurper

/** Writes the subprojects that are built, and the ExternalProject superbuild that is their peer. */
class Sdk {
    static final String CONFIGURE_PEER = 'rm -rf peer/build peer/sdk; cmake -S peer -B peer/build -G Ninja'
    static final String BUILD_PEER = "ninja -C peer/build -j $Bench.CORES"

    private final Bench bench

    Sdk(Bench bench) {
        this.bench = bench
    }

    /** Small shared libraries, each depending on another in a binary tree. */
    int libraries(int count, String folder = '', boolean tested = false) {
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
                """.stripIndent() + (tested ? test(name, folder) : ''))
            "[subprojects.$name]\nsource = \"src/$name\"\nruntime_deps = [${below ? "\"$below\"" : ''}]\n"
        }.join())
        count
    }

    /** The plan as an ExternalProject superbuild. */
    void writePeer(String planArguments, String cmakeArguments = '') {
        bench.sh("$bench.maven -o superbuild:plan $planArguments")
        bench.write('peer/CMakeLists.txt', 'cmake_minimum_required(VERSION 3.24)\nproject(peer NONE)\ninclude(ExternalProject)\n' +
                json('plan.json').subprojects.collect {
                    "ExternalProject_Add($it.name SOURCE_DIR [[$it.source]] BUILD_ALWAYS ON DEPENDS ${(it.runtime_deps + it.build_deps).join(' ')}" +
                            " CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=\${CMAKE_SOURCE_DIR}/sdk -DCMAKE_INSTALL_LIBDIR=lib" +
                            ' -DCMAKE_PREFIX_PATH=${CMAKE_SOURCE_DIR}/sdk -DCMAKE_INSTALL_RPATH=${CMAKE_SOURCE_DIR}/sdk/lib' +
                            " $cmakeArguments ${it.cmake_args.collect { word -> "[[$word]]" }.join(' ')})\n"
                }.join())
    }

    Map json(String name) {
        new JsonSlurper().parse(bench.file("target/superbuild/$name")) as Map
    }

    private String test(String name, String folder) {
        bench.write("${folder}src/$name/check.c", "#include \"${name}.h\"\nint main(void) { return $name() < 1; }\n")
        "enable_testing()\nadd_executable(check check.c)\ntarget_link_libraries(check $name)\nadd_test(NAME check COMMAND check)\n"
    }
}
