import java.nio.file.Files

/** One benchmark's empty folder, and the settings of the run. docs/performance.md lists the properties. */
class Bench {
    static final Map<String, Closure> ALL = [
            large   : { new Archives(it).large() },
            small   : { new Archives(it).small() },
            formats : { new Archives(it).formats() },
            huge    : { new Archives(it).huge() },
            build   : { new Builds(it).rebuilds() },
            jobs    : { new Jobs(it).commits() },
            lone    : { new Builds(it).lone() },
            affected: { new Analyses(it).affected() },
            yaml    : { new Analyses(it).yaml() }]

    // While a script runs, System.out goes to the invoker's log.
    static final PrintStream OUT = new PrintStream(new FileOutputStream(FileDescriptor.out), true)
    static final int CORES = Runtime.runtime.availableProcessors()

    File folder
    File conformance
    String maven
    final BigDecimal scale = setting('scale', '1') as BigDecimal

    static void runAll(File home, Object mvn, Object repository, File conformance) {
        List<String> names = setting('only', (ALL.keySet() - 'huge').join(',')).tokenize(',')
        assert ALL.keySet().containsAll(names): "bench.only takes some of ${ALL.keySet()}"
        names.each { name ->
            File folder = Files.createTempDirectory('superbuild-bench').toRealPath().toFile()
            def bench = new Bench(folder: folder, conformance: conformance, maven: "${quote(mvn)} -B " +
                    "-Dmaven.repo.local=${quote(repository)} -Dsuperbuild.cache.dir=${quote(folder)}/target/cache")
            try {
                bench.write('pom.xml', new File(home, 'pom.xml').text)
                ALL[name](bench)
            } finally {
                bench.sh('rm -rf "$PWD"')
            }
        }
    }

    static String setting(String name, String otherwise = '') {
        System.getProperty("bench.$name", otherwise)
    }

    static boolean withPeers() {
        setting('peers', 'true').toBoolean()
    }

    static String quote(Object word) {
        "'" + word.toString().replace("'", "'\\''") + "'"
    }

    File file(String path) {
        new File(folder, path)
    }

    void write(String path, String text) {
        file(path).parentFile.mkdirs()
        file(path).setText(text, 'UTF-8')
    }

    /** Runs a command that must succeed, and returns its output. */
    String sh(String command, List<String> wrapper = []) {
        def builder = new ProcessBuilder(wrapper + ['bash', '-eo', 'pipefail', '-c', command])
        builder.environment().remove('MAVEN_OPTS')
        Process process = builder.directory(folder).redirectErrorStream(true).start()
        String output = process.inputStream.getText('UTF-8')
        assert process.waitFor() == 0: "$command failed:\n${output.takeRight(4000)}"
        output
    }

    boolean succeeds(String command) {
        sh("if { $command; } > /dev/null 2>&1; then echo yes; fi").contains('yes')
    }
}
