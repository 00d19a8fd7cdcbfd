package dev.superbuild.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import dev.superbuild.Project;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.elf.ElfFile;
import dev.superbuild.goals.BuildGoal;
import dev.superbuild.goals.ExpungeGoal;
import dev.superbuild.goals.PackageGoal;
import dev.superbuild.goals.RunMemory;
import dev.superbuild.goals.Workspace;
import dev.superbuild.plan.PlanRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuildTest {
    private static final String APP_ON_CORE = """
            [subprojects.core]
            source = "core"
            [subprojects.app]
            source = "app"
            runtime_deps = ["core"]
            """;

    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp.resolve("my café"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Ninja Multi-Config", "Unix Makefiles"})
    void theSdkWorksAfterItIsMovedAndTheBuildIsDeleted(String generator) throws IOException {
        project.use(generator);
        project.manifest(APP_ON_CORE).library("core", 42).program("app", "core");

        assertThat(project.build()).containsOnlyKeys("core", "app");
        assertThat(project.build()).isEmpty();

        assertThat(project.output("dist/lib/cmake/core/coreConfig-release.cmake"))
                .exists();
        Path moved = Files.move(project.output("dist"), temp.resolve("moved"));
        Project.delete(project.root);
        assertThat(Project.exec(temp, moved.resolve("bin/app").toString())).isEqualTo("42");
    }

    @Test
    void cmakeSeesExactlyTheValuesGiven() throws IOException {
        List<String> values =
                List.of("a;b", "", "say \"hi\"", "$HOME $(x) `y`", " padded ", "'quoted'", "c:\\new", "é");
        StringBuilder arguments = new StringBuilder();
        StringBuilder body = new StringBuilder();
        for (int i = 0; i < values.size(); i++) {
            arguments.append(new Gson().toJson("-DV" + i + "=" + values.get(i))).append(',');
            body.append("file(WRITE \"${CMAKE_BINARY_DIR}/v%1$d\" \"${V%1$d}\")\n".formatted(i));
        }
        project.manifest("[subprojects.a]\nsource = 'a'\ncmake_args = [" + arguments + "]")
                .cmake("a", "NONE", body.toString());

        project.build();

        for (int i = 0; i < values.size(); i++) {
            assertThat(project.read("tree/a/build/v" + i)).isEqualTo(values.get(i));
        }
    }

    @Test
    void runPathsFitWhereEachFileIsInstalled() throws IOException {
        project.manifest(APP_ON_CORE).library("core", 7).program("app", "core");
        project.write("app/module.c", "#include <core.h>\nint module(void) { return core(); }");
        project.write("app/alone.c", "int main(void) { return 0; }");
        project.replace("app/CMakeLists.txt", "install(TARGETS app)", """
                add_library(module SHARED module.c)
                target_link_libraries(module core)
                target_link_libraries(app -Wl,--no-as-needed module)
                set_target_properties(app PROPERTIES INSTALL_RPATH "${CMAKE_INSTALL_PREFIX}/lib")
                add_executable(alone alone.c)
                add_library(self_contained INTERFACE)
                target_link_options(self_contained INTERFACE -static-pie)
                target_link_libraries(alone self_contained)
                install(TARGETS app alone DESTINATION libexec/a/tests)
                install(TARGETS module DESTINATION lib/sub)
                install(PROGRAMS $<TARGET_FILE:app> DESTINATION copied)
                """);

        project.build();

        assertThat(runPath("libexec/a/tests/app")).isEqualTo("$ORIGIN/../../../lib:$ORIGIN/../../../lib/sub");
        assertThat(runPath("lib/sub/libmodule.so")).isEqualTo("$ORIGIN/..");
        assertThat(project.execute("libexec/a/tests/app")).isEqualTo("7");
        assertThat(project.execute("copied/app")).isEqualTo("7");
        assertThat(project.execute("libexec/a/tests/alone")).isEmpty();
    }

    private String runPath(String sdkPath) throws IOException {
        return ElfFile.read(project.output("dist/" + sdkPath))
                .orElseThrow()
                .runPath()
                .orElseThrow()
                .text();
    }

    @Test
    void aFileOutsideThePrefixIsAnErrorAndIsNotWritten() throws IOException {
        Path outside = temp.resolve("outside");
        project.cmake(".", "NONE", "install(FILES CMakeLists.txt DESTINATION \"" + outside + "\")");

        assertThatThrownBy(project::build)
                .hasMessageContainingAll(outside + "/CMakeLists.txt", "outside the install prefix");
        assertThat(outside).doesNotExist();
    }

    @Test
    void installCodeThatIgnoresDestdirStillReachesTheStage() throws IOException {
        project.cmake(".", "NONE", """
                install(CODE [[file(MAKE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/var)]])
                install(CODE [[file(WRITE ${CMAKE_INSTALL_PREFIX}/var/a "text")]])
                install(CODE "execute_process(COMMAND ln -s a b WORKING_DIRECTORY ${CMAKE_INSTALL_PREFIX}/var)")
                """).build();
        project.write("more", "").build();

        assertThat(project.read("dist/var/b")).isEqualTo("text");
    }

    @Test
    void aMistypedInstallComponentIsAnError() throws IOException {
        project.cmake("a", "NONE", "install(FILES CMakeLists.txt DESTINATION . COMPONENT Runtime)");
        project.manifest("[subprojects.a]\nsource = 'a'\ninstall_components = ['Runtime']")
                .build();

        project.replace("superbuild.toml", "Runtime", "Runtim");

        assertThatThrownBy(project::build).hasMessageContaining("Did you mean \"Runtime\"?");
    }

    @Test
    void anInstallScriptThatIgnoresDestdirIsAnError() throws IOException {
        project.write("link.cmake", "execute_process(COMMAND ln -s a ${CMAKE_INSTALL_PREFIX}/b)");
        project.cmake(".", "NONE", "install(SCRIPT link.cmake)");

        assertThatThrownBy(project::build).hasMessageContaining("ignores DESTDIR");
    }

    @Test
    void aFailureShowsTheFirstErrorAndACommandThatRepeatsItButNoSecret() throws IOException {
        project.environment.putAll(Map.of("DEPLOY_KEY", "unrelated-secret", "TOKEN", "passed-secret"));
        project.manifest("""
                [subprojects.a]
                source = "a"
                cmake_args = ["-DTOKEN=${env.TOKEN}"]
                env = { PASSWORD = "literal-secret" }
                """);
        project.cmake("a", "NONE", "message(FATAL_ERROR \"no luck with ${TOKEN}\")");

        String message = catchThrowable(project::build).getMessage();

        assertThat(message)
                .contains(
                        "configure of \"a\" failed",
                        "no luck",
                        project.output("logs/a/configure.log").toString());
        assertThat(message + project.console.infos + project.console.warnings + project.read("report.json"))
                .doesNotContain("-secret");
        String pasted =
                message.substring(message.indexOf("(cd ")).lines().findFirst().orElseThrow();
        assertThat(Project.exec(temp, "sh", "-c", "TOKEN=other; ! " + pasted)).contains("no luck with other");
    }

    @Test
    void aCompilerThatPrintsInvalidUtf8StillShowsItsError() throws IOException {
        project.cmake(".", "C", "add_library(a a.c)");
        Files.write(project.root.resolve("a.c"), "#error caf\u00e9 closed\n".getBytes(ISO_8859_1));

        assertThatThrownBy(project::build).hasMessageContainingAll("a.c:1:2: error", "closed");
    }

    @Test
    void aSilentBuildStillShowsProgress() throws IOException {
        project.cmake(".", "NONE", "add_custom_target(quiet ALL COMMAND sleep 11)");

        project.build();

        assertThat(project.console.infos).anyMatch(line -> line.matches("\\[demo_sdk] build, \\d+ s.*"));
    }

    @Test
    void keepGoingBuildsWhatDoesNotDependOnAFailure() throws IOException {
        project.manifest(APP_ON_CORE + "[subprojects.other]\nsource = 'other'");
        project.cmake("core", "NONE", "message(FATAL_ERROR no)")
                .cmake("app", "NONE", "")
                .cmake("other", "NONE", "");
        project.jobs = 1;

        assertThatThrownBy(project::build).isInstanceOf(SuperbuildException.class);
        assertThat(outcomes()).containsExactly("failed", "skipped", "skipped");

        project.keepGoing = true;
        assertThatThrownBy(project::build).isInstanceOf(SuperbuildException.class);
        assertThat(outcomes()).containsExactly("failed", "skipped", "built");
    }

    private List<String> outcomes() throws IOException {
        return JsonParser.parseString(project.read("report.json"))
                .getAsJsonObject()
                .getAsJsonArray("subprojects")
                .asList()
                .stream()
                .map(subproject -> subproject.getAsJsonObject().get("outcome").getAsString())
                .toList();
    }

    @Test
    void configureBuildsOnlyWhatAnotherConfigureNeeds() throws IOException {
        project.manifest(APP_ON_CORE).library("core", 1).program("app", "core");

        project.run(BuildGoal::configure);

        assertThat(outcomes()).containsExactly("built", "configured");
        assertThat(project.output("tree/app/build/app")).doesNotExist();
        assertThat(project.build()).containsOnlyKeys("app");
        assertThat(project.steps("app")).containsExactly("build", "install");
    }

    @Test
    void aWrappedSuperbuildShipsFoldersOfItsBuildAndSeesEdits() throws IOException {
        project.library("core", 1).manifest("[subprojects.old]\nsource = '.'\ninstall = false");
        project.cmake(".", "NONE", """
                include(ExternalProject)
                ExternalProject_Add(core SOURCE_DIR ${CMAKE_SOURCE_DIR}/core
                                    CMAKE_ARGS -DCMAKE_INSTALL_PREFIX=${CMAKE_BINARY_DIR}/out)
                """);
        project.write("artifact-old.toml", "[components.lib.'old/build/out']\n[components.dev.'old/build/out']");

        String first = project.pack().getFirst().sha256();
        project.replace("core/core.c", "1", "2");

        assertThat(project.pack().getFirst().sha256()).isNotEqualTo(first);
        assertThat(project.output("dist/lib/libcore.so")).exists();
        assertThat(project.build()).isEmpty();
    }

    @Test
    void aSourceThatHoldsTheOutputDoesNotGlobOrInstallIt() throws IOException {
        project.write("main.c", "int main(void) { return 0; }").cmake(".", "C", """
                file(GLOB_RECURSE sources *.c)
                add_executable(main ${sources})
                install(DIRECTORY ./ DESTINATION share)
                """);

        project.build();

        assertThat(project.snapshot("dist")).containsOnlyKeys("share", "share/CMakeLists.txt", "share/main.c");
        project.write("main.c", "broken");
        assertThatThrownBy(project::build).hasMessageContaining(project.root + "/main.c:1");
    }

    @Test
    void aProjectThatWritesToItsSourceIsNamedAndCopySourceProtectsIt() throws IOException {
        project.cmake("z", "NONE", "file(RENAME \"${CMAKE_SOURCE_DIR}/conf.h\" \"${CMAKE_SOURCE_DIR}/conf.h.old\")");
        project.write("z/conf.h", "").manifest("[subprojects.z]\nsource = 'z'\ncopy_source = true");
        project.build();
        project.write("z/notes.txt", "");
        project.build();
        assertThat(project.root.resolve("z/conf.h")).exists();

        project.replace("superbuild.toml", "true", "false");
        project.build();

        assertThat(project.console.warnings).singleElement().asString().contains("conf.h", "copy_source");
    }

    @Test
    void expungeRemovesOnlyWhatIsNamedAndNeedsNoSources() throws IOException {
        project.manifest(APP_ON_CORE)
                .cmake("core", "NONE", "")
                .cmake("app", "NONE", "")
                .build();

        project.choice = new PlanRequest.Choice(List.of(), List.of("app"), List.of());
        expunge();
        assertThat(project.output("tree/app/build")).doesNotExist();
        assertThat(project.build()).containsOnlyKeys("app");

        Project.delete(project.root.resolve("app"));
        project.choice = new PlanRequest.Choice(List.of(), List.of(), List.of("core"));
        expunge();
        assertThat(project.output("tree/app/build")).doesNotExist();
        assertThat(project.output("tree/core/build")).exists();
    }

    private void expunge() throws IOException {
        Workspace.useFolders(project.settings(), new RunMemory(), project.budget, project.console, ExpungeGoal::run);
    }

    @Test
    void anOutputFolderWithSomebodyElsesFilesIsRefused() throws IOException {
        project.cmake(".", "NONE", "").write("target/superbuild/dist/precious", "");

        assertThatThrownBy(project::build).hasMessageContaining("not the plugin's");
        assertThat(project.output("dist/precious")).exists();
    }

    @Test
    void aSecondGoalInOneRunDoesNotBuildAgain() throws IOException {
        project.cmake(".", "NONE", "");
        RunMemory memory = new RunMemory();

        Workspace.use(project.settings(), memory, project.budget, project.console, BuildGoal::build);
        Workspace.use(
                project.settings(),
                memory,
                project.budget,
                project.console,
                new PackageGoal(ArchiveFormat.ZIP, Instant.EPOCH)::run);

        assertThat(outcomes()).containsExactly("built");
        assertThat(project.output("artifacts/demo-sdk_run_generic.zip")).exists();
    }
}
