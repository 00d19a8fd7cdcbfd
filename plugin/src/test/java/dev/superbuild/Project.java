package dev.superbuild;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.artifact.PackedArchive;
import dev.superbuild.build.BuildRequest;
import dev.superbuild.build.SubprojectResult;
import dev.superbuild.build.steps.CompilerLauncher;
import dev.superbuild.cache.Caches;
import dev.superbuild.cache.Store;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.goals.BuildGoal;
import dev.superbuild.goals.PackageGoal;
import dev.superbuild.goals.PlanGoal;
import dev.superbuild.goals.RunMemory;
import dev.superbuild.goals.Settings;
import dev.superbuild.goals.TestGoal;
import dev.superbuild.goals.Workspace;
import dev.superbuild.plan.JavaSide;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.process.JobBudget;
import dev.superbuild.sources.Proxies;
import dev.superbuild.sources.SourceAccess;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.TestPolicy;
import dev.superbuild.testing.TestResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A superbuild in a temporary folder, run through the goals with real CMake, as one Maven run would. */
public final class Project {
    public final Path root;
    public final Map<String, String> environment = new HashMap<>(System.getenv());
    public final Map<String, String> options = new HashMap<>();
    public final Map<String, String> properties = new HashMap<>();
    public PlanRequest.Choice choice = PlanRequest.Choice.EVERYTHING;
    public List<String> selections = List.of();
    public Optional<String> platform = Optional.empty();
    public Optional<String> target = Optional.empty();
    public Optional<Path> tree = Optional.empty();
    public Optional<JavaSide> java = Optional.empty();
    public JobBudget budget = new JobBudget();
    public RecordingConsole console = new RecordingConsole();
    public Path cache;
    /** None by default, so that a test sees what a build folder does by itself. */
    public Function<Console, List<Store>> stores = _ -> List.of();

    public CompilerLauncher.Request launcher = CompilerLauncher.Request.NONE;
    public List<String> part = List.of();
    public boolean offline;
    public Proxies proxies = Proxies.NONE;
    public int jobs = 2;
    public boolean keepGoing;
    public boolean strict = true;
    public boolean observe = true;
    public boolean trustUnobserved;
    public long mostFolderBytes = Long.MAX_VALUE;

    /** Shared by all tests, as by all of a user's builds. */
    public Path hostCache = Path.of("target/host-cache").toAbsolutePath();

    public Project(Path root) throws IOException {
        this.root = Files.createDirectories(root).toRealPath();
        this.cache = this.root.resolve("target/cache");
    }

    public Path output(String path) {
        return root.resolve("target/superbuild").resolve(path);
    }

    /** Builds with this generator, or skips the test if its tool is absent. */
    public void use(String generator) {
        Needs.program(generator.contains("Ninja") ? "ninja" : "make");
        environment.put("CMAKE_GENERATOR", generator);
    }

    public Project write(String path, String text) throws IOException {
        Path file = root.resolve(path);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
        return this;
    }

    public Project manifest(String text) throws IOException {
        return write("superbuild.toml", text);
    }

    /** Writes a CMakeLists.txt whose first lines are the usual ones. */
    public Project cmake(String folder, String languages, String body) throws IOException {
        return write(
                folder + "/CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.24)\nproject(%s %s)\n%s\n"
                        .formatted(folder.replace('.', 'p'), languages, body));
    }

    /** A shared C library NAME with a header and a CMake package, whose one function returns {@code value}. */
    public Project library(String name, int value) throws IOException {
        write(name + "/" + name + ".h", "int " + name + "(void);\n");
        write(
                name + "/" + name + ".c",
                "#include \"%1$s.h\"\nint %1$s(void) { return %2$d; }\n".formatted(name, value));
        return cmake(name, "C", """
                add_library(NAME SHARED NAME.c)
                install(TARGETS NAME EXPORT NAME INCLUDES DESTINATION include)
                install(FILES NAME.h DESTINATION include)
                install(EXPORT NAME FILE NAMEConfig.cmake DESTINATION lib/cmake/NAME)
                """.replace("NAME", name));
    }

    /** A program NAME that prints what the function of a {@link #library} returns. */
    public Project program(String name, String library) throws IOException {
        write(name + "/main.c", """
                #include <stdio.h>
                #include <%1$s.h>
                int main(void) { printf("%%d", %1$s()); return 0; }
                """.formatted(library));
        return cmake(name, "C", """
                find_package(%2$s REQUIRED)
                add_executable(%1$s main.c)
                target_link_libraries(%1$s %2$s)
                install(TARGETS %1$s)
                """.formatted(name, library));
    }

