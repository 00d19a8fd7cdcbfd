import groovy.json.JsonSlurper

/** affected and test-data. */
class Analyses {
    private final Bench bench

    Analyses(Bench bench) {
        this.bench = bench
    }

    /** Test programs that each include a few of many nested headers, and the standard library. */
    void affected() {
        int tests = 500 * bench.scale
        int headers = 300 * bench.scale
        def random = new Random(1)
        def some = { int count, int below -> (0..<count).collect { "#include \"h${random.nextInt(below)}.h\"\n" }.join() }
        headers.times { int number ->
            String standard = ['vector', 'map', 'string', 'algorithm', 'memory'][number % 5]
            bench.write("p/h${number}.h", "#pragma once\n#include <$standard>\n${number ? some(2, number) : ''}int f$number();\n")
        }
        tests.times { bench.write("p/t${it}.cpp", some(3, headers) + 'int main() {}\n') }
        bench.write('p/CMakeLists.txt', "cmake_minimum_required(VERSION 3.24)\nproject(p CXX)\nenable_testing()\n" +
                "foreach(i RANGE ${tests - 1})\n" + 'add_executable(t${i} t${i}.cpp)\nadd_test(t${i} t${i})\nendforeach()\n')
        bench.write('superbuild.toml', '[subprojects.p]\nsource = "p"\ncmake_args = ["-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]\n')
        bench.write('.gitignore', 'memory\n*.deps\n')
        bench.sh('git init -q -b main; git add -A; git -c user.name=Test -c user.email=test@example.org commit -qm Start')
        String goal = 'superbuild:affected -Dsuperbuild.since=main'
        bench.sh("echo >> p/h40.h; $bench.maven -o $goal")
        String forget = 'rm -rf target/superbuild/state/subprojects/p/includes'
        String scanDeps = '$(compgen -c clang-scan-deps | sort | tail -1)'
        Race race = new Race(bench, "The affected among $tests tests")
                .maven('affected: the analysis alone', "-X $goal", forget).timedBy { (it =~ /analysis took (\d+) ms/)[0][1].toInteger() / 1000d }
                .maven('affected', goal, forget)
                .peer('clang-scan-deps', "$scanDeps --version",
                        "$scanDeps -j $Bench.CORES -compilation-database target/superbuild/tree/p/build/compile_commands.json > clang.deps")
                .peer('c++ -MM', 'c++ --version', "ls p/*.cpp | xargs -P $Bench.CORES -n 1 c++ -MM > gcc.deps").run()
        List<String> selected = new JsonSlurper().parse(bench.file('target/superbuild/tests_to_run.json')).tests*.name.sort()
        ['clang-scan-deps': 'clang.deps', 'c++ -MM': 'gcc.deps'].findAll { race.has(it.key) }.values().each {
            List<String> rules = bench.file(it).text.replace('\\\n', '').readLines().findAll { rule -> rule.contains('/h40.h') }
            assert selected == rules.collect { rule -> (rule =~ /(t\d+)\.cpp/)[0][1] }.sort()
        }
    }

    void yaml() {
        int rows = 200 * bench.scale
        bench.write('superbuild.toml', '[test_data.big]\nyaml = "big.yaml"\nmax_cases = 1000000000\nderive = [{ field = "lda", value = "M * N" }]\n')
        bench.write('big.yaml', """\
            Arguments: [ name: c_char*64, category: c_char*64, note: c_char*256, M: c_int64, N: c_int64, K: c_int64, lda: c_int64 ]
            Tests: [ { name: big, category: nightly, note: '', M: 1..$rows, N: 1..100, K: 1..100 } ]
            """.stripIndent())
        new Race(bench, String.format('%,d generated cases', rows * 10_000))
                .maven('test-data', 'superbuild:test-data', 'rm -rf target', bench.scale > 1 ? '1g' : '256m').run()
        assert bench.file('target/superbuild/test-data/big.data').length().intdiv(416) == rows * 10_000 + 1

        File suite = new File(bench.conformance, 'gtest')
        if (!suite.directory) {
            Bench.OUT.println('\nA real suite: skipped without conformance.dir')
            return
        }
        bench.sh("cp -r ${Bench.quote(suite)}/. .")
        String generator = Bench.setting('python', 'python3') + ' ' + Bench.quote(Bench.setting('gentest'))
        Race race = new Race(bench, "hipSPARSELt's suite").maven('test-data', 'superbuild:test-data', 'rm -rf target')
                .peer('its generator', "$generator -h", "$generator hipsparselt/hipsparselt_gtest.yaml -o peer.data").run()
        if (race.has('its generator')) {
            bench.sh('cmp peer.data target/superbuild/test-data/hipsparselt.data')
        }
    }
}
