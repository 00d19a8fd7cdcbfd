package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.Repository;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.stage.StageRecord;
import dev.superbuild.goals.AffectedGoal;
import dev.superbuild.goals.BuildGoal;
import dev.superbuild.goals.ExpungeGoal;
import dev.superbuild.goals.RunMemory;
import dev.superbuild.goals.TestGoal;
import dev.superbuild.goals.Workspace;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.TestPolicy;
import dev.superbuild.testing.TestResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CacheTest extends CacheTestBase {
    private static final String INSTALL = "install(FILES data DESTINATION share)\n";

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles"})
    void aCloneElsewherePacksTheSameBytesAndRunsNothing(String generator) throws IOException {
        List<Project> clones = List.of(sdk("first"), sdk("a second/deeper clone"));
        for (Project clone : clones) {
            clone.use(generator);
            clone.write("shared/extra.cmake", "")
                    .manifest(
                            "[build]\nsplit_debug = true\n" + MANIFEST
                                    + "cmake_args = ['-DA=${root}/shared', '-DB=${stage.core}']\ncmake_includes = ['shared/extra.cmake']\ninputs = ['shared']");
        }
        clones.getFirst().pack();
        Project second = clones.get(1);
        Project.exec(second.root, "chmod", "-R", "g+w", ".");

        second.pack();

        assertThat(second.read("report.json"))
                .contains("restored", "found in the local cache")
                .doesNotContain("built");
        assertThat(second.output("tree/app/build")).doesNotExist();
        assertThat(second.snapshot("artifacts")).isEqualTo(clones.getFirst().snapshot("artifacts"));
        assertThat(second.execute("bin/app")).isEqualTo("1");
        assertThat(outcomes(second)).containsOnly("up-to-date");
    }

    @Test
    void modesLinksAndEmptyFoldersComeBack() throws IOException {
        String body = """
                install(FILES data DESTINATION share PERMISSIONS OWNER_READ)
                install(FILES data DESTINATION bin RENAME é PERMISSIONS OWNER_READ OWNER_EXECUTE SETUID)
                install(DIRECTORY DESTINATION empty)
                install(CODE [[file(CREATE_LINK share $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/link SYMBOLIC)]])
                """;
        Project first = plain("first", body);
        Project second = plain("second", body);
        first.build();

        assertThat(outcomes(second)).containsExactly("restored");
        assertThat(second.snapshot("tree/a/stage")).hasSize(6).isEqualTo(first.snapshot("tree/a/stage"));
    }

    @Test
    void anEmptyStageComesBack() throws IOException {
        plain("first", "").build();

        assertThat(outcomes(plain("second", ""))).containsExactly("restored");
    }

    /** The header lies beside the subproject, beside the manifest's folder in a git checkout, or there without git. */
    @ParameterizedTest
    @CsvSource({"../value.h, false", "../../value.h, true", "../../value.h, false"})
    void aHeaderOutsideTheSourceIsReadInTheCloneItself(String header, boolean git) throws IOException {
        List<String> seen = new ArrayList<>();
        for (String value : List.of("1", "2", "1")) {
            Project clone = sdk("clone" + seen.size() + "/sdk");
            clone.write("core/core.c", "#include \"" + header + "\"\nint core(void) { return VALUE; }\n")
                    .write("core/" + header, "#define VALUE " + value);
            if (git) {
                Repository.of(clone.root.getParent());
            }
            seen.add(outcomes(clone).getFirst() + " " + clone.execute("bin/app"));
        }

        assertThat(seen).containsExactly("built 1", "built 2", "restored 1");
    }

    /** A file in ext/, what it holds at first unless it is absent, and the CMake code that reads it. */
    static Stream<List<String>> waysToReadOutside() {
        String library = "add_library(a SHARED a.c)\ninstall(TARGETS a)\n";
        String ifFound = "\nif(found)\ninstall(FILES data DESTINATION share)\nendif()";
        return Stream.of(
                List.of(
                        "x.h",
                        "1",
                        "add_library(a INTERFACE)\nset_property(TARGET a PROPERTY PUBLIC_HEADER ../ext/x.h)\ninstall(TARGETS a)"),
                List.of("Release.txt", "1", "install(FILES ../ext/$<CONFIG>.txt DESTINATION share)"),
                List.of(
                        "x",
                        "1",
                        "file(DOWNLOAD file://${CMAKE_SOURCE_DIR}/../ext/x ${CMAKE_BINARY_DIR}/x)\ninstall(FILES ${CMAKE_BINARY_DIR}/x DESTINATION share)"),
                List.of(
                        "x",
                        "1",
                        "include(ExternalProject)\nExternalProject_Add(e SOURCE_DIR ${CMAKE_SOURCE_DIR}/../ext CONFIGURE_COMMAND \"\" INSTALL_COMMAND \"\" BUILD_COMMAND cp <SOURCE_DIR>/x ${CMAKE_BINARY_DIR})\ninstall(FILES ${CMAKE_BINARY_DIR}/x DESTINATION share)"),
                List.of("value.h", "", "enable_language(C)\ninclude_directories(../ext own)\n" + library),
                List.of("x", "", "find_file(found x PATHS ../ext NO_DEFAULT_PATH)" + ifFound),
                List.of(
                        "sub/x.h",
                        "",
                        "find_path(found NAMES x.h HINTS ${CMAKE_SOURCE_DIR}/../ext PATH_SUFFIXES sub)" + ifFound),
                List.of(
                        "lib/librare.a",
                        "",
                        "list(APPEND CMAKE_PREFIX_PATH ${CMAKE_SOURCE_DIR}/../ext)\nfind_library(found rare)"
                                + ifFound));
    }

    @ParameterizedTest
    @MethodSource("waysToReadOutside")
    void aChangeBesideTheSourceIsAMissAndARebuild(List<String> way) throws IOException {
        List<Project> clones = new ArrayList<>();
        for (String name : List.of("first", "same", "changed")) {
            Project clone = plain(name, way.get(2))
                    .write("ext/other", "")
                    .write("a/own/value.h", "1")
                    .write("a/a.c", "int a =\n#include <value.h>\n;");
            clones.add(way.get(1).isEmpty() ? clone : clone.write("ext/" + way.getFirst(), way.get(1)));
        }
        Project first = clones.getFirst();
        first.build();
        Map<String, Long> before = first.snapshot("dist");

        assertThat(outcomes(clones.get(1))).containsExactly("restored");
        assertThat(outcomes(clones.get(2).write("ext/" + way.getFirst(), "2"))).containsExactly("built");
        first.stores = console -> List.of();
        first.write("ext/" + way.getFirst(), "2").build();
        assertThat(first.snapshot("dist"))
                .isNotEqualTo(before)
                .isEqualTo(clones.get(2).snapshot("dist"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"'-C', '${root}/../common/x.cmake' | ", "'-DCOMMON=${root}/../common' | include(${COMMON}/x.cmake)"
            },
            quoteCharacter = '"')
    void aNeighbourThatTheManifestNamesIsReadBesideTheClone(String arguments, String use) throws IOException {
        for (String value : List.of("1", "2")) {
            Project clone = plain(value + "/sdk", Objects.toString(use, "") + "\ninstall(FILES data DESTINATION ${X})")
                    .write("../common/x.cmake", "set(X " + value + " CACHE STRING x)")
                    .manifest("[subprojects.a]\nsource = 'a'\ncmake_args = [" + arguments + "]");

            clone.build();

            assertThat(clone.output("dist/" + value + "/data")).exists();
        }
    }

    @Test
    void aLibraryThatIsLinkedByNameFromBesideTheSourceCounts() throws IOException {
        for (String value : List.of("1", "2")) {
            Project clone = checkout(value)
                    .manifest("[subprojects.a]\nsource = 'a'")
                    .write("ext/v.c", "int v = " + value + ";")
                    .write("a/a.c", "#include <stdio.h>\nextern int v;\nint main(void) { printf(\"%d\", v); }")
                    .cmake(
                            "a",
                            "C",
                            "add_executable(a a.c)\ntarget_link_directories(a PRIVATE ../ext)\ntarget_link_libraries(a v)\ninstall(TARGETS a)");
            Project.exec(clone.root.resolve("ext"), "sh", "-c", "cc -c v.c && ar rc libv.a v.o");

            clone.build();

            assertThat(clone.execute("bin/a")).isEqualTo(value);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theCompilerBehindCcacheCounts(boolean asLink) throws IOException {
        Path links = Files.createDirectory(temp.resolve("links"));
        Files.createSymbolicLink(links.resolve("cc"), Needs.program("ccache"));
        Path real = Files.createDirectory(temp.resolve("real")).resolve("cc");
        for (String compiler : List.of("gcc", "clang-14")) {
            Files.deleteIfExists(real);
            Files.createSymbolicLink(real, Needs.program(compiler));
            Project clone = sdk(compiler);
            clone.environment.putAll(
                    Map.of("CCACHE_DIR", temp.resolve("ccache").toString(), "CC", asLink ? "cc" : "ccache cc"));
            clone.environment.merge(
                    "PATH", (asLink ? links + ":" : "") + real.getParent(), (rest, first) -> first + ":" + rest);

            assertThat(outcomes(clone)).containsOnly("built");
        }
    }

    @Test
    void gitCountsAlsoWhenAScriptRunsIt() throws IOException {
        Project project = plain(
                        "first",
                        "execute_process(COMMAND sh ${CMAKE_SOURCE_DIR}/version.sh OUTPUT_FILE ${CMAKE_BINARY_DIR}/version)\ninstall(FILES ${CMAKE_BINARY_DIR}/version DESTINATION share)")
                .write("a/version.sh", "git rev-parse HEAD")
                .write(".gitignore", "target");
        Repository repository = Repository.of(project.root);
        project.build();
        Project.delete(project.output(""));

        repository.commit();
        project.build();

        assertThat(project.read("dist/share/version").strip()).isEqualTo(repository.git("rev-parse", "HEAD"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "puts(PLACE);",
                "printf(\"%ls\", L\"\" PLACE);",
                "char copy[400]; strcpy(copy, PLACE); puts(copy);"
            })
    void aStageThatHoldsItsOwnPathIsRestoredOnlyThere(String use) throws IOException {
        List<Project> clones = List.of(checkout("first"), checkout("second"));
        for (Project clone : clones) {
            clone.manifest("[subprojects.a]\nsource = 'a'")
                    .write("a/a.c", "#include <stdio.h>\n#include <string.h>\nint main(void) { " + use + " }")
                    .cmake(
                            "a",
                            "C",
                            "add_executable(a a.c)\ntarget_compile_definitions(a PRIVATE PLACE=\"${CMAKE_SOURCE_DIR}\")\ninstall(TARGETS a)");
        }
        clones.getFirst().build();

        assertThat(clones.get(1).build().get("a")).startsWith("the place of its source or build folder changed");
        assertThat(clones.get(1).execute("bin/a")).isEqualTo(clones.get(1).root + "/a");
        Project.delete(clones.getFirst().output(""));
        assertThat(outcomes(clones.getFirst())).containsExactly("restored");
        assertThat(clones.getFirst().execute("bin/a")).isEqualTo(clones.getFirst().root + "/a");
    }

    @Test
    void aMissNamesTheInputThatDiffers() throws IOException {
        String body = "file(READ ../outside text)\nset(unused $ENV{FLAVOUR})\n" + INSTALL;
        plain("first", body).write("outside", "1").build();
        Project flavoured = plain("fourth", body).write("outside", "2").write("a/data", "2");
        flavoured.environment.put("FLAVOUR", "x");

        assertThat(plain("second", body)
                        .write("outside", "1")
                        .write("a/data", "2")
                        .build())
                .containsEntry("a", "source file data changed since the last entry in the local cache");
        assertThat(plain("third", body)
                        .write("outside", "2")
                        .write("a/data", "2")
                        .build()
                        .get("a"))
                .startsWith("outside changed");
        assertThat(flavoured.build().get("a")).startsWith("environment variable FLAVOUR was added");
    }

    @Test
    void planSaysWhatWouldBeRestoredAndRestoresNothing() throws IOException {
        sdk("first").build();
        Project same = sdk("second");
        Project edited = sdk("third").library("core", 2);

        same.plan();
        edited.plan();

        assertThat(same.console.infos)
                .filteredOn(line -> line.endsWith("restore: found in the local cache"))
                .hasSize(2);
        assertThat(same.read("plan.json")).contains("\"action\": \"restore\"");
        assertThat(same.output("tree/core/stage")).doesNotExist();
        assertThat(String.join("\n", edited.console.infos))
                .contains("build: source file core.c changed", "unknown: it depends on what \"core\" will stage");
    }

    @Test
    void aClonesGitStateCountsAndItsOtherBranchesDoNot() throws IOException {
        Project first = plain(
                        "first",
                        "execute_process(COMMAND git describe --always --dirty WORKING_DIRECTORY ${CMAKE_SOURCE_DIR} OUTPUT_FILE ${CMAKE_BINARY_DIR}/version)\n"
                                + "install(FILES ${CMAKE_BINARY_DIR}/version DESTINATION share)")
                .write(".gitignore", "target")
                .write("notes", "");
        Repository repository = Repository.of(first.root);
        repository.git("branch", "other");
        first.build();
        repository.git("clone", "-q", ".", "../second");
        repository.git("clone", "-q", ".", "../edited");
        Project edited = checkout("edited").write("notes", "more");

        assertThat(outcomes(checkout("second"))).containsExactly("restored");
        assertThat(outcomes(edited)).containsExactly("built");
        assertThat(edited.read("dist/share/version")).contains("-dirty");
    }

    @ParameterizedTest
    @CsvSource({
        "find_package(Rare QUIET), lib/cmake/Rare-1.2/RareConfig.cmake",
        "find_library(Rare_FOUND NAMES other rare), lib/librare.so",
        "find_path(Rare_FOUND rare/rare.h), include/rare/rare.h"
    })
    void whatASearchMissedCountsOnceTheHostHasIt(String search, String file) throws IOException {
        List<String> seen = new ArrayList<>();
        for (String name : List.of("first", "second", "third")) {
            Project clone = plain(name, search + "\nif(Rare_FOUND)\n" + INSTALL + "endif()");
            clone.environment.put("CMAKE_PREFIX_PATH", temp.resolve("host").toString());
            if (name.equals("third")) {
                clone.write("../host/" + file, "");
            }
            seen.add(outcomes(clone).getFirst() + " " + Files.exists(clone.output("dist/share/data")));
        }

        assertThat(seen).containsExactly("built false", "restored false", "built true");
    }

    @Test
    void codeForThisProcessorIsKeptApartFromThatForOthers() throws IOException {
        Project project = sdk("first").manifest("[build]\ncmake_args = ['-DCMAKE_C_FLAGS=-mtune=native']\n" + MANIFEST);
        project.build();

        assertThat(StageRecord.read(project.plan().subprojects().getFirst())
                        .orElseThrow()
                        .inputs()
                        .keys())
                .contains(Input.PROCESSOR);
    }

    @ParameterizedTest
    @ValueSource(strings = {"data", "../outside"})
    void aStageWhoseInputWasEditedUnderTheBuildIsNotStored(String file) throws IOException {
        String body = "install(CODE \"file(WRITE ${CMAKE_SOURCE_DIR}/%1$s 2)\")\ninstall(FILES %1$s DESTINATION share)"
                .formatted(file);

        plain("first", body).write("outside", "1").build();

        assertThat(stored("")).isEmpty();
    }

    @Test
    void aStageThatIsRewrittenInPlaceLeavesTheCacheUnharmed() throws IOException {
        Project project = plain("first", INSTALL);
        project.build();

        for (int round = 0; round < 2; round++) {
            Files.writeString(project.output("dist/share/data"), "spoilt");

            assertThat(outcomes(project)).containsExactly("restored");
            assertThat(project.read("dist/share/data")).isEqualTo("1");
        }
    }

    @Test
    void anExpungedSubprojectIsBuiltAndReplacesItsEntry() throws IOException {
        // The variable is no part of the key, and the real build then reads one more file.
        String body = "if(\"$ENV{UNSEEN}\" STREQUAL 2)\ninstall(FILES ../unseen DESTINATION .)\nendif()";
        String manifest = "[build]\npass_env = ['UNSEEN']\n[subprojects.a]\nsource = 'a'";
        Project project = plain("first", body).manifest(manifest).write("unseen", "2");
        project.build();
        project.environment.put("UNSEEN", "2");
        project.choice = new PlanRequest.Choice(List.of(), List.of("a"), List.of());

        Workspace.useFolders(project.settings(), new RunMemory(), project.budget, project.console, ExpungeGoal::run);

        assertThat(project.build()).containsEntry("a", "it was expunged");
        Project second = plain("second", body).manifest(manifest).write("unseen", "2");
        assertThat(outcomes(second)).containsExactly("restored");
        assertThat(second.read("dist/unseen")).isEqualTo("2");
    }

    @Test
    void aRestoredSubprojectIsBuiltForItsTestsIfItHasAny() throws IOException {
        withTest("first").build();
        Project second = withTest("second");

        List<TestResult> results =
                second.run(new TestGoal(TestChoice.ALL, temp.resolve("reports"), TestPolicy.DEFAULT)::run);

        assertThat(results).extracting(TestResult::name, TestResult::failed).containsExactly(tuple("runs", false));
        assertThat(second.console.infos).contains("[app] has no build folder, and is built for its tests");
        assertThat(second.steps("core")).isEmpty();
    }

    @Test
    void aSelectiveRunRestoresTheDependenciesThatTheChangeLeavesAlone() throws IOException {
        withTest("first").build();
        Project second = withTest("second");
        Repository.of(second.root).edit("app/main.c");

        List<TestResult> results =
                second.run(workspace -> new TestGoal(TestChoice.ALL, temp.resolve("reports"), TestPolicy.DEFAULT)
                        .runFor(Optional.of(new AffectedGoal("main")), workspace));

        assertThat(results).extracting(TestResult::name, TestResult::failed).containsExactly(tuple("runs", false));
        assertThat(second.read("report.json")).contains("restored");
        assertThat(second.steps("core")).containsExactly("configure");
    }

    @Test
    void configureGivesARestoredSubprojectItsBuildFolder() throws IOException {
        sdk("first").build();
        Project second = sdk("second");

        second.run(BuildGoal::configure);

        assertThat(second.steps("core")).containsExactly("configure");
        assertThat(second.steps("app")).containsExactly("configure");
    }

    private Project withTest(String folder) throws IOException {
        Project project = sdk(folder);
        project.replace("app/CMakeLists.txt", "install(", "enable_testing()\nadd_test(runs app)\ninstall(");
        return project;
    }
}
