package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrerequisitesTest {
    @TempDir
    Path temp;

    private Project project;
    private Path bin;

    @BeforeEach
    void createProjectWhoseFirstSubprojectNeedsNoCompiler() throws IOException {
        project = new Project(temp.resolve("project"))
                .cmake("first", "NONE", "")
                .library("a", 1)
                .library("b", 1)
                .manifest(
                        "[subprojects.first]\nsource = 'first'\n[subprojects.a]\nsource = 'a'\nbuild_deps = ['first']\n[subprojects.b]\nsource = 'b'");
        bin = Files.createDirectory(temp.resolve("bin"));
    }

    private void assertOneErrorAndNoWork(String start) {
        assertThatThrownBy(project::build)
                .hasMessageContaining(start)
                .satisfies(failure -> assertThat(failure.getMessage()).hasLineCount(2));
        assertThat(project.output("tree")).doesNotExist();
    }

    @Test
    void noCMake() {
        project.environment.put("PATH", bin.toString());

        assertOneErrorAndNoWork("cmake is not on PATH.");
    }

    @Test
    void anOldCMake() throws IOException {
        assertThat(Files.writeString(bin.resolve("cmake"), "#!/bin/sh\necho cmake version 3.22.1\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        project.environment.merge("PATH", bin.toString(), (rest, first) -> first + ":" + rest);

        assertOneErrorAndNoWork("is CMake 3.22, but 3.24 or later is needed.");
    }

    @Test
    void noCompiler() throws IOException {
        Files.createSymbolicLink(bin.resolve("cmake"), Needs.program("cmake"));
        project.environment.put("PATH", bin.toString());

        assertOneErrorAndNoWork("\"a\" needs a C compiler, but none is on PATH.");
    }

    @Test
    void aCompilerThatIsNamedAndAbsent() {
        project.environment.put("CC", "/nowhere/cc -O1");

        assertOneErrorAndNoWork("/nowhere/cc -O1 was not found.");
    }
}
