package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.Repository;
import dev.superbuild.build.steps.CompilerLauncher;
import dev.superbuild.goals.AffectedGoal;
import dev.superbuild.impact.AffectedTests;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LauncherTest {
    private static final int SOURCES = 24;

    @TempDir
    Path temp;

    private final List<Process> daemons = new ArrayList<>();

    @AfterEach
    void stopDaemons() {
        daemons.forEach(LauncherTest::stop);
    }

    private static void stop(Process daemon) {
        List<ProcessHandle> children = daemon.descendants().toList();
        daemon.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    /** A program that prints the number of its sources. */
    private Project project(String folder, String launcher, Integer remoteJobs) throws IOException {
        Project project = new Project(temp.resolve(folder))
                .manifest("[build]\ntype = 'RelWithDebInfo'\n[subprojects.a]\nsource = 'a'");
        project.launcher = new CompilerLauncher.Request(Optional.ofNullable(launcher), Optional.ofNullable(remoteJobs));
        for (int i = 0; i < SOURCES; i++) {
            project.write(
                    "a/s" + i + ".c",
                    "extern int count;\n__attribute__((constructor)) static void add(void) { count++; }\n");
        }
        return project.write("a/main.c", "#include <stdio.h>\nint count;\nint main(void) { printf(\"%d\", count); }\n")
                .cmake(
                        "a",
                        "C",
                        "file(GLOB sources *.c)\nadd_executable(a ${sources})\ninstall(TARGETS a)\nenable_testing()\nadd_test(runs a)");
    }

    private String script(String name, String text) throws IOException {
        Path file = Files.writeString(temp.resolve(name), "#!/bin/sh\n" + text + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file.toString();
    }

    @Test
    void distccDaemonsDoTheCompilesAndOneMayStop() throws Exception {
        Needs.program("distcc");
        Project project = project("distributed", "distcc", null);
        project.environment.put("DISTCC_HOSTS", daemon("first") + "/3 " + daemon("second") + "/3");
        project.environment.put(
                "DISTCC_DIR", Files.createDirectory(temp.resolve("distcc")).toString());

        CompletableFuture<?> build =
                CompletableFuture.runAsync(() -> assertThatCode(project::build).doesNotThrowAnyException());
        while (compiles("second") < 2 && !build.isDone()) {
            Thread.sleep(5);
        }
        stop(daemons.get(1));
        long doneAtStop = compiles("first") + compiles("second");
        build.join();

        assertThat(doneAtStop).isLessThan(SOURCES);
        assertThat(compiles("second")).isGreaterThanOrEqualTo(2);
        assertThat(compiles("first")).isGreaterThan(SOURCES / 3);
        assertThat(project.execute("bin/a")).isEqualTo(Integer.toString(SOURCES));
        Project local = project("local", null, null);
        local.build();
        assertThat(project.snapshot("dist")).isEqualTo(local.snapshot("dist"));
    }

    /** Its compiler is slowed, so that the build lasts long enough to be disturbed. */
    private String daemon(String name) throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path home = Files.createDirectory(temp.resolve(name));
        Path log = Files.createFile(home.resolve("log"));
        // Started by root, the daemon becomes another user.
        Project.exec(temp, "chmod", "a+rwX", temp.toString(), home.toString(), log.toString());
        String compiler = script(name + "/cc", "sleep 0.2\nexec " + Needs.program("cc") + " \"$@\"");
        ProcessBuilder builder = new ProcessBuilder(
                Needs.program("distccd").toString(),
                "--daemon",
                "--no-detach",
                "--enable-tcp-insecure",
                "--listen=127.0.0.1",
                "--allow=127.0.0.1",
                "--port=" + port,
                "--jobs=3",
                "--log-level=info",
                "--log-file=" + log);
        builder.environment().put("TMPDIR", home.toString());
        builder.environment()
                .put(
                        "DISTCC_CMDLIST",
                        Files.writeString(home.resolve("commands"), compiler + "\n")
                                .toString());
        Project.exec(temp, "chmod", "-R", "a+rX", home.toString());
        Process daemon = builder.redirectErrorStream(true)
                .redirectOutput(home.resolve("output").toFile())
                .start();
        daemons.add(daemon);
        while (daemon.descendants().findAny().isEmpty()) {
            assertThat(daemon.isAlive()).as(Files.readString(log)).isTrue();
            Thread.sleep(10);
        }
        return "127.0.0.1:" + port;
    }

    private long compiles(String daemon) throws IOException {
        return Files.readAllLines(temp.resolve(daemon).resolve("log")).stream()
                .filter(line -> line.contains("COMPILE_OK"))
                .count();
    }

    @ParameterizedTest
    @CsvSource({
        "Ninja, false, 6, 6",
        "Ninja, true, 6, 6",
        "Unix Makefiles, false, 6, 6",
        "Unix Makefiles, true, 6, 6",
        "Ninja, false, , 2"
    })
    void compilesHaveTheirOwnLimitAndOtherCommandsKeepTheLocalOne(
            String generator, boolean jobserverTools, Integer remoteJobs, int expected) throws IOException {
        Path events = temp.resolve("events");
        String job = script(
                "job", "echo \"+ $1\" >> %1$s; sleep 0.3; echo \"- $1\" >> %1$s; shift; exec \"$@\"".formatted(events));
        Project project = project("project", job + " compile", remoteJobs);
        project.use(generator);
        if (jobserverTools) {
            project.environment.merge(
                    "PATH", Needs.folder("jobserver.tools").toString(), (rest, first) -> first + ":" + rest);
        }
        project.replace(
                "a/CMakeLists.txt",
                "install(",
                "foreach(i RANGE 5)\nadd_custom_target(t${i} ALL COMMAND " + job
                        + " local true)\nendforeach()\ninstall(");

        project.build();

        assertThat(JobBudgetTest.mostAtOnce(events, "compile")).isBetween(Math.min(3, expected), expected);
        assertThat(JobBudgetTest.mostAtOnce(events, "local")).isBetween(1, 2);
    }

    @Test
    void ccacheAnswersTheSecondBuildAndNoStageDependsOnIt() throws IOException {
        Needs.program("ccache");
        Project project = project("project", "ccache", null);
        Path log = temp.resolve("ccache.log");
        project.environment.putAll(
                Map.of("CCACHE_DIR", temp.resolve("ccache").toString(), "CCACHE_STATSLOG", log.toString()));
        project.build();
        Project.delete(project.output(""));

        project.build();

        assertThat(Files.readAllLines(log))
                .filteredOn(line -> line.endsWith("cache_hit"))
                .hasSize(SOURCES + 1);
        project.launcher = CompilerLauncher.Request.NONE;
        assertThat(project.build()).isEmpty();
    }

    @Test
    void theIncludeScanLooksPastTheLauncher() throws IOException {
        Project project =
                project("project", script("pass", "exec \"$@\""), null).write("a/unused.h", "");
        Repository.of(project.root).edit("a/unused.h");

        assertThat(project.run(new AffectedGoal("main")::list).parts()).allMatch(AffectedTests.Part::isEmpty);
    }

    @Test
    void aLauncherThatIsMissingIsOneErrorBeforeAnyWork() throws IOException {
        Project project = project("project", "no-such-launcher", null);

        assertThatThrownBy(project::build).hasMessageContainingAll("superbuild.launcher", "no-such-launcher");
        assertThat(project.steps("a")).isEmpty();
    }
}
