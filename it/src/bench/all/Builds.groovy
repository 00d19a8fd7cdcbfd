/** build, beside ExternalProject and colcon. */
class Builds {
    private static final String BUILD = 'superbuild:build'
    private static final String COLCON = "colcon build --merge-install --base-paths src --parallel-workers $Bench.CORES" +
            ' --cmake-args -GNinja -DCMAKE_BUILD_TYPE=Release'

    private final Bench bench
    private final Sdk sdk

    Builds(Bench bench) {
        this.bench = bench
        sdk = new Sdk(bench)
    }

    void rebuilds() {
        int count = sdk.libraries(100 * bench.scale as int)
        sdk.writePeer('')
        def race = { String title, String ours, String external, String colcon ->
            new Race(bench, "$count subprojects, $title").maven('build', BUILD, ours)
                    .peer('ExternalProject', 'ninja --version', Sdk.BUILD_PEER, external)
                    .peer('colcon', 'colcon build -h', COLCON, colcon).run()
        }
        race('from nothing', 'rm -rf target', Sdk.CONFIGURE_PEER, 'rm -rf build install log')
        race('no change', '', '', '')
        Race last = race('a comment in the root library', 'echo "// more" >> src/l0/l0.c', '', '')
        [ExternalProject: 'peer/sdk', colcon: 'install'].findAll { last.has(it.key) }.values().each { checkSameFiles(it) }
    }

    void lone() {
        sdk.libraries(1)
        bench.sh("$bench.maven -o $BUILD")
        new Race(bench, 'One library with a manifest, no change').maven('build', BUILD).run()
        bench.sh("rm superbuild.toml; mkdir src/main; mv src/l0 src/main/cpp; $bench.maven -o superbuild:package")
        new Race(bench, 'One library without a manifest, no change').maven('build', BUILD).maven('package', 'superbuild:package').run()
        assert sdk.json('report.json').subprojects*.outcome == ['up-to-date']
    }

    private void checkSameFiles(String prefix) {
        bench.sh("diff <(cd target/superbuild/dist; find include lib | sort) <(cd $prefix; find include lib | sort)")
    }
}
