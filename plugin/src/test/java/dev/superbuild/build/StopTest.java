package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.RecordingConsole;
import dev.superbuild.goals.BuildGoal;
import dev.superbuild.goals.RunMemory;
import dev.superbuild.goals.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stops a real JVM in the middle of a build. */
class StopTest {
    private static final int KILLS = Integer.getInteger("property.kills", 4);

    @TempDir
    Path temp;

    private Project project;
    private Process hold;

    /** Packs the project in the folder that the argument names. */
    public static void main(String[] arguments) throws IOException {
        new Project(Path.of(arguments[0])).pack();
    }

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp.resolve("project"));
    }

    private Process start(String generator) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temp,
                "-cp",
                System.getProperty("java.class.path"),
                StopTest.class.getName(),
                project.root.toString());
        builder.environment().put("CMAKE_GENERATOR", generator);
        project.environment.put("CMAKE_GENERATOR", generator);
        return builder.redirectErrorStream(true)
                .redirectOutput(temp.resolve("jvm.log").toFile())
                .start();
    }

    /** Starts a build whose grandchild, deaf to SIGTERM, runs for as long as {@link #hold} does. */
    private ProcessHandle startHeldBuild(List<Process> jvm) throws Exception {
        Needs.program("ninja");
        hold = new ProcessBuilder("sleep", "120").start();
        project.manifest("[subprojects.a]\nsource = 'a'");
        project.write("wait.sh", """
                trap '' TERM
                echo $$ > %1$s/pid.new; mv %1$s/pid.new %1$s/pid
                for i in $(seq 600); do kill -0 %2$d || break; sleep 0.1; done
                """.formatted(project.root, hold.pid()));
        project.cmake("a", "NONE", "add_custom_target(slow ALL COMMAND sh " + project.root + "/wait.sh)");
        jvm.add(start("Ninja"));
        while (!Files.exists(project.root.resolve("pid"))) {
            assertThat(jvm.getFirst().waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
        }
        return ProcessHandle.of(Long.parseLong(
                        Files.readString(project.root.resolve("pid")).strip()))
                .orElseThrow();
    }

    @Test
    void sigtermLeavesNoChild() throws Exception {
        List<Process> jvm = new ArrayList<>();
        ProcessHandle grandchild = startHeldBuild(jvm);

        jvm.getFirst().destroy();
        jvm.getFirst().waitFor();

        assertThat(grandchild.info().command()).isEmpty();
        hold.destroyForcibly().waitFor();
        assertThat(project.build()).containsOnlyKeys("a");
    }

    @Test
    void theNextRunEndsWhatAKilledOneLeftRunning() throws Exception {
        List<Process> jvm = new ArrayList<>();
        ProcessHandle grandchild = startHeldBuild(jvm);
        jvm.getFirst().destroyForcibly().waitFor();
        assertThat(grandchild.info().command()).isPresent();

        project.cmake("a", "NONE", "").build();

        assertThat(grandchild.info().command()).isEmpty();
    }

    @Test
    void aSecondRunWaitsForTheFirstAndFindsItsWorkDone() throws Exception {
        List<Process> jvm = new ArrayList<>();
        startHeldBuild(jvm);
        RecordingConsole console = new RecordingConsole();
        Future<List<SubprojectResult>> second = Executors.newSingleThreadExecutor()
                .submit(() ->
                        Workspace.use(project.settings(), new RunMemory(), project.budget, console, BuildGoal::build));
        while (console.infos.isEmpty()) {
            assertThat(second).isNotDone();
            Thread.sleep(20);
        }
        assertThat(console.infos.getFirst()).startsWith("Waiting for another run");

        hold.destroyForcibly().waitFor();

        assertThat(second.get())
                .extracting(SubprojectResult::outcome)
                .containsExactly(SubprojectResult.Outcome.UP_TO_DATE);
        assertThat(jvm.getFirst().waitFor()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles"})
    void aBuildKilledAtAnyMomentRecovers(String generator) throws Exception {
        Needs.program(generator.equals("Ninja") ? "ninja" : "make");
        Random random = new Random(generator.length());
        project.manifest(
                "[subprojects.core]\nsource = 'core'\n[subprojects.app]\nsource = 'app'\nruntime_deps = ['core']");
        project.library("core", 1).program("app", "core");
        List<Map<String, Long>> clean = new ArrayList<>();
        long millis = 0;
        for (int version = 0; version < 2; version++) {
            switchVersion(version, false);
            Project.delete(project.root.resolve("target"));
            Instant start = Instant.now();
            assertThat(start(generator).waitFor()).isZero();
            millis = Duration.between(start, Instant.now()).toMillis();
            clean.add(project.snapshot("artifacts"));
        }
        for (int kill = 0; kill < KILLS; kill++) {
            if (random.nextInt(3) == 0) {
                Project.delete(project.root.resolve("target"));
            }
            switchVersion(kill % 2, true);
            Process jvm = start(generator);
            jvm.waitFor(millis / 4 + random.nextLong(millis * 3 / 4), TimeUnit.MILLISECONDS);
            List<ProcessHandle> children =
                    random.nextBoolean() ? jvm.descendants().toList() : List.of();
            jvm.destroyForcibly().waitFor();
            children.forEach(ProcessHandle::destroyForcibly);
            int version = random.nextInt(2);
            switchVersion(version, true);

            project.pack();

            assertThat(project.snapshot("artifacts")).as("kill %d", kill).isEqualTo(clean.get(version));
            assertThat(project.execute("bin/app")).isEqualTo(Integer.toString(10 + version));
            switchVersion(kill % 2, true);
            project.pack();
        }
    }

    private void switchVersion(int version, boolean keepTimes) throws IOException {
        project.write("core/core.h", "int core(void);\n#define VERSION " + version);
        project.write("core/core.c", "#include \"core.h\"\nint core(void) { return 10 + VERSION; }");
        if (keepTimes) {
            Files.setLastModifiedTime(project.root.resolve("core/core.h"), FileTime.fromMillis(1_000_000));
            Files.setLastModifiedTime(project.root.resolve("core/core.c"), FileTime.fromMillis(1_000_000));
        }
    }
}
