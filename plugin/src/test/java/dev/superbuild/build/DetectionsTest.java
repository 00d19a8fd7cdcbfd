package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.cmake.CMakeCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A shared detection is compared with CMake's own, which a project gets by a command before its project() call. */
class DetectionsTest {
    @TempDir
    Path temp;

    private Project project(String folder, String start) throws IOException {
        Project project = new Project(temp.resolve(folder)).manifest("""
                [subprojects.a]
                source = "a"
                [subprojects.b]
                source = "a"
                cmake_args = ["-DOWN=1"]
                [subprojects.other]
                source = "a"
                cmake_args = ["-DCMAKE_C_COMPILER=clang-14", "-DCMAKE_CXX_FLAGS=-O1"]
                """);
        Needs.program("clang-14");
        return project.write("a/a.c", "int a(void) { return 1; }")
                .write("a/b.cpp", "int b() { return 2; }")
                .write("a/CMakeLists.txt", """
                cmake_minimum_required(VERSION 3.24)
                %s
                project(a VERSION 1.2 LANGUAGES C CXX)
                enable_language(ASM)
                include(CheckIncludeFile)
                check_include_file(stdio.h HAS_STDIO)
                find_package(Threads REQUIRED)
                add_library(shared SHARED a.c b.cpp)
                add_library(static STATIC a.c b.cpp)
                set_property(TARGET static PROPERTY INTERPROCEDURAL_OPTIMIZATION ON)
                target_compile_features(shared PRIVATE cxx_std_20)
                install(TARGETS shared)
                """.formatted(start));
    }

    @ParameterizedTest
    @CsvSource({"Ninja, cc, ", "Unix Makefiles, gcc -pipe, ", "Ninja, cc, cmake4.tools"})
    void buildFilesCacheAndStageAreThoseOfCMakesOwnDetection(String generator, String compiler, String tools)
            throws IOException {
        Project shared = project("shared", "");
        Project own = project("itself", "list(APPEND unrelated 1)");
        for (Project project : List.of(shared, own)) {
            project.use(generator);
            project.environment.put("CC", compiler);
            if (tools != null) {
                project.environment.merge("PATH", Needs.folder(tools).toString(), (rest, first) -> first + ":" + rest);
            }
            project.build();
        }

        assertThat(shared.console.infos)
                .filteredOn(line -> line.endsWith("] detect"))
                .hasSize(2);
        assertThat(shared.read("logs/b/configure.log")).doesNotContain("The C compiler identification");
        assertThat(own.read("logs/b/configure.log")).contains("The C compiler identification");
        for (String name : List.of("a", "b", "other")) {
            assertThat(shared.snapshot("tree/" + name + "/stage")).isEqualTo(own.snapshot("tree/" + name + "/stage"));
            for (String file : generator.equals("Ninja")
                    ? List.of("CMakeCache.txt", "build.ninja", "CMakeFiles/rules.ninja")
                    : List.of("CMakeCache.txt", "CMakeFiles/shared.dir/flags.make", "CMakeFiles/static.dir/link.txt")) {
                assertThat(lines(shared, name, file))
                        .as("%s of %s", file, name)
                        .containsExactlyElementsOf(lines(own, name, file));
            }
        }
    }

    /** Without help texts, and without the names of PDB files, which no rule uses here and any second configure changes too. */
    private static List<String> lines(Project project, String name, String file) throws IOException {
        return project.read("tree/" + name + "/build/" + file)
                .replace(project.root.toString(), "ROOT")
                .lines()
                .filter(line -> !line.isEmpty() && !line.startsWith("//") && !line.contains("_PDB = "))
                .toList();
    }

    @Test
    void aToolThatADependencyBringsIsStillFound() throws IOException {
        Project project = new Project(temp)
                .library("a", 1)
                .library("b", 1)
                .write("tools/cc", "#!/bin/sh\nexec gcc \"$@\"\n")
                .cmake("tools", "NONE", "install(PROGRAMS cc DESTINATION bin)")
                .manifest(
                        "[subprojects.tools]\nsource = 'tools'\n[subprojects.a]\nsource = 'a'\n[subprojects.b]\nsource = 'b'\nbuild_deps = ['tools']");

        project.build();

        assertThat(CMakeCache.of(project.output("tree/b/build")).value("CMAKE_C_COMPILER"))
                .endsWith("deps/tools/bin/cc");
        assertThat(CMakeCache.of(project.output("tree/a/build")).value("CMAKE_C_COMPILER"))
                .doesNotContain("deps");
    }
}