    public void replace(String path, String old, String replacement) throws IOException {
        String text = Files.readString(root.resolve(path));
        assertThat(text).contains(old);
        write(path, text.replace(old, replacement));
    }

    /** An edit that a build tool cannot see. */
    public void replaceKeepingTime(String path, String old, String replacement) throws IOException {
        FileTime time = Files.getLastModifiedTime(root.resolve(path));
        replace(path, old, replacement);
        Files.setLastModifiedTime(root.resolve(path), time);
    }

    public Settings settings() {
        PlanRequest request = new PlanRequest(
                "demo_sdk",
                root,
                Optional.empty(),
                new Layout(output("")),
                tree,
                choice,
                selections,
                options,
                target,
                platform,
                Optional.empty(),
                strict,
                Map.copyOf(environment),
                name -> Optional.ofNullable(properties.get(name)),
                java);
        return new Settings(
                request,
                jobs,
                keepGoing,
                List.of(root.resolve("target"), cache),
                new SourceAccess(cache, offline, proxies),
                new Caches("demo_sdk", stores.apply(console), mostFolderBytes),
                launcher,
                new BuildRequest.Observing(observe, trustUnobserved, hostCache),
                part);
    }

    public <T> T run(Workspace.Goal<T> goal) throws IOException {
        console = new RecordingConsole();
        return Workspace.use(settings(), new RunMemory(), budget, console, goal);
    }

    public Plan plan() throws IOException {
        return run(PlanGoal::run);
    }

    /** The reason of each subproject that was built. */
    public Map<String, String> build() throws IOException {
        return run(BuildGoal::build).stream()
                .filter(result -> result.outcome() == SubprojectResult.Outcome.BUILT)
                .collect(Collectors.toMap(SubprojectResult::name, SubprojectResult::reason));
    }

    public List<PackedArchive> pack() throws IOException {
        return run(new PackageGoal(ArchiveFormat.TAR_ZST, Instant.ofEpochSecond(1_000_000_000))::run);
    }

    /** The steps that the last run started for a subproject. */
    public List<String> steps(String subproject) {
        return Stream.of("configure", "build", "install")
                .filter(step -> console.infos.contains("[" + subproject + "] " + step))
                .toList();
    }

    public String read(String outputPath) throws IOException {
        return Files.readString(output(outputPath));
    }

    /** What a program of the flattened SDK prints. */
    public String execute(String sdkPath) throws IOException {
        return exec(root, output("dist").resolve(sdkPath).toString());
    }

    /** Runs a command that must succeed, and returns its output. */
    public static String exec(Path folder, String... command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
        return output.strip();
    }

    /** Each entry below a folder of the output, with a hash of its mode and content. */
    public Map<String, Long> snapshot(String folder) throws IOException {
        Map<String, Long> snapshot = new TreeMap<>();
        for (TreeEntry entry : FileTrees.scan(output(folder))) {
            snapshot.put(
                    entry.path(),
                    entry.isFile()
                            ? Fingerprint.of(entry.file()) + entry.stat().permissions()
                            : Fingerprint.of(entry.linkTarget()));
        }
        return snapshot;
    }

    /** Removes a file, or a folder with all it holds. */
    public static void delete(Path path) throws IOException {
        OwnedFolder.exclusive(path).delete(path);
    }

    /** Runs all tests, and returns their results whether or not they pass. */
    public List<TestResult> test() throws IOException {
        return test(TestChoice.ALL, new TestPolicy(true, false, 0));
    }

    public List<TestResult> test(TestChoice choice, TestPolicy policy) throws IOException {
        return run(new TestGoal(choice, root.resolve("target/surefire-reports"), policy)::run);
    }

    /** Leaves what a CI job finds in a fresh clone at the same path: no output, and sources that are newer than all before. */
    public Project cloneAgain() throws IOException {
        delete(root.resolve("target"));
        for (TreeEntry entry : FileTrees.scan(root, each -> !each.isLink())) {
            Files.setLastModifiedTime(entry.file(), FileTime.from(Instant.now().minusMillis(20)));
        }
        return this;
    }

    /** Puts Ninja 1.13 and make 4.4 first on PATH. With {@code alone}, no older make stays on it. */
    public void useJobserverTools(boolean alone) throws IOException {
        String rest = environment.get("PATH");
        if (alone) {
            Path others = Files.createDirectories(root.resolveSibling("path"));
            for (TreeEntry program : FileTrees.scan(
                    Path.of("/usr/bin"),
                    entry -> !entry.isFolder() && !entry.path().matches("g?make"))) {
                Files.createSymbolicLink(others.resolve(program.path()), program.file());
            }
            rest = others.toString();
        }
        environment.put("PATH", Needs.folder("jobserver.tools") + ":" + rest);
    }
}
