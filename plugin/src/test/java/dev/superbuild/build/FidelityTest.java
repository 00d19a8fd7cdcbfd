package dev.superbuild.build;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.files.FileStat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the plugin adds to a build does not change what the project does. */
class FidelityTest {
    private static final String A_WITH_CORE =
            "[subprojects.core]\nsource = 'core'\n[subprojects.a]\nsource = 'a'\nruntime_deps = ['core']\n";

    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp.resolve("my project")).manifest("[subprojects.a]\nsource = 'a'\n");
    }

    private String result(String languages, String body) throws IOException {
        project.cmake(
                        "a",
                        languages,
                        body
                                + "\nfile(WRITE ${CMAKE_BINARY_DIR}/result \"${RESULT}\")\ninstall(FILES ${CMAKE_BINARY_DIR}/result DESTINATION share)")
                .build();
        return project.read("dist/share/result");
    }

    @Test
    void checksSeeDependenciesWhateverKindOfTargetTheyMake() throws IOException {
        project.library("core", 1).manifest(A_WITH_CORE);

        assertThat(result("C", """
            include(CheckCSourceCompiles)
            include(CheckLibraryExists)
            check_library_exists(core core "" LINKS)
            set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
            check_c_source_compiles("#include <core.h>\\nint f(void) { return core(); }" COMPILES)
            get_directory_property(options COMPILE_OPTIONS)
            set(RESULT "${LINKS} ${COMPILES} [${options}]")
            """)).isEqualTo("1 1 []");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "preset = 'p'",
                "cmake_args = ['-C', '${root}/cache.cmake']",
                "cmake_args = ['-DCMAKE_PROJECT_INCLUDE=${root}/own.cmake']",
                "cmake_args = ['--toolchain', '${root}/toolchain.cmake']",
                "cmake_args = ['--toolchain', '${root}/cache.cmake']",
                "preset = 'before'",
                "cmake_args = ['-DCMAKE_PROJECT_a_INCLUDE=${root}/own.cmake']"
            })
    void theUsersOwnProjectIncludeRunsToo(String setting) throws IOException {
        project.write("own.cmake", "set(RESULT included)")
                .write(
                        "cache.cmake",
                        "set(CMAKE_PROJECT_INCLUDE \"${CMAKE_CURRENT_LIST_DIR}/own.cmake\" CACHE FILEPATH \"\")")
                .write("toolchain.cmake", "set(CMAKE_PROJECT_INCLUDE \"${CMAKE_CURRENT_LIST_DIR}/own.cmake\")")
                .write("a/CMakePresets.json", """
                    {"version": 4, "configurePresets": [{"name": "p", "cacheVariables": {"CMAKE_PROJECT_INCLUDE": "${sourceDir}/../own.cmake"}},
                      {"name": "before", "cacheVariables": {"CMAKE_PROJECT_INCLUDE_BEFORE": "${sourceDir}/../own.cmake"}}]}""")
                .manifest("[subprojects.a]\nsource = 'a'\n" + setting);

        assertThat(result("NONE", "")).isEqualTo("included");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles", "Ninja Multi-Config"})
    void onlyShippedCodeLosesTheRealNameOfItsSource(String generator) throws IOException {
        project.use(generator);
        for (String name : List.of("helper", "inner")) {
            project.write("a/" + name + ".c", "const char *" + name + "(void) { return __FILE__; }");
        }
        project.write("a/test.c", """
                #include <stdio.h>
                const char *helper(void);
                int main(void) { return !fopen(__FILE__, "r") || !fopen(helper(), "r"); }
                """).write("a/app.c", """
                #include <stdio.h>
                const char *inner(void);
                int main(void) { printf("%s %s", __FILE__, inner()); return 0; }
                """).cmake("a", "C", """
                add_library(inner STATIC inner.c)
                add_library(helper STATIC helper.c)
                foreach(name app copied coded)
                  add_executable(${name} app.c)
                  target_link_libraries(${name} inner)
                endforeach()
                install(TARGETS app)
                add_custom_command(TARGET copied POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:copied> ${CMAKE_BINARY_DIR}/out/copied)
                install(DIRECTORY ${CMAKE_BINARY_DIR}/out/ DESTINATION bin USE_SOURCE_PERMISSIONS)
                install(CODE "file(COPY \\"$<TARGET_FILE:coded>\\" DESTINATION \\"\\${CMAKE_INSTALL_PREFIX}/bin\\")")
                add_executable(check test.c)
                target_link_libraries(check helper inner)
                add_custom_command(OUTPUT generated COMMAND check COMMAND touch generated DEPENDS check)
                add_custom_target(generate ALL DEPENDS generated)
                install(FILES ${CMAKE_BINARY_DIR}/generated DESTINATION share)
                enable_testing()
                add_test(NAME t COMMAND check)
                """);

        assertThat(project.test()).singleElement().matches(result -> !result.failed());
        for (String program : List.of("app", "copied", "coded")) {
            assertThat(project.execute("bin/" + program)).as(program).isEqualTo("./a/app.c ./a/inner.c");
        }
    }

    @Test
    void anOlderSdkOnTheLibraryPathIsNotLoadedButItsOtherLibrariesAre() throws IOException {
        Project old = new Project(temp.resolve("old"))
                .library("core", 1)
                .library("own", 1)
                .library("extra", 5);
        old.manifest(Stream.of("core", "own", "extra")
                        .map(name -> "[subprojects.%1$s]\nsource = '%1$s'\n".formatted(name))
                        .collect(joining()))
                .build();
        project.environment.put("LD_LIBRARY_PATH", old.output("dist/lib").toString());
        project.library("core", 2)
                .manifest(A_WITH_CORE)
                .write("a/own.c", "int own(void) { return 3; }")
                .write("a/main.c", """
            #include <dlfcn.h>
            #include <stdio.h>
            int core(void), own(void);
            int main(void) { printf("%d%d%d", core(), own(), dlopen("libextra.so", RTLD_NOW) != 0); return 0; }
            """)
                .cmake("a", "C", """
            add_library(own SHARED own.c)
            add_executable(print main.c)
            target_link_libraries(print own core dl)
            add_custom_command(TARGET print POST_BUILD COMMAND print > printed)
            install(FILES ${CMAKE_BINARY_DIR}/printed DESTINATION share)
            enable_testing()
            add_test(NAME t COMMAND print)
            """);

        assertThat(project.test())
                .singleElement()
                .extracting(result -> result.output().strip())
                .isEqualTo("231");
        assertThat(project.read("dist/share/printed")).isEqualTo("231");
    }

    @Test
    void fortranSeesTheModulesOfADependency() throws IOException {
        Needs.program("gfortran");
        project.manifest(A_WITH_CORE)
                .write("core/core.f90", "module core\ninteger, parameter :: k = 7\nend module\n")
                .cmake("core", "Fortran", """
            add_library(core STATIC core.f90)
            install(FILES ${CMAKE_BINARY_DIR}/core.mod DESTINATION include)
            """)
                .write("a/a.f90", "program a\nuse core\nprint '(i0)', k\nend program\n")
                .cmake("a", "Fortran", "add_executable(a a.f90)\ninstall(TARGETS a)")
                .build();

        assertThat(project.execute("bin/a")).isEqualTo("7");
    }

    /** Root may write to any file, so the install script runs without that power. */
    @Test
    void aReadOnlyProgramIsInstalledWithoutRoot() throws IOException {
        project.library("core", 4).program("a", "core").manifest(A_WITH_CORE);
        project.replace(
                "a/CMakeLists.txt", "install(TARGETS a)", "install(TARGETS a PERMISSIONS OWNER_READ OWNER_EXECUTE)");
        if (System.getProperty("user.name").equals("root")) {
            project.write(
                    "bin/cmake",
                    "#!/bin/sh\nexec %s --bounding-set=-dac_override %s \"$@\"\n"
                            .formatted(Needs.program("setpriv"), Needs.program("cmake")));
            project.root.resolve("bin/cmake").toFile().setExecutable(true);
            project.environment.merge("PATH", project.root + "/bin", (rest, first) -> first + ":" + rest);
        }
        project.build();

        assertThat(project.execute("bin/a")).isEqualTo("4");
        assertThat(FileStat.of(project.output("dist/bin/a")).permissions()).isEqualTo(0500);
    }

    @Test
    void theBuildToolsOwnComplaintIsShownAmongItsWarnings() throws IOException {
        project.use("Ninja");
        project.cmake("a", "NONE", """
            foreach(n RANGE 20)
              add_custom_target(t${n} ALL ${CMAKE_COMMAND} -E touch t${n} BYPRODUCTS t${n})
            endforeach()
            """);

        assertThatThrownBy(project::build).hasMessageContaining("multiple rules generate");
    }

    @Test
    void anEntryForTheUsersPackageRegistryIsDropped() throws IOException {
        project.environment.put("HOME", temp.toString());

        assertThat(result("NONE", "install(FILES CMakeLists.txt DESTINATION $ENV{HOME}/.cmake/packages/a)"))
                .isEmpty();
        assertThat(temp.resolve(".cmake")).doesNotExist();
    }

    @Test
    void headersMayBeInstalledFromTheWholeBuildFolder() throws IOException {
        project.cmake("a", "NONE", """
        file(WRITE ${CMAKE_BINARY_DIR}/made.h "")
        install(DIRECTORY ${CMAKE_BINARY_DIR}/ DESTINATION include FILES_MATCHING PATTERN *.h)
        """).build();

        assertThat(project.snapshot("dist").keySet())
                .contains("include/made.h")
                .noneMatch(path -> path.contains(".superbuild"));
    }

    @Test
    void writingToTheErrorStreamByItsNameLosesNoOutput() throws IOException {
        project.use("Unix Makefiles");
        project.cmake("a", "NONE", "add_custom_target(t ALL COMMAND echo first COMMAND echo second > /dev/stderr)")
                .build();

        assertThat(project.read("logs/a/build.log")).containsSubsequence("$ (cd", "first", "second");
    }
}
