package dev.superbuild.scaffold;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Project;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class InitPropertyTest {
    private static final List<String> NAMES = List.of(
            "a",
            "A",
            "b",
            "lib.b",
            "c_d",
            "src",
            "tests",
            "third_party",
            "stage",
            "it's \"x\"",
            "${x}",
            "$${y",
            "#]",
            "caf\u00e9",
            "\u65e5\u672c",
            "line\nbreak",
            "del\u007f",
            "back\\slash",
            "-",
            "n".repeat(120));

    private static final List<String> COMMANDS = List.of(
            "project(%s)",
            "find_package(%s)",
            "find_package(%s REQUIRED)",
            "find_library(X %s)",
            "add_subdirectory(%s)",
            "add_subdirectory(../%s)",
            "install(EXPORT %sConfig)",
            "add_library(%s)",
            "option(%1$s \"\" ON)\nif(%1$s)\nadd_subdirectory(absent)",
            "endif()",
            "foreach(x %s)",
            "function(%s)",
            "ExternalProject_Add(%1$s SOURCE_DIR %1$s DEPENDS a b CMAKE_ARGS [[-DX=%1$s]])",
            "ExternalProject_Add([[%1$s]] GIT_REPOSITORY https://example.com/x GIT_TAG v1 DEPENDS a)",
            "file(WRITE %s x)",
            "#[[ %s",
            ")");

    @Property(seed = "1", tries = 150)
    void whateverInitWritesCanBePlanned(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Path temp = Files.createTempDirectory("init");
        try {
            Project project = new Project(temp).cmake("plain", "NONE", "find_package(a)");
            for (int projects = random.nextInt(10); projects > 0; projects--) {
                String folder = Stream.generate(() -> pick(NAMES, random))
                        .limit(random.nextInt(3))
                        .collect(joining("/"));
                String body = Stream.generate(() -> pick(COMMANDS, random).formatted(pick(NAMES, random)))
                        .limit(random.nextInt(8))
                        .collect(joining("\n"));
                Path lists = Files.createDirectories(PathNames.resolve(project.root, folder))
                        .resolve("CMakeLists.txt");
                Files.writeString(lists, "project(" + pick(NAMES, random) + ")\n" + body);
            }

            InitTestBase.init(project);

            Plan plan = project.plan();
            assertThat(plan.subprojects()).isNotEmpty();
            assertThat(plan.artifacts())
                    .singleElement()
                    .satisfies(artifact ->
                            assertThat(artifact.descriptor().folders()).hasSameSizeAs(plan.subprojects()));
        } finally {
            Project.delete(temp);
        }
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
