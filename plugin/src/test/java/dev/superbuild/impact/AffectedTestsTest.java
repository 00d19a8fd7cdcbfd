package dev.superbuild.impact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.goals.AffectedGoal;
import dev.superbuild.goals.TestGoal;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.TestPolicy;
import dev.superbuild.testing.TestResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way in which a change can reach a test, and the tests that it must leave alone. */
class AffectedTestsTest {
    private static final String MAIN = "int main(void) { return 0; }\n";

    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        Needs.program("ninja");
        project = new Project(temp.resolve("my project")).manifest("[subprojects.a]\nsource = 'a'\n");
    }

    /** A subproject in which {@code test(NAME)} makes a test of NAME.c, and where "other" is one that nothing reaches. */
    private void tests(String subproject, String cmake) throws IOException {
        project.write(subproject + "/other.c", MAIN).cmake(subproject, "C", """
                enable_testing()
                function(test name)
                  add_executable(${name} ${name}.c ${ARGN})
                  target_include_directories(${name} PRIVATE first ${CMAKE_BINARY_DIR} second)
                  add_test(NAME ${name} COMMAND ${name})
                endfunction()
                test(other)
                """ + cmake);
    }

    private void commit() throws IOException {
        Project.exec(
                project.root,
                "sh",
                "-c",
                "git init -q && echo target > .gitignore && git add -A && git -c user.name=t -c user.email=t@example.com commit -qm x");
    }

    private AffectedTests affected() throws IOException {
        return project.run(new AffectedGoal("HEAD")::list);
    }

    private static List<String> names(AffectedTests affected) {
        return affected.parts().stream()
                .flatMap(part -> part.tests().stream())
                .map(AffectedTests.Test::name)
                .toList();
    }

    private void edit(String path) throws IOException {
        Path file = project.root.resolve(path);
        project.write(path, (Files.exists(file) ? Files.readString(file) : "") + "\n");
    }

    /** The tests that an edit of this file alone selects. */
    private List<String> after(String path) throws IOException {
        edit(path);
        return undo(names(affected()));
    }

    private List<String> afterDeleting(String path) throws IOException {
        Files.delete(project.root.resolve(path));
        return undo(names(affected()));
    }

    private List<String> undo(List<String> names) throws IOException {
        Project.exec(project.root, "sh", "-c", "git checkout -q . && git clean -fdq");
        return names;
    }

    private List<String> runAffected() throws IOException {
        TestGoal goal = new TestGoal(TestChoice.ALL, temp.resolve("reports"), TestPolicy.DEFAULT);
        return project.run(workspace -> goal.runFor(Optional.of(new AffectedGoal("HEAD")), workspace)).stream()
                .map(TestResult::name)
                .toList();
    }

    private void libraries() throws IOException {
        project.write("a/deep.c", "int deep;")
                .write("a/middle.c", "int middle;")
                .write("a/t.c", MAIN)
                .write("a/bench.c", MAIN);
        tests("a", """
                add_library(deep STATIC deep.c)
                add_library(middle SHARED middle.c)
                target_link_libraries(middle PRIVATE deep)
                set_target_properties(middle PROPERTIES VERSION 1.0)
                add_executable(program t.c)
                target_link_libraries(program middle)
                add_test(NAME "odd.name+" COMMAND program)
                add_executable(bench bench.c)
                install(TARGETS bench)
                """);
        commit();
    }

    @Test
    void aLibrarySourceSeveralHopsAwaySelectsItsTestWithoutCompiling() throws IOException {
        libraries();
        edit("a/deep.c");

        AffectedTests affected = affected();

        assertThat(affected.parts().getFirst().tests())
                .containsExactly(new AffectedTests.Test(
                        "odd.name+", "a/deep.c -> a/build/libdeep.a -> a/build/libmiddle.so.1.0 -> a/build/program"));
        JsonObject json =
                JsonParser.parseString(project.read("tests_to_run.json")).getAsJsonObject();
        assertThat(Stream.of("mode", "executables", "regex", "changed_files")
                        .map(key -> json.get(key).toString()))
                .containsExactly("\"selective\"", "[\"program\"]", "\"^odd\\\\.name\\\\+$\"", "[\"a/deep.c\"]");
        assertThat(project.snapshot("tree/a/build").keySet()).noneMatch(path -> path.endsWith(".c.o"));
    }

    @Test
    void whatNothingExplainsSelectsAllAndWhatNoTestUsesSelectsNone() throws IOException {
        libraries();

        assertThat(after("a/bench.c")).isEmpty();
        assertThat(after("a/unused.h")).isEmpty();
        assertThat(after("a/README.md")).isEmpty();
        assertThat(after("a/mystery.dat")).hasSize(2);
        assertThat(after("a/CMakeLists.txt")).hasSize(2);
        assertThat(after("elsewhere.txt")).hasSize(2);
    }

    @Test
    void aSelectiveRunBuildsAndRunsJustItsTestsAndPackageThenBuildsTheRest() throws IOException {
        libraries();
        assertThat(runAffected()).isEmpty();
        edit("a/deep.c");

        assertThat(runAffected()).containsExactly("odd.name+");

        assertThat(project.output("tree/a/build/other")).doesNotExist();
        assertThat(project.output("tree/a/build/bench")).doesNotExist();
        project.pack();
        assertThat(project.output("dist/bin/bench")).exists();
    }

    @Test
    void headersSelectTheTestsThatSeeThem() throws IOException {
        project.write("a/t.c", "#include <h.h>\n#if FANCY\n#include \"fancy.h\"\n#endif\n" + MAIN);
        project.write("a/second/h.h", "")
                .write("a/fancy.h", "")
                .write("a/forced.h", "")
                .write("a/pch.h", "");
        tests("a", """
                test(t)
                add_executable(fancy t.c)
                target_compile_definitions(fancy PRIVATE FANCY=1)
                target_include_directories(fancy SYSTEM PRIVATE second)
                target_compile_options(t PRIVATE -include ${CMAKE_SOURCE_DIR}/forced.h)
                target_precompile_headers(fancy PRIVATE pch.h)
                set_target_properties(fancy PROPERTIES UNITY_BUILD ON)
                add_test(NAME fancy COMMAND fancy)
                """);
        commit();

        assertThat(after("a/second/h.h")).containsOnly("t", "fancy");
        assertThat(after("a/fancy.h")).containsOnly("fancy");
        assertThat(after("a/pch.h")).containsOnly("fancy");
        assertThat(after("a/forced.h")).containsOnly("t");
        assertThat(after("a/first/h.h")).containsOnly("t");
        assertThat(afterDeleting("a/fancy.h")).containsOnly("fancy");
    }

    @Test
    void generatedHeadersCarryTheChangesOfTheirGeneratorsInputsAndTemplates() throws IOException {
        project.write("a/gen.c", "#include <stdio.h>\nint main(void) { puts(\"#include \\\"inner.h\\\"\"); }");
        project.write("a/made.c", "#include \"made.h\"\n" + MAIN).write("a/filled.c", "#include \"filled.h\"\n" + MAIN);
        project.write("a/input.txt", "").write("a/filled.h.in", "").write("a/second/inner.h", "");
        tests("a", """
                add_executable(gen gen.c)
                add_custom_command(OUTPUT made.h COMMAND gen > made.h DEPENDS input.txt)
                configure_file(filled.h.in filled.h)
                test(made made.h)
                test(filled)
                """);
        commit();

        for (String path : List.of("a/gen.c", "a/input.txt", "a/second/inner.h")) {
            assertThat(after(path)).as(path).containsOnly("made");
        }
        assertThat(after("a/filled.h.in")).containsOnly("filled");
    }

    @Test
    void dataScriptsFixturesAndPluginsSelectTheTestsThatUseThem() throws IOException {
        project.write("a/data/one.txt", "")
                .write("a/cases/two.txt", "")
                .write("a/plug.c", "int plug;")
                .write("a/tool.c", MAIN);
        project.write("a/wrap.sh", "./tool")
                .write("a/reader.c", MAIN)
                .write("a/setup.c", MAIN)
                .write("a/user.c", MAIN);
        project.write(
                "a/loader.c",
                "#include <dlfcn.h>\nint main(void) { return !dlopen(\"./lib\" \"plug.so\", RTLD_NOW); }");
        tests("a", """
                test(reader)
                target_compile_definitions(reader PRIVATE "CASES=\\"${CMAKE_SOURCE_DIR}/cases\\"")
                add_test(NAME cat COMMAND cat ${CMAKE_SOURCE_DIR}/data/one.txt)
                add_executable(tool tool.c)
                add_test(NAME wrapped COMMAND sh ${CMAKE_SOURCE_DIR}/wrap.sh)
                test(setup)
                test(user)
                set_tests_properties(setup PROPERTIES FIXTURES_SETUP f)
                set_tests_properties(user PROPERTIES FIXTURES_REQUIRED f)
                add_library(plug MODULE plug.c)
                test(loader)
                """);
        commit();

        assertThat(after("a/data/one.txt")).containsOnly("cat");
        assertThat(after("a/cases/two.txt")).containsOnly("reader");
        assertThat(after("a/wrap.sh")).containsOnly("wrapped");
        assertThat(after("a/tool.c")).containsOnly("wrapped");
        assertThat(after("a/setup.c")).containsOnly("setup", "user");
        assertThat(after("a/plug.c")).containsOnly("loader");
        for (String path : List.of("a/wrap.sh", "a/user.c", "a/loader.c")) {
            edit(path);
        }
        assertThat(runAffected()).containsOnly("wrapped", "setup", "user", "loader");
    }

    @Test
    void casesThatAProgramListsOnlyOnceItIsBuiltAreRun() throws IOException {
        project.write("a/cases.c", "#include <stdio.h>\nint main(void) { puts(\"Suite.\\n  One\\n  Two\"); }")
                .write("a/more.c", MAIN);
        tests("a", """
                include(GoogleTest)
                add_executable(cases cases.c)
                add_executable(more more.c)
                gtest_discover_tests(cases)
                gtest_discover_tests(more)
                """);
        commit();
        edit("a/cases.c");

        assertThat(affected().parts().getFirst().executables()).containsExactly("cases");
        assertThat(runAffected()).containsOnly("Suite.One", "Suite.Two");
    }

    @Test
    void aDiscoveredCaseHasItsFixtureBeforeItIsBuilt() throws IOException {
        project.write("a/cases.c", "#include <stdio.h>\nint main(void) { puts(\"Suite.\\n  One\"); }")
                .write("a/setup.c", MAIN);
        tests("a", """
                include(GoogleTest)
                add_executable(cases cases.c)
                gtest_discover_tests(cases PROPERTIES FIXTURES_REQUIRED db)
                test(setup)
                set_tests_properties(setup PROPERTIES FIXTURES_SETUP db)
                """);
        commit();

        assertThat(after("a/setup.c")).containsOnly("setup", "cases_NOT_BUILT");
        edit("a/cases.c");
        assertThat(runAffected()).containsOnly("setup", "Suite.One");
    }

    @Test
    void whatTestsFindInTheBuildFolderSelectsThemAndIsBuiltForThem() throws IOException {
        for (String name : List.of("tool", "helper", "original")) {
            project.write("a/" + name + ".c", MAIN);
        }
        project.write("a/in.txt", "").write("a/cases/one", "tool").write("a/cfg.h.in", "#define HELPER \"./helper\"");
        project.write(
                "a/spawns.c", "#include <stdlib.h>\n#include \"cfg.h\"\nint main(void) { return !!system(HELPER); }");
        project.write("a/kernel.hip", "").write("a/rtc.c", "char* name = \"kernel.hip\";\n" + MAIN);
        tests("a", """
                configure_file(in.txt data/in.txt COPYONLY)
                add_test(NAME lists COMMAND ls ${CMAKE_BINARY_DIR}/data)
                add_executable(tool tool.c)
                set_target_properties(tool PROPERTIES RUNTIME_OUTPUT_DIRECTORY tools)
                add_test(NAME lit COMMAND find ${CMAKE_SOURCE_DIR}/cases -type f -exec sh {} +)
                set_tests_properties(lit PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:tool>)
                configure_file(cfg.h.in cfg.h)
                add_executable(helper helper.c)
                test(spawns)
                add_executable(original original.c)
                add_custom_command(TARGET original POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy original alias)
                add_test(NAME aliased COMMAND ${CMAKE_BINARY_DIR}/alias)
                test(rtc)
                """);
        commit();

        assertThat(after("a/in.txt")).contains("lists").doesNotContain("lit");
        assertThat(after("a/tool.c")).containsOnly("lit");
        assertThat(after("a/helper.c")).containsOnly("spawns");
        assertThat(after("a/original.c")).containsOnly("aliased");
        assertThat(after("a/kernel.hip")).containsOnly("rtc");
        for (String path : List.of("a/cases/one", "a/spawns.c", "a/original.c")) {
            edit(path);
        }
        assertThat(runAffected()).containsOnly("lit", "spawns", "aliased");
    }

    @Test
    void namingTheWholeSourceDoesNotMakeEveryFileMatter() throws IOException {
        project.write("a/t.c", MAIN).write("a/run.sh", "cat only.dat").write("a/only.dat", "");
        tests("a", """
                test(t)
                target_compile_definitions(t PRIVATE SOURCE=${CMAKE_SOURCE_DIR})
                add_custom_target(version ALL COMMAND git describe --always WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
                add_test(NAME script COMMAND sh ${CMAKE_SOURCE_DIR}/run.sh)
                """);
        commit();

        assertThat(after("a/README.md")).isEmpty();
        assertThat(after("a/other.c")).containsOnly("other");
        assertThat(after("a/only.dat")).containsOnly("script", "t");
    }

    @Test
    void aLibraryThatAnotherDependencyLoadsSelectsTheirCommonUser() throws IOException {
        project.library("backend", 1).library("loader", 1).write("a/t.c", MAIN);
        project.write(
                "loader/loader.c",
                "#include <dlfcn.h>\nint loader(void) { return !dlopen(\"libbackend.so\", RTLD_NOW); }");
        tests("a", "test(t)\ntarget_link_libraries(t loader)");
        project.manifest("""
                subprojects.backend.source = "backend"
                subprojects.loader.source = "loader"
                subprojects.a = { source = "a", runtime_deps = ["loader", "backend"] }
                """);
        commit();

        assertThat(after("backend/backend.c")).contains("t");
    }

    @Test
    void aDeletedSourceThatAGlobFoundSelectsAll() throws IOException {
        project.write("a/t.c", MAIN).write("a/parts/one.c", "int one;");
        tests("a", "file(GLOB parts parts/*.c)\ntest(t ${parts})");
        commit();

        assertThat(after("a/parts/two.c")).containsOnly("t");
        assertThat(afterDeleting("a/parts/one.c")).contains("t");
    }

    private void dependentOnCore() throws IOException {
        project.library("core", 0).write("core/extra.h", "").write("core/own.c", MAIN);
        project.replace(
                "core/CMakeLists.txt",
                "install(FILES",
                "enable_testing()\nadd_executable(own own.c)\nadd_test(NAME own COMMAND own)\ninstall(FILES extra.h");
        project.write("a/links.c", "int core(void); int main(void) { return core(); }")
                .write("a/includes.c", "#include <extra.h>\n" + MAIN);
        tests("a", "find_package(core REQUIRED)\ntest(links)\ntarget_link_libraries(links core)\ntest(includes)");
        project.manifest("[subprojects.core]\nsource = 'core'\n[subprojects.a]\nsource = 'a'\nruntime_deps = ['core']");
        commit();
    }

    @Test
    void aChangeCrossesSubprojectsThroughInstalledHeadersAndLibraries() throws IOException {
        dependentOnCore();

        assertThat(after("core/core.c")).containsOnly("links");
        assertThat(after("core/extra.h")).containsOnly("includes");
        assertThat(after("core/own.c")).containsOnly("own");
        assertThat(after("a/CMakeLists.txt")).containsOnly("other", "links", "includes");
        assertThat(after("core/CMakeLists.txt")).hasSize(4);

        assertThat(project.output("tree/core/build/own")).doesNotExist();
        assertThat(project.build()).containsKey("core");
        assertThat(project.output("tree/core/build/own")).exists();
    }

    @Test
    void anotherGeneratorSelectsWholeSubprojectsAndSaysSo() throws IOException {
        project.environment.put("CMAKE_GENERATOR", "Unix Makefiles");
        dependentOnCore();
        edit("a/links.c");

        assertThat(runAffected()).containsOnly("other", "links", "includes");
        assertThat(project.console.infos).anyMatch(line -> line.contains("Unix Makefiles tells too little"));
    }

    @Test
    void theAuditFailsOnAHeaderThatTheAnalysisCouldNotSee() throws IOException {
        project.write("hidden.h", "")
                .write(
                        "sly",
                        "#!/bin/sh\ncase \"$*\" in *other.c*) exec \"$@\" -include '" + project.root
                                + "/hidden.h';; esac; exec \"$@\"");
        project.root.resolve("sly").toFile().setExecutable(true);
        tests("a", "");
        assertThat(project.run(AffectedGoal::audit)).hasSize(1);

        project.replace(
                "superbuild.toml", "source", "cmake_args = ['-DCMAKE_C_COMPILER_LAUNCHER=${root}/sly']\nsource");

        assertThatThrownBy(() -> project.run(AffectedGoal::audit))
                .hasMessageContainingAll("hidden.h", "did not foresee");
    }
}
