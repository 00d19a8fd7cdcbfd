package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes that reach the stage only through files that nobody declared. */
class GeneratedFilesTest {

    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp).manifest("[subprojects.a]\nsource = 'a'\n");
    }

    private void printer(String prelude, String cmake) throws IOException {
        project.write(
                "a/main.c", "#include <stdio.h>\n%s\nint main(void) { printf(\"%%d\", VALUE); }\n".formatted(prelude));
        project.cmake(
                "a",
                "C",
                "add_executable(a main.c)\ntarget_include_directories(a PRIVATE ${CMAKE_BINARY_DIR})\ninstall(TARGETS a)\n"
                        + cmake);
    }

    private String printed() throws IOException {
        project.build();
        return project.execute("bin/a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles"})
    void anUndeclaredHeaderALinkerScriptAndIncludedBytesReachTheirReaders(String generator) throws IOException {
        project.use(generator);
        printer("""
                #include "made.h"
                __asm__(".data; blob: .incbin \\"made.bin\\"; .text");
                extern char blob[], symbol[];
                #define VALUE (int) (HEADER + blob[0] - '0' + (long) symbol)""", """
                add_custom_target(header COMMAND ${CMAKE_COMMAND} -E copy_if_different ${CMAKE_SOURCE_DIR}/h.txt made.h)
                foreach(kind bin ld)
                  add_custom_command(OUTPUT made.${kind} COMMAND cp ${CMAKE_SOURCE_DIR}/${kind}.txt made.${kind} DEPENDS ${kind}.txt)
                endforeach()
                add_custom_target(others DEPENDS made.bin made.ld)
                add_dependencies(a header others)
                target_compile_options(a PRIVATE -fno-pie)
                target_link_options(a PRIVATE -no-pie ${CMAKE_BINARY_DIR}/made.ld)
                """);
        project.write("a/h.txt", "#define HEADER 100").write("a/bin.txt", "1").write("a/ld.txt", "symbol = 10;");
        assertThat(printed()).isEqualTo("111");

        project.replace("a/h.txt", "1", "2");
        assertThat(printed()).isEqualTo("211");
        project.replace("a/ld.txt", "1", "2");
        assertThat(printed()).isEqualTo("221");
        project.replace("a/bin.txt", "1", "2");
        assertThat(printed()).isEqualTo("222");
    }

    @Test
    void aGeneratorThatWritesTheSameAgainRecompilesNothing() throws IOException {
        project.use("Ninja");
        printer("#include \"made.h\"", """
                add_custom_command(OUTPUT made.h COMMAND sh ${CMAKE_SOURCE_DIR}/make.sh > made.h)
                target_sources(a PRIVATE made.h)
                """);
        project.write("a/make.sh", "echo '#define VALUE 1'").build();

        project.write("a/make.sh", "echo '#define VALUE 1' # as before").build();

        assertThat(project.read("logs/a/build.log"))
                .contains("Generating made.h")
                .doesNotContain("Building");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "add_custom_target(copy ALL COMMAND COPY)",
                "add_custom_command(OUTPUT out COMMAND COPY)\nadd_custom_target(copy ALL DEPENDS out)",
                "add_library(l l.c)\nadd_custom_command(TARGET l POST_BUILD COMMAND COPY)"
            })
    void aDeletedFileLeavesAFolderThatACommandCopies(String command) throws IOException {
        project.write("a/data/keep", "").write("a/data/sub/drop", "").write("a/l.c", "int l;");
        project.cmake(
                        "a",
                        "C",
                        command.replace("COPY", "${CMAKE_COMMAND} -E copy_directory ${CMAKE_SOURCE_DIR}/data out")
                                + "\ninstall(DIRECTORY ${CMAKE_BINARY_DIR}/out DESTINATION .)")
                .build();

        Project.delete(project.root.resolve("a/data/sub"));
        project.build();

        assertThat(project.snapshot("dist")).containsOnlyKeys("out", "out/keep");
    }

    @Test
    void aStaticLibraryThatIsLinkedByBareNameIsLinkedAgain() throws IOException {
        project.library("core", 1).replace("core/CMakeLists.txt", "SHARED", "STATIC");
        printer("#include <core.h>\n#define VALUE core()", "target_link_libraries(a core)");
        project.manifest("[subprojects.core]\nsource = 'core'\n[subprojects.a]\nsource = 'a'\nbuild_deps = ['core']")
                .build();

        project.replace("core/core.c", "1", "2");

        assertThat(printed()).isEqualTo("2");
    }

    @Test
    void aLibraryThatConfigureCopiesFollowsItsCode() throws IOException {
        project.library("core", 1).cmake("a", "C", """
                find_library(CORE core)
                file(COPY ${CORE} DESTINATION .)
                install(FILES ${CMAKE_BINARY_DIR}/libcore.so DESTINATION bundle)
                """);
        project.manifest("[subprojects.core]\nsource = 'core'\n[subprojects.a]\nsource = 'a'\nruntime_deps = ['core']")
                .build();
        Long before = project.snapshot("dist").get("bundle/libcore.so");

        project.replace("core/core.c", "1", "2");
        project.build();

        assertThat(project.snapshot("dist").get("bundle/libcore.so")).isNotEqualTo(before);
    }

    @Test
    void fetchContentTakesAReplacedLocalArchive() throws IOException {
        project.cmake("a", "NONE", """
                include(FetchContent)
                FetchContent_Declare(x URL ${CMAKE_SOURCE_DIR}/x.tar)
                FetchContent_MakeAvailable(x)
                install(FILES ${x_SOURCE_DIR}/value DESTINATION .)
                """);
        for (String value : List.of("1", "2")) {
            project.write("value", value);
            Project.exec(temp, "cmake", "-E", "tar", "cf", "a/x.tar", "value");

            project.build();

            assertThat(project.read("dist/value")).isEqualTo(value);
        }
    }

    @Test
    void aCommandSeesWhatALinkLeadsToWhatAnotherDeclaresAndNewTags() throws IOException {
        project.write("outside", "1")
                .write("a/shared.txt", "1")
                .write("a/make.sh", "cat link sh*.txt; git describe --tags");
        Files.createSymbolicLink(temp.resolve("a/link"), Path.of("../outside"));
        project.write("a/run.sh", "cd $(dirname $0); sh ma*.sh # git").cmake("a", "NONE", """
                add_custom_command(OUTPUT declared COMMAND touch declared DEPENDS shared.txt)
                add_custom_command(OUTPUT out COMMAND sh ${CMAKE_SOURCE_DIR}/run.sh > out)
                add_custom_target(generate ALL DEPENDS declared out)
                install(FILES ${CMAKE_BINARY_DIR}/out DESTINATION .)
                """);
        Project.exec(
                temp,
                "sh",
                "-c",
                "git init -q && git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m x && git tag one");
        project.build();

        project.write("outside", "2").build();
        assertThat(project.read("dist/out")).isEqualTo("21one\n");
        project.write("a/shared.txt", "2").build();
        assertThat(project.read("dist/out")).isEqualTo("22one\n");
        Project.exec(temp, "sh", "-c", "git tag -d one && git tag two");
        project.build();
        assertThat(project.read("dist/out")).isEqualTo("22two\n");
    }
}
