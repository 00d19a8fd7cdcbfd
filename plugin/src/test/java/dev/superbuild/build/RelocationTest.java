package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.artifact.PackedArchive;
import dev.superbuild.elf.ElfSections;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What staging repairs, so that the SDK works wherever it lies. */
class RelocationTest {
    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp.resolve("project"));
    }

    private Path install(String template, String destination) throws IOException {
        project.write("template", template)
                .cmake(".", "NONE", """
                configure_file(template %s @ONLY)
                install(PROGRAMS ${CMAKE_BINARY_DIR}/%1$s DESTINATION ${CMAKE_INSTALL_PREFIX}/%s)
                """.formatted(PathNames.fileName(destination), PathNames.parent(destination)))
                .build();
        return Files.move(project.output("dist"), temp.toRealPath().resolve("moved sdk"));
    }

    @Test
    void aPkgConfigFileIsRelativeToItself() throws IOException {
        Path sdk = install(
                "prefix=@CMAKE_INSTALL_PREFIX@\nCflags: -I@CMAKE_INSTALL_PREFIX@/include\n", "share/pkgconfig/z.pc");

        assertThat(sdk.resolve("share/pkgconfig/z.pc"))
                .hasContent("prefix=${pcfiledir}/../..\nCflags: -I${pcfiledir}/../../include\n");
    }

    @Test
    void aCMakePackageFindsItsRootAlsoInsideAFunction() throws IOException {
        Path sdk = install(
                "function(root)\n  message(\"@CMAKE_INSTALL_PREFIX@/lib\")\nendfunction()\n", "lib/cmake/z.cmake");
        Files.writeString(temp.resolve("use.cmake"), "include(\"" + sdk + "/lib/cmake/z.cmake\")\nroot()");

        assertThat(Path.of(Project.exec(temp, "cmake", "-P", "use.cmake")).normalize())
                .isEqualTo(sdk.resolve("lib"));
    }

    @Test
    void aConfigScriptFindsItsRootInAnyKindOfQuotes() throws IOException {
        Path sdk = install(
                "#! /bin/sh\na=@CMAKE_INSTALL_PREFIX@\necho \"$a|@CMAKE_INSTALL_PREFIX@/b|\"'@CMAKE_INSTALL_PREFIX@/c'\n",
                "bin/z-config");

        assertThat(Project.exec(temp, sdk + "/bin/z-config")).isEqualTo(sdk + "|" + sdk + "/b|" + sdk + "/c");
    }

    @Test
    void anAbsoluteLinkIntoTheStageBecomesRelative() throws IOException {
        project.cmake(".", "NONE", """
                file(CREATE_LINK ${CMAKE_INSTALL_PREFIX}/share/CMakeLists.txt ${CMAKE_BINARY_DIR}/link SYMBOLIC)
                install(FILES CMakeLists.txt DESTINATION share)
                install(FILES ${CMAKE_BINARY_DIR}/link DESTINATION bin)
                """).build();

        assertThat(Files.readSymbolicLink(project.output("dist/bin/link"))).hasToString("../share/CMakeLists.txt");
    }

    private static Project withSplitDebug(Path root) throws IOException {
        return new Project(root).library("core", 5).program("app", "core").manifest("""
                [build]
                split_debug = true
                [subprojects.core]
                source = "core"
                [subprojects.app]
                source = "app"
                runtime_deps = ["core"]
                """);
    }

    @Test
    void gdbFindsTheDebugDataOfAStrippedBinary() throws IOException {
        Path gdb = Needs.program("gdb");
        project = withSplitDebug(project.root);

        assertThat(project.pack())
                .filteredOn(archive -> archive.name().component().equals("dbg"))
                .singleElement()
                .extracting(PackedArchive::files)
                .isEqualTo(2);

        assertThat(ElfSections.hasSymbolTable(project.output("dist/bin/app"))).isFalse();
        assertThat(project.execute("bin/app")).isEqualTo("5");
        assertThat(Project.exec(
                        project.root,
                        gdb.toString(),
                        "-batch",
                        "-nx",
                        "-iex",
                        "set debuginfod enabled off",
                        "-iex",
                        "set debug-file-directory " + project.output("dist"),
                        "-ex",
                        "list main",
                        project.output("dist/bin/app").toString()))
                .contains("printf(\"%d\", core())");
    }

    @Test
    void twoCheckoutsGiveTheSameArchivesDebugDataIncluded() throws IOException {
        Project first = withSplitDebug(project.root);
        Project second = withSplitDebug(temp.resolve("a much longer/päth"));

        first.pack();
        second.pack();

        assertThat(second.snapshot("artifacts")).isNotEmpty().isEqualTo(first.snapshot("artifacts"));
    }

    @Test
    void aCMakePackageFindsItsRootInABracketArgument() throws IOException {
        Path sdk = install(
                "set(a \"[[\") # [[\nset(b [=[\n@CMAKE_INSTALL_PREFIX@/${x}\"]=])\nmessage(\"${a}${b}\")\n",
                "lib/z.cmake");

        assertThat(Project.exec(temp, "cmake", "-P", sdk + "/lib/z.cmake")).isEqualTo("[[" + sdk + "/lib/../${x}\"");
    }
}
