package dev.superbuild.scaffold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProjectChoiceTest extends InitTestBase {
    @Test
    void aProjectThatAnotherAddsBelongsToIt() throws IOException {
        lists("core", "core", """
                set(parts one two)
                macro(add_part name)
                  add_subdirectory(parts/${name})
                endmacro()
                foreach(part IN LISTS parts)
                  add_part(${part})
                endforeach()
                add_subdirectory(../common common)
                """);
        lists("core/parts/one", "one", "");
        lists("core/parts/two", "two", "find_package(base)");
        lists("common", "common", "");
        lists("base", "base", "");
        lists("user", "user", "find_package(one)");

        assertThat(proposal()).containsExactly("base ./base []", "core ./core [base]", "user ./user [core]");
        assertThat(manifest()).doesNotContain("Left out");
    }

    @Test
    void aRootProjectIsNamedByItsProjectCall() throws IOException {
        project.write("CMakeLists.txt", "set(NAME widget)\nPROJECT(${NAME})\nadd_subdirectory(lib)");
        lists("lib", "lib", "");
        lists("tools/pack", "pack", "find_package(widget)");

        assertThat(proposal()).containsExactly("pack ./tools/pack [widget]", "widget ./ []");
    }

    @Test
    void aRootProjectWithAnUnknowableNameIsNamedAfterThePom() throws IOException {
        lists(".", "$ENV{NAME}", "file(GLOB parts *)\nforeach(part ${parts})\nadd_subdirectory(${part})\nendforeach()");
        lists("part", "part", "");

        assertThat(proposal()).containsExactly("demo_sdk ./ []");
        assertThat(manifest()).contains("part: CMakeLists.txt may add it");
    }

    @Test
    void testsExamplesAndBundledProjectsAreLeftOutUnlessLookedFor() throws IOException {
        lists("app", "app", "find_package(ZLIB)\nfind_package(benchmark)");
        lists("app/third_party/zlib", "zlib", "");
        lists("app/contrib/viewer", "viewer", "");
        lists("app/packaging/legacy", "legacy", "");
        lists("app/tests/fake", "benchmark", "");
        lists("examples/demo", "demo", "add_subdirectory(../../app app)");
        lists("benchmark", "benchmark", "");
        lists("third-party/json", "json", "");

        assertThat(proposal())
                .containsExactly(
                        "app ./app [benchmark, zlib]",
                        "benchmark ./benchmark []",
                        "json ./third-party/json []",
                        "zlib ./app/third_party/zlib []");
        assertThat(manifest())
                .contains(
                        "#   app/contrib/viewer: ",
                        "#   app/packaging/legacy: ",
                        "#   app/tests/fake: ",
                        "#   examples/demo: ");
    }

    @Test
    void anExampleIsTakenIfThereIsNothingElse() throws IOException {
        lists("demo", "demo", "");

        assertThat(proposal()).containsExactly("demo ./demo []");
    }

    @Test
    void outputFoldersAreKnownByWhatTheyHold() throws IOException {
        lists("zstd/build/cmake", "zstd", "");
        project.write("out/CMakeCache.txt", "");
        for (String folder : List.of("out/probe", "target/copy", ".cache/copy", "x/_deps/fmt-src")) {
            lists(folder, "copy", "");
        }

        assertThat(proposal()).containsExactly("zstd ./zstd/build/cmake []");
    }

    @Test
    void aSuperbuildGivesWayToItsExternalProjects() throws IOException {
        project.write("CMakeLists.txt", """
                project(all NONE)
                include(ExternalProject)
                set(shared -DCMAKE_INSTALL_PREFIX=${CMAKE_BINARY_DIR}/stage -DFAST:BOOL=ON)
                ExternalProject_Add(a_ep SOURCE_DIR ${PROJECT_SOURCE_DIR}/a CMAKE_ARGS ${shared})
                ExternalProject_Add(b_ep SOURCE_DIR ${PROJECT_SOURCE_DIR}/b DEPENDS a_ep
                  CMAKE_ARGS -DDATA=${CMAKE_BINARY_DIR}/data BUILD_ALWAYS ON)
                ExternalProject_Add(fmt GIT_REPOSITORY https://example.com/fmt.git GIT_TAG 11.0.0)
                ExternalProject_Add(ffi URL https://example.com/ffi.tar.gz CONFIGURE_COMMAND ./configure)
                """);
        lists("a", "a", "");
        lists("b", "b", "find_package(fmt)");

        assertThat(proposal()).hasSize(3).contains("a ./a []", "b ./b [a, fmt]");
        assertThat(manifest())
                .contains(
                        "\"-DFAST=ON\"",
                        "also sets DATA",
                        "source = { git = \"https://example.com/fmt.git\", rev = \"11.0.0\" }")
                .doesNotContain("CMAKE_INSTALL_PREFIX");
        assertThat(project.console.warnings)
                .singleElement()
                .asString()
                .startsWith("CMakeLists.txt:8:1: external project ffi is left out");
    }

    @Test
    void namesAreMadeLegalAndDistinct() throws IOException {
        for (String folder : List.of("a/util", "b/Util", "a-util", "my lib (v2)", "v1.2")) {
            lists(folder, "p", "");
        }
        lists("lib/src", "\"!\"", "");
        lists("semi;colon", "p", "");

        assertThat(proposal())
                .containsExactly(
                        "a-util ./a-util []",
                        "a-util-2 ./a/util []",
                        "b-Util ./b/Util []",
                        "demo_sdk ./lib/src []",
                        "my-lib-v2 ./my lib (v2) []",
                        "v1.2 ./v1.2 []");
        assertThat(manifest()).contains("semi;colon: CMake cannot use its path");
    }

    @Test
    void linksAreFollowedOnlyToProjectsOutsideTheTree() throws IOException {
        lists("a", "a", "add_subdirectory(self)\ninclude(self/CMakeLists.txt)");
        lists("../elsewhere", "b", "");
        Files.createSymbolicLink(project.root.resolve("a/self"), Path.of("."));
        Files.createSymbolicLink(project.root.resolve("a/up"), Path.of(".."));
        Files.createSymbolicLink(project.root.resolve("loop"), Path.of("loop"));
        Files.createSymbolicLink(project.root.resolve("alias"), Path.of("a"));
        Files.createSymbolicLink(project.root.resolve("b"), Path.of("../elsewhere"));

        init(project);

        assertThat(project.plan().subprojects())
                .extracting(PlannedSubproject::name)
                .containsExactly("a", "b");
    }

    @Test
    void whatPassesALimitIsNamedAndTheRestIsProposed() throws IOException {
        lists("d/".repeat(SourceTree.MAX_DEPTH) + "deep", "deep", "");
        lists("large", "large", " ".repeat(SourceTree.MAX_SCRIPT_BYTES));
        lists(
                "busy",
                "busy",
                "set(x 1)\n" + "foreach(i 1 2 3)\n".repeat(40) + "set(x ${x}${x})\n" + "endforeach()\n".repeat(40));

        assertThat(proposal()).containsExactly("busy ./busy []");
        assertThat(String.join("\n", project.console.warnings))
                .contains(
                        "deep is more than 32 folders deep",
                        "large/CMakeLists.txt is larger",
                        "busy/CMakeLists.txt runs too many");
    }

    @Test
    void aTreeWithNoProjectIsAnErrorThatSaysWhatWasSeen() throws IOException {
        project.write("part/CMakeLists.txt", "add_library(part part.c)");

        assertThatThrownBy(() -> init(project))
                .isInstanceOf(SuperbuildException.class)
                .hasMessageContaining("part is left out: its CMakeLists.txt has no project() call");
        assertThat(project.root.resolve("superbuild.toml")).doesNotExist();
    }
}
