package dev.superbuild.goals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackageGoalTest {
    @TempDir
    Path temp;

    @Test
    void aStageThatNoDescriptorNamesIsPointedOutUnlessItIsOnlyATool() throws IOException {
        Project project = new Project(temp)
                .write("artifact-a.toml", "[components.run.'a/stage']")
                .manifest(
                        "[subprojects.a]\nsource = 'a'\nbuild_deps = ['tool']\n[subprojects.tool]\nsource = 'tool'\n[subprojects.added]\nsource = 'added'");
        for (String name : List.of("a", "tool", "added")) {
            project.cmake(name, "NONE", "install(FILES CMakeLists.txt DESTINATION " + name + ")");
        }

        project.pack();

        assertThat(project.console.warnings)
                .singleElement()
                .asString()
                .contains("superbuild.toml:6:", "what \"added\" staged is in no archive");
    }

    @Test
    void anSdkWithoutAFileIsPointedOut() throws IOException {
        Project project = new Project(temp).cmake(".", "NONE", "");

        project.pack();

        assertThat(project.console.warnings).singleElement().asString().startsWith("Every archive is empty.");
    }
}
