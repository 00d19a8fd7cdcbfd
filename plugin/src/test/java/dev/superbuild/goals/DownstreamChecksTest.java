package dev.superbuild.goals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Project;
import dev.superbuild.RecordingConsole;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DownstreamChecksTest {
    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp).library("core", 3).program("user", "core").manifest("""
                [subprojects.core]
                source = "core"
                [subprojects.user]
                source = "user"
                consumes = ["core"]
                """);
        project.write("artifact-core.toml", "[components.lib.'core/stage']\n[components.dev.'core/stage']");
        project.replace("user/CMakeLists.txt", "install(TARGETS user)", """
                enable_testing()
                add_test(NAME prints COMMAND user)
                set_tests_properties(prints PROPERTIES PASS_REGULAR_EXPRESSION 3)
                """);
    }

    private void verify() throws IOException {
        project.run(workspace -> new VerifyGoal(ReadLimits.DEFAULT)
                .run(workspace, new PackageGoal(ArchiveFormat.TAR_ZST, Instant.EPOCH)));
    }

    @Test
    void aCheckIsBuiltAndTestedAgainstTheArchivesAndNotBefore() throws IOException {
        assertThat(project.build()).containsOnlyKeys("core");

        verify();

        assertThat(project.console.infos).contains("[user] 1 passed, 0 failed, 0 skipped");
        project.replace("core/core.c", "3", "4");
        assertThatThrownBy(this::verify).hasMessageContaining("Test prints of \"user\" failed");
    }

    @Test
    void aCheckIsPlannedUnlessItIsDisabled() throws IOException {
        assertThat(project.plan().checks()).map(PlannedSubproject::name).containsExactly("user");

        project.choice = new PlanRequest.Choice(List.of(), List.of(), List.of("user"));

        assertThat(project.plan().leftOut()).containsOnlyKeys("user");
        assertThat(project.plan().checks()).isEmpty();
    }

    @Test
    void aPackageThatForgetsItsIncludeFolderFails() throws IOException {
        project.replace("core/CMakeLists.txt", "INCLUDES DESTINATION include", "");

        assertThatThrownBy(this::verify).hasMessageContainingAll("build of \"user\" failed", "core.h");
    }

    private void addToCheck(String settings) throws IOException {
        project.replace("superbuild.toml", "consumes = [\"core\"]", "consumes = [\"core\"]\n" + settings);
    }

    @Test
    void aCheckGetsAllItsIncludesAndFindsTheSdkBesideAToolchainsRoots() throws IOException {
        project.write("one.cmake", "set(ONE 1)")
                .write("two.cmake", "set(TWO 2)")
                .write("own.cmake", "set(OWN 3)");
        project.write("roots.cmake", "set(CMAKE_FIND_ROOT_PATH /nowhere)\nset(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)");
        project.replace("user/CMakeLists.txt", "NAME prints", "NAME prints${ONE}${TWO}${OWN}");
        project.replace("user/CMakeLists.txt", "(prints ", "(prints123 ");
        addToCheck("""
        cmake_includes = ["one.cmake", "two.cmake"]
        cmake_args = ["-DCMAKE_PROJECT_INCLUDE=${root}/own.cmake"]
        toolchain = "roots"
        [toolchains.roots]
        file = "roots.cmake"
        """);

        verify();

        assertThat(project.console.infos).contains("[user] 1 passed, 0 failed, 0 skipped");
    }

    @Test
    void aToolchainFromASubprojectServesACheckOnceItIsBuilt() throws IOException {
        project.write("core/own.cmake", "");
        project.replace("core/CMakeLists.txt", "install(FILES", "install(FILES own.cmake");
        addToCheck("toolchain = 'own'\n[toolchains.own]\nfrom = 'core'\nfile = 'include/own.cmake'");
        verify();
        Project.delete(project.output("tree"));
        Path folder = project.output("artifacts");
        RecordingConsole console = new RecordingConsole();

        assertThatThrownBy(() -> Workspace.useWithArchives(
                        folder,
                        project.settings(),
                        new RunMemory(),
                        project.budget,
                        console,
                        workspace -> new VerifyGoal(ReadLimits.DEFAULT).run(workspace, folder)))
                .hasMessageContaining("comes from \"core\", which this run does not build");
        assertThat(console.steps)
                .filteredOn(FinishedStep::failed)
                .map(FinishedStep::name)
                .containsExactly("build user");
    }
}
