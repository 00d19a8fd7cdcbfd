import groovy.json.JsonSlurper
import java.nio.file.Files
import java.nio.file.LinkOption
import java.nio.file.StandardCopyOption
import java.util.concurrent.TimeUnit

/**
 * What a test's scripts can see of its project, and do with it. A script starts with {@code new Build(this)}, and
 * ends with an assertion or a void call: the invoker takes a last value other than null or true for a failure.
 */
class Build {
    private static final int PATIENCE_SECONDS = 120

    private final Script script

    Build(Script script) {
        this.script = script
    }

    File file(String path) {
        new File(script.basedir as File, path)
    }

    /** A file in the plugin's output folder. */
    File output(String path) {
        file("target/superbuild/$path")
    }

    String getLog() {
        file('build.log').getText('UTF-8')
    }

    Map json(String path) {
        new JsonSlurper().parse(output(path), 'UTF-8') as Map
    }

    /** Each subproject's outcome in the last run. */
    Map<String, String> getOutcomes() {
        json('report.json').subprojects.collectEntries { [it.name, it.outcome] }
    }

    /** The archives' names, sorted and without their extension. */
    List<String> getArchives() {
        output('artifacts').list().findAll { it.endsWith('.tar.zst') }.collect { it - '.tar.zst' }.sort()
    }

    File archive(String name) {
        output("artifacts/${name}.tar.zst")
    }

    /** The files and links in an archive. CMake reads it, so the check shares no code with the plugin. */
    List<String> entries(String name) {
        run('cmake', '-E', 'tar', 'tf', archive(name)).readLines().findAll { !it.endsWith('/') } - 'artifact_manifest.txt'
    }

    /** Flattens all archives into one folder, moves that, and deletes the build's output. Returns the moved folder. */
    File movedSdk() {
        File flat = file('target/flat')
        archives.each { name ->
            File unpacked = file("target/unpacked/$name")
            unpacked.mkdirs()
            run('cmake', '-E', 'chdir', unpacked, 'cmake', '-E', 'tar', 'xf', archive(name))
            new File(unpacked, 'artifact_manifest.txt').eachLine { merge(new File(unpacked, it), flat) }
        }
        run('cmake', '-E', 'rm', '-r', output(''), file('target/unpacked'))
        Files.move(flat.toPath(), file('target/moved sdk').toPath()).toFile()
    }

    private static void merge(File from, File into) {
        if (Files.isDirectory(from.toPath(), LinkOption.NOFOLLOW_LINKS)) {
            into.mkdirs()
            from.list().each { merge(new File(from, it), new File(into, it)) }
        } else if (Files.exists(from.toPath(), LinkOption.NOFOLLOW_LINKS)) {
            Files.move(from.toPath(), into.toPath(), StandardCopyOption.REPLACE_EXISTING)
        }
    }

    /** The time of everything in a folder, and the digest of each file. */
    Map<String, List> snapshot(String path) {
        Files.walk(file(path).toPath()).withCloseable { paths ->
            paths.toList().collectEntries {
                [it.toString(), [Files.getLastModifiedTime(it), Files.isRegularFile(it) ? it.toFile().bytes.sha256() : '']]
            }
        }
    }

    /** Runs a program that must succeed, and returns its output. */
    String run(Object... command) {
        finish(builder(command as List), 0)
    }

    /** Starts a further Maven in the project, for the length of the closure. */
    void withMaven(String logName, String goal, Closure work) {
        Process process = mavenBuilder([goal]).redirectOutput(file(logName)).start()
        try {
            work(process)
        } finally {
            process.destroy()
        }
    }

    /** Runs a further Maven in a folder, checks its exit code, and returns its output. */
    String maven(File folder, int exitCode, Object... arguments) {
        finish(mavenBuilder(arguments as List).directory(folder), exitCode)
    }

    private static String finish(ProcessBuilder builder, int exitCode) {
        Process process = builder.start()
        String output = process.inputStream.getText('UTF-8')
        assert process.waitFor() == exitCode: "${builder.command().join(' ')} ended otherwise:\n$output"
        output
    }

    private ProcessBuilder mavenBuilder(List arguments) {
        ProcessBuilder maven =
                builder(["$script.mavenHome/bin/mvn", '-B', "-Dmaven.repo.local=$script.localRepositoryPath"] + arguments)
        maven.environment().put('MAVEN_OPTS', script.mavenOpts as String)
        maven
    }

    private ProcessBuilder builder(List command) {
        ProcessBuilder builder = new ProcessBuilder(command*.toString()).directory(file('')).redirectErrorStream(true)
        builder.environment().remove('LD_LIBRARY_PATH')
        builder
    }

    static int exitCode(Process process) {
        await('Maven ends') { !process.alive }
        process.exitValue()
    }

    /** False also for a process that has ended and that nobody has reaped. */
    static boolean isRunning(long pid) {
        ProcessHandle.of(pid).flatMap { it.info().command() }.present
    }

    static void await(String event, Closure<Boolean> happened) {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)
        while (!happened()) {
            assert System.nanoTime() < end: "Waited in vain until $event"
            Thread.sleep(50)
        }
    }

    /** Waits until the fixture "held" is halfway through its file. Returns the ids of its command and that one's child. */
    List<Long> awaitHeld() {
        await('the command holds') { file('target/signals/pids').exists() }
        file('target/signals/pids').text.split()*.toLong()
    }

    /** Lets the fixture "held" run to its end. */
    void release() {
        file('target/signals/release').createNewFile()
    }

    /** Makes the project a git checkout of the example SDK, on the branch main. */
    void checkOutExample() {
        new File(script.exampleDir as String).listFiles().findAll { it.name !in ['pom.xml', 'target'] }.each {
            run('cp', '-R', it, '.')
        }
        file('.gitignore').text = 'build.log\n'
        run('git', 'init', '-q', '-b', 'main')
        run('git', 'add', '-A')
        run('git', '-c', 'user.name=Test', '-c', 'user.email=test@example.org', '-c', 'commit.gpgsign=false',
                'commit', '-q', '-m', 'Start')
    }

    /** Clones the checkout, and returns the arguments that build the clone with a local cache of this name. */
    List<String> cloneInto(String folder, String cache) {
        run('git', 'clone', '-q', '.', "target/$folder")
        ["-Dsuperbuild.manifest=target/$folder/superbuild.toml", "-Dsuperbuild.directory=target/$folder/output",
         "-Dsuperbuild.cache.dir=target/$cache"]*.toString()
    }

    /** The report of a clone's last run. */
    Map reportOf(String folder) {
        new JsonSlurper().parse(file("target/$folder/output/report.json"), 'UTF-8') as Map
    }

    Map<String, String> digestsOf(String folder) {
        file("target/$folder/output/artifacts").listFiles().collectEntries { [it.name, it.bytes.sha256()] }
    }

    boolean needsProgram(String name, String debianPackage) {
        needs(System.getenv('PATH').split(File.pathSeparator).any { new File(it, name).canExecute() },
                "$name is not on PATH; install Debian's $debianPackage")
    }

    /** For a selector script: skips the test if something is absent, or fails it where tests.required is set. */
    boolean needs(boolean present, String problem) {
        assert present || !script.testsRequired.toBoolean(): problem
        if (!present) {
            // While a script runs, System.out goes to the test's own log.
            new PrintStream(new FileOutputStream(FileDescriptor.out), true).println("Skipping ${file('').name}: $problem")
        }
        present
    }
}
