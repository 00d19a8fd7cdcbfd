package dev.superbuild.scaffold;

import dev.superbuild.Project;
import dev.superbuild.RecordingConsole;
import dev.superbuild.files.PathNames;
import dev.superbuild.goals.InitGoal;
import dev.superbuild.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

abstract class InitTestBase {
    static final String INSTALLS = "install(FILES CMakeLists.txt DESTINATION share/${PROJECT_NAME})\n";

    @TempDir
    Path temp;

    Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp.resolve("tree"));
    }

    static void init(Project project) throws IOException {
        project.console = new RecordingConsole();
        InitGoal.run(
                new InitRequest(
                        project.root, Optional.empty(), Optional.of("demo_sdk"), project.root.resolve("target"), "1.0"),
                project.console);
    }

    /** Runs {@code init}, and gives each subproject of the plan as "NAME SOURCE [DEPENDENCIES]". */
    List<String> proposal() throws IOException {
        init(project);
        RecordingConsole console = project.console;
        Plan plan = project.plan();
        project.console = console;
        return plan.subprojects().stream()
                .map(each -> each.name() + " ./" + PathNames.text(project.root.relativize(each.source())) + " "
                        + each.runtimeDeps())
                .sorted()
                .toList();
    }

    /** A project that installs something. */
    void lists(String folder, String name, String body) throws IOException {
        project.write(
                folder + "/CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.24)\nproject(" + name + " NONE)\n" + body + "\n" + INSTALLS);
    }

    String manifest() throws IOException {
        return Files.readString(project.root.resolve("superbuild.toml"));
    }
}
