/** Whole CI jobs, each in a fresh clone at the same path, beside ExternalProject with ccache and then ctest. */
class Jobs {
    private static final String MANIFEST = '-Dsuperbuild.manifest=clone/superbuild.toml'
    private static final String CLONE = 'rm -rf clone target/superbuild; cp -r original clone'
    private static final String PEER = 'ExternalProject, ccache and ctest'

    private final Bench bench
    private final Sdk sdk

    Jobs(Bench bench) {
        this.bench = bench
        sdk = new Sdk(bench)
    }

    /** On the SDK that bench.sdk names, or else on generated libraries. */
    void commits() {
        String folder = Bench.setting('sdk')
        int count = 20 * bench.scale as int
        folder ? bench.sh("cp -r ${Bench.quote(folder)}/. original") : sdk.libraries(count, 'original/', true)
        bench.write('pom.xml', bench.file('pom.xml').text.replace('<packaging>pom', '<packaging>superbuild')
                .replace('</plugin>', '<extensions>true</extensions></plugin>'))
        bench.sh(CLONE)
        sdk.writePeer(MANIFEST, '-DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache')
        race('nothing is cached', 'rm -rf target/cache', 'rm -rf ccache')
        race('a note changes', 'date +%s%N >> original/NOTES.md')
        assert sdk.json('report.json').subprojects.every { it.outcome == 'restored' }
        Bench.setting('edits', folder ? '' : "src/l${count - 1}/l${count - 1}.c,src/l1/l1.c").tokenize(',').each { String source ->
            race("the code of $source changes", "echo \"__attribute__((used)) static int edit\$RANDOM\$RANDOM(void) { return \$RANDOM; }\"" +
                    " >> ${Bench.quote("original/$source")}")
            assert sdk.json('report.json').subprojects.any { it.outcome == 'built' }
        }
    }

    /** Each run has a commit of its own, which our job makes and the peer's job gets too. */
    private void race(String title, String beforeOurs, String beforePeer = 'true') {
        String ctest = "for folder in peer/build/*-prefix/src/*-build; do ctest --test-dir \$folder -j $Bench.CORES; done"
        Race race = new Race(bench, "A CI job where $title").whole()
                .maven('mvn verify', "verify $MANIFEST", "$beforeOurs; $CLONE")
                .peer(PEER, 'ccache -V', "export CCACHE_DIR=\$PWD/ccache; { $Sdk.CONFIGURE_PEER; $Sdk.BUILD_PEER; $ctest; } > peer.log",
                        "$beforePeer; rm -rf clone peer/build peer/sdk; cp -r original clone").run()
        List<Map> tests = sdk.json('report.json').tests
        Bench.OUT.printf('  %d tests, of which %d were remembered%n', tests.size(), tests.count { it.cached })
        if (race.has(PEER)) {
            assert bench.file('peer.log').readLines().count { it =~ /^ *\d+\/\d+ +Test +#/ } == tests.size()
        }
    }
}
