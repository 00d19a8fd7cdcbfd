package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.artifact.PackedArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of edit that Ninja, make or CMake alone would miss, and what must not be redone. */
class IncrementalTest {
    private static final String MANIFEST = """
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
        project = new Project(temp.resolve("project"));
    }

    private void libraryAndProgram() throws IOException {
        project.manifest(MANIFEST).library("core", 1).program("app", "core").build();
    }

    /** One subproject whose program prints the C expression VALUE, which {@code main.c} gets from {@code prelude}. */
    private void printer(String prelude, String cmake) throws IOException {
        project.manifest("[subprojects.a]\nsource = 'a'\n");
        project.write("a/main.c", "#include <stdio.h>\n" + prelude + "\nint main(void) { printf(\"%d\", VALUE); }\n");
        project.cmake("a", "C", """
                add_executable(a main.c)
                target_include_directories(a PRIVATE first ${CMAKE_BINARY_DIR} second)
                install(TARGETS a)
                """ + cmake);
    }

    private String printed() throws IOException {
        project.build();
        return project.execute("bin/a");
    }

    @Test
    void aRunWithNoChangeStartsNoProcessAndTouchesNothing() throws IOException {
        libraryAndProgram();
        project.pack();
        FileTime archiveTime = Files.getLastModifiedTime(project.output("artifacts/demo-sdk_lib_generic.tar.zst"));
        Project.delete(project.output("logs"));
        Files.setLastModifiedTime(project.root.resolve("core/core.c"), FileTime.from(Instant.now()));

        assertThat(project.pack()).hasSize(5).allMatch(PackedArchive::unchanged);

        assertThat(project.output("logs")).doesNotExist();
        assertThat(Files.getLastModifiedTime(project.output("artifacts/demo-sdk_lib_generic.tar.zst")))
                .isEqualTo(archiveTime);
    }

    @Test
    void theSameStagedBytesSkipDependents() throws IOException {
        libraryAndProgram();
        FileTime staged = Files.getLastModifiedTime(project.output("tree/core/stage/lib/libcore.so"));

        project.replace("core/core.c", "int core", "/* comment */ int core");

        assertThat(project.build()).containsExactly(Map.entry("core", "source file core.c changed"));
        assertThat(project.steps("core")).containsExactly("build", "install");
        assertThat(Files.getLastModifiedTime(project.output("tree/core/stage/lib/libcore.so")))
                .isEqualTo(staged);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles"})
    void newCodeInASharedLibraryNeitherReconfiguresNorRecompilesDependents(String generator) throws IOException {
        project.use(generator);
        libraryAndProgram();

        project.replace("core/core.c", "return 1", "return 2");

        assertThat(project.build()).containsEntry("app", "dependency core changed");
        assertThat(project.steps("app")).doesNotContain("configure");
        assertThat(project.read("logs/app/build.log")).doesNotContain("Building");
        assertThat(project.execute("bin/app")).isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles"})
    void aNewConfigureRecompilesOnlyWhatChanged(String generator) throws IOException {
        project.use(generator);
        printer("#include \"made.h\"", "file(WRITE ${CMAKE_BINARY_DIR}/made.h \"#define VALUE 1\")\n");
        project.build();

        project.replace("a/CMakeLists.txt", "install(", "# comment\ninstall(");
        assertThat(printed()).isEqualTo("1");
        assertThat(project.read("logs/a/build.log")).doesNotContain("Building");

        project.replace("a/CMakeLists.txt", "VALUE 1", "VALUE 2");
        assertThat(printed()).isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Ninja Multi-Config", "Unix Makefiles"})
    void headersCountWhereverTheyLieAndWhateverTheirTime(String generator) throws IOException {
        project.use(generator);
        printer("#include \"../outside.h\"\n#include <value.h>", "");
        project.write("outside.h", "#define TENS 10").write("a/second/value.h", "#define VALUE TENS + 1");
        assertThat(printed()).isEqualTo("11");

        project.replaceKeepingTime("outside.h", "10", "20");
        assertThat(printed()).isEqualTo("21");
        project.replaceKeepingTime("a/second/value.h", "1", "2");
        assertThat(printed()).isEqualTo("22");
        project.write("a/first/value.h", "#define VALUE 3");
        assertThat(printed()).isEqualTo("3");
        Files.delete(project.root.resolve("a/first/value.h"));
        assertThat(printed()).isEqualTo("22");
    }

    @ParameterizedTest
    @ValueSource(strings = {"value.h", "../value.h"})
    void aFileThatConfigureReadsIsAnInputEvenIfItIsAlsoCompiled(String path) throws IOException {
        printer("#include \"" + path + "\"", """
                file(READ %s text)
                string(REGEX MATCH [0-9] digit "${text}")
                target_compile_definitions(a PRIVATE VALUE=${digit})
                """.formatted(path));
        project.write("a/" + path, "// 1\n").build();

        project.replace("a/" + path, "1", "2");

        assertThat(printed()).isEqualTo("2");
    }

    @Test
    void whatConfigureListsTestsOrInstallsOutsideTheSourceIsAnInput() throws IOException {
        project.manifest("[subprojects.a]\nsource = 'a'").write("data/one", "1").write("LICENSE", "old");
        project.cmake("a", "NONE", """
                file(GLOB found ../data/*)
                install(FILES ${found} ../LICENSE DESTINATION share)
                install(DIRECTORY ../data DESTINATION all)
                if(EXISTS ${CMAKE_SOURCE_DIR}/../flag)
                  install(FILES CMakeLists.txt DESTINATION flagged)
                endif()
                """).build();

        project.write("data/two", "2").build();
        assertThat(project.snapshot("dist")).containsKeys("share/two", "all/data/two");
        project.write("LICENSE", "new").build();
        assertThat(project.read("dist/share/LICENSE")).isEqualTo("new");
        project.write("flag", "").build();
        assertThat(project.output("dist/flagged")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles"})
    void aCustomCommandRunsAgainForWhatItDoesNotDeclare(String generator) throws IOException {
        project.use(generator);
        printer("#include \"made.h\"\n#include \"both.h\"", """
                add_custom_command(OUTPUT made.h COMMAND sh ${CMAKE_SOURCE_DIR}/make.sh ${CMAKE_SOURCE_DIR}/x > made.h)
                target_sources(a PRIVATE made.h)
                """);
        project.write(
                "a/make.sh",
                "cd $(dirname $1); echo \"#define VALUE $(cat *.num) + $(tail -c1 both.h) + $(cat ../far)\"");
        project.write("a/a.num", "100").write("a/both.h", "// 1").write("far", "10");
        project.replace("superbuild.toml", "source", "inputs = ['far']\nsource");
        assertThat(printed()).isEqualTo("111");

        project.write("a/a.num", "200");
        assertThat(printed()).isEqualTo("211");
        project.write("a/both.h", "// 2");
        assertThat(printed()).isEqualTo("212");
        project.write("far", "20");
        assertThat(printed()).isEqualTo("222");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles"})
    void aGeneratorRunsAgainWhenItOrALibraryThatItLoadsChanges(String generator) throws IOException {
        project.use(generator);
        project.manifest(MANIFEST).library("core", 1).program("app", "core");
        project.replace("app/CMakeLists.txt", "install(TARGETS app)", """
                add_custom_command(OUTPUT out COMMAND app > out)
                add_custom_target(generate ALL DEPENDS out)
                install(FILES ${CMAKE_BINARY_DIR}/out DESTINATION .)
                """);
        project.build();

        project.replace("core/core.c", "return 1", "return 2");
        project.build();
        assertThat(project.read("dist/out")).isEqualTo("2");

        project.replace("app/main.c", "core())", "core() + 5)");
        project.build();
        assertThat(project.read("dist/out")).isEqualTo("7");
    }

    @ParameterizedTest
    @CsvSource({"Ninja, a/value.ld", "Ninja, value.ld", "Unix Makefiles, value.ld"})
    void aLinkerScriptIsAnInput(String generator, String script) throws IOException {
        project.use(generator);
        printer(
                "extern char symbol[];\n#define VALUE (int) (long) symbol",
                "target_link_options(a PRIVATE -no-pie " + project.root.resolve(script)
                        + ")\ntarget_compile_options(a PRIVATE -fno-pie)");
        project.write(script, "symbol = 1;").build();

        project.write(script, "symbol = 2;");

        assertThat(printed()).isEqualTo("2");
    }

    @Test
    void aFileThatOnlyTheAssemblerReadsIsAnInput() throws IOException {
        printer("""
                __asm__(".data; blob: .incbin \\"blob.bin\\"; .text");
                extern char blob[];
                #define VALUE blob[0]""", "target_compile_options(a PRIVATE -Wa,-I${CMAKE_SOURCE_DIR})");
        project.write("a/blob.bin", "A").build();

        project.write("a/blob.bin", "B");

        assertThat(printed()).isEqualTo("66");
    }

    @Test
    void aRemovedArgumentHeaderOrRuleIsGoneEverywhere() throws IOException {
        project.manifest("[subprojects.a]\nsource = 'a'\ncmake_args = ['-DEXTRA=ON']");
        project.write("a/include/keep.h", "")
                .write("a/include/drop.h", "")
                .cmake("a", "NONE", """
                install(DIRECTORY include DESTINATION .)
                file(WRITE ${CMAKE_BINARY_DIR}/made/always "")
                if(EXTRA)
                  file(WRITE ${CMAKE_BINARY_DIR}/made/configured "")
                  add_custom_command(OUTPUT made/built COMMAND touch made/built)
                  add_custom_target(extra ALL DEPENDS made/built)
                endif()
                install(DIRECTORY ${CMAKE_BINARY_DIR}/made DESTINATION .)
                """)
                .build();
        assertThat(project.snapshot("dist")).containsKeys("made/configured", "made/built");

        Files.delete(project.root.resolve("a/include/drop.h"));
        project.manifest("[subprojects.a]\nsource = 'a'").build();

        assertThat(project.snapshot("dist")).containsOnlyKeys("include", "include/keep.h", "made", "made/always");
        assertThat(project.snapshot("tree/a/stage")).isEqualTo(project.snapshot("dist"));
        assertThat(project.read("tree/a/build/CMakeCache.txt")).doesNotContain("EXTRA:");
    }

    @Test
    void aRemovedSubprojectLeavesNoStage() throws IOException {
        libraryAndProgram();

        project.manifest("[subprojects.core]\nsource = 'core'").build();

        assertThat(project.output("tree/app/stage")).doesNotExist();
        assertThat(project.output("dist/bin")).doesNotExist();
    }

    @Test
    void theCompilerFlagsAndVariablesThatTheProjectReadsAreInputs() throws IOException {
        Path compiler = project.write("bin/mycc", "#!/bin/sh\nexec cc -DA=1 \"$@\"")
                .root
                .resolve("bin/mycc");
        compiler.toFile().setExecutable(true);
        project.write("toolchain.cmake", "set(CMAKE_C_FLAGS_RELEASE_INIT -DD=1000)");
        project.environment.putAll(Map.of("CC", compiler.toString(), "CFLAGS", "-DB=10", "MINE", "100"));
        printer("#define VALUE A + B + C + D", "target_compile_definitions(a PRIVATE C=$ENV{MINE})");
        project.replace(
                "superbuild.toml", "source", "cmake_args = ['-DCMAKE_TOOLCHAIN_FILE=${root}/toolchain.cmake']\nsource");
        assertThat(printed()).isEqualTo("1111");

        project.environment.put("UNRELATED", "x");
        assertThat(project.build()).isEmpty();
        project.replace("bin/mycc", "A=1", "A=2");
        assertThat(project.build().get("a")).endsWith("bin/mycc changed");
        project.environment.put("CFLAGS", "-DB=20");
        assertThat(project.build().get("a")).isEqualTo("environment variable CFLAGS changed");
        project.environment.put("MINE", "200");
        assertThat(project.build().get("a")).isEqualTo("environment variable MINE changed");
        project.replace("toolchain.cmake", "1000", "2000");
        assertThat(project.build().get("a")).contains("toolchain.cmake");
        assertThat(printed()).isEqualTo("2222");
    }

    @Test
    void aNewGeneratorOrAMovedCheckoutRebuildsWithItsReason() throws IOException {
        Needs.program("ninja");
        printer("#define VALUE 1", "");
        project.build();

        project.replace("superbuild.toml", "source", "cmake_args = ['-G', 'Unix Makefiles']\nsource");
        assertThat(project.build().get("a")).startsWith("the generator changed");

        project = new Project(Files.move(project.root, temp.resolve("moved")));
        assertThat(project.build().get("a")).startsWith("the place of its source");
        assertThat(printed()).isEqualTo("1");
    }

    @Test
    void aNewCommitReachesAProjectThatAsksGit() throws IOException {
        printer("", """
                execute_process(COMMAND git rev-list --count HEAD WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}
                                OUTPUT_VARIABLE count OUTPUT_STRIP_TRAILING_WHITESPACE)
                target_compile_definitions(a PRIVATE VALUE=${count})
                """);
        String commit = "git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m x";
        Project.exec(project.root, "sh", "-c", "git init -q && " + commit);
        assertThat(printed()).isEqualTo("1");

        Project.exec(project.root, "sh", "-c", commit);

        assertThat(printed()).isEqualTo("2");
    }

    @Test
    void outputThatWasEditedOrDeletedByHandIsRestored() throws IOException {
        libraryAndProgram();
        List<Map<String, Long>> before = List.of(project.snapshot("dist"), project.snapshot("tree/core/dist"));

        Files.writeString(project.output("tree/core/stage/include/core.h"), "rewritten in place");
        Project.delete(project.output("tree/app/stage"));
        Project.delete(project.output("dist/lib"));
        Files.writeString(project.output("dist/stray"), "");
        assertThat(project.build()).containsEntry("core", "its stage was edited or removed");

        assertThat(List.of(project.snapshot("dist"), project.snapshot("tree/core/dist")))
                .isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles"})
    void objectsOfAFailedBuildDoNotSurviveARevertToOlderFiles(String generator) throws IOException {
        project.use(generator);
        printer("#include \"value.h\"", "target_sources(a PRIVATE other.c)");
        project.write("a/value.h", "#define VALUE 1")
                .write("a/other.c", "int other;")
                .build();

        project.replaceKeepingTime("a/value.h", "1", "2");
        project.write("a/other.c", "int missing(void); int other(void) { return missing(); }");
        assertThatThrownBy(project::build).hasMessageContaining("undefined reference");
        project.replaceKeepingTime("a/value.h", "2", "1");
        project.write("a/other.c", "int another;");

        assertThat(printed()).isEqualTo("1");
    }

    @Test
    void aSourceThatIsEditedAndPutBackDuringTheBuildIsBuiltAgain() throws IOException {
        printer("#include \"value.h\"", """
                add_custom_target(edit COMMAND sh -c "test -e ${CMAKE_SOURCE_DIR}/../edited || echo '#define VALUE 2' > ${CMAKE_SOURCE_DIR}/value.h" VERBATIM)
                add_dependencies(a edit)
                add_custom_target(undo ALL COMMAND sh -c "test -e ${CMAKE_SOURCE_DIR}/../edited || cp -p ${CMAKE_SOURCE_DIR}/saved ${CMAKE_SOURCE_DIR}/value.h"
                                  COMMAND sh -c "test -e ${CMAKE_SOURCE_DIR}/../edited || touch ${CMAKE_SOURCE_DIR}/../edited" VERBATIM)
                add_dependencies(undo a)
                """);
        project.write("a/value.h", "#define VALUE 1").write("a/saved", "#define VALUE 1");
        assertThat(printed()).isEqualTo("2");

        assertThat(printed()).isEqualTo("1");
        assertThat(project.build()).isEmpty();
    }

    @Test
    void aWrappedSuperbuildSeesAHiddenEditAndDropsARemovedFile() throws IOException {
        project.library("core", 1).manifest("[subprojects.old]\nsource = '.'\ninstall = false");
        project.cmake(".", "NONE", """
                include(ExternalProject)
                ExternalProject_Add(core SOURCE_DIR ${CMAKE_SOURCE_DIR}/core CMAKE_ARGS -DCMAKE_INSTALL_PREFIX=<INSTALL_DIR>/out)
                """);
        project.write("artifact-old.toml", "[components.run.'old/build/core-prefix/out']")
                .build();
        Long before = project.snapshot("dist").get("lib/libcore.so");

        project.replace("core/CMakeLists.txt", "install(FILES", "#");
        project.build();
        assertThat(project.output("dist/include")).doesNotExist();

        project.replaceKeepingTime("core/core.c", "return 1", "return 2");
        project.build();
        assertThat(project.snapshot("dist").get("lib/libcore.so")).isNotNull().isNotEqualTo(before);
    }

    @Test
    void damagedStateMeansARebuildAndNoError() throws IOException {
        libraryAndProgram();
        for (String file :
                List.of("state/hashes", "state/subprojects/core/stage", "tree/core/build/.superbuild/record")) {
            Files.writeString(project.output(file), "not what was written here");
        }

        assertThat(project.build()).containsOnlyKeys("core");
    }
}
