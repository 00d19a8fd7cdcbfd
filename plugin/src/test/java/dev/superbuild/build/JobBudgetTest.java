package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.testing.TestResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Slow commands write down when they start and end, which shows how many ran at once. */
class JobBudgetTest {
    @TempDir
    Path temp;

    private Project project;
    private Path events;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp.resolve("project"));
        events = temp.resolve("events");
        project.write("job.sh", "echo \"+ $1\" >> %1$s; sleep 0.15; echo \"- $1\" >> %1$s".formatted(events));
    }

    private String slowTargets(String name, int count) {
        return """
                execute_process(COMMAND sh %1$s/job.sh configure)
                foreach(i RANGE 1 %3$d)
                  add_custom_target(t${i} ALL COMMAND sh %1$s/job.sh %2$s)
                endforeach()
                """.formatted(project.root, name, count);
    }

    private void subprojects(Map<String, Integer> targets) throws IOException {
        StringBuilder manifest = new StringBuilder();
        for (String name : new TreeSet<>(targets.keySet())) {
            manifest.append("[subprojects.%1$s]\nsource = '%1$s'\n".formatted(name));
            project.cmake(name, "NONE", slowTargets(name, targets.get(name)));
        }
        project.manifest(manifest.toString());
    }

    private void use(String generator, boolean jobserverTools) throws IOException {
        project.environment.put("CMAKE_GENERATOR", generator);
        if (jobserverTools) {
            project.useJobserverTools(true);
        } else {
            Needs.program(generator.equals("Ninja") ? "ninja" : "make");
        }
    }

    private int mostAtOnce(String nameSuffix) throws IOException {
        return mostAtOnce(events, nameSuffix);
    }

    static int mostAtOnce(Path events, String nameSuffix) throws IOException {
        int running = 0;
        int most = 0;
        for (String event : Files.readAllLines(events)) {
            running += !event.endsWith(nameSuffix) ? 0 : event.startsWith("+") ? 1 : -1;
            most = Math.max(most, running);
        }
        return most;
    }

    @ParameterizedTest
    @CsvSource({"Ninja, false", "Ninja, true", "Unix Makefiles, false", "Unix Makefiles, true"})
    void theBudgetIsReachedAndNeverPassed(String generator, boolean jobserverTools) throws IOException {
        use(generator, jobserverTools);
        subprojects(Map.of("a", 8, "b", 8, "c", 8, "d", 8));

        project.build();

        assertThat(Files.readAllLines(events)).hasSize(2 * 4 * 9);
        assertThat(mostAtOnce("")).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"Ninja, false", "Ninja, true", "Unix Makefiles, false", "Unix Makefiles, true"})
    void aLongBuildTakesOverTheJobsThatOthersLeave(String generator, boolean jobserverTools) throws IOException {
        use(generator, jobserverTools);
        subprojects(Map.of("big", 24, "small", 2, "tiny", 1));
        project.jobs = 3;

        project.build();

        assertThat(mostAtOnce("big")).isEqualTo(3);
        assertThat(mostAtOnce("")).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"Ninja, false", "Ninja, true", "Unix Makefiles, false"})
    void aSubprojectsOwnCapIsLower(String generator, boolean jobserverTools) throws IOException {
        use(generator, jobserverTools);
        subprojects(Map.of("heavy", 6));
        project.replace("superbuild.toml", "source", "jobs = 2\nsource");
        project.jobs = 4;

        project.build();

        assertThat(mostAtOnce("heavy")).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"Ninja, false", "Ninja, true", "Unix Makefiles, false"})
    void theNestedBuildsOfAWrappedSuperbuildShareTheBudget(String generator, boolean jobserverTools)
            throws IOException {
        use(generator, jobserverTools);
        project.cmake("x", "NONE", slowTargets("x", 9))
                .cmake("y", "NONE", slowTargets("y", 9))
                .cmake("old", "NONE", """
                include(ExternalProject)
                foreach(name x y)
                  ExternalProject_Add(${name} SOURCE_DIR ${CMAKE_SOURCE_DIR}/../${name} INSTALL_COMMAND "")
                endforeach()
                """);
        project.manifest("[subprojects.old]\nsource = 'old'\ninstall = false").jobs = 3;

        project.build();

        assertThat(mostAtOnce("")).isEqualTo(3);
    }

    @Test
    void makeAndAGatedNinjaShareOneBudget() throws IOException {
        use("Ninja", false);
        Needs.program("make");
        subprojects(Map.of("a", 8, "b", 8, "c", 8));
        project.replace("superbuild.toml", "source = 'a'", "source = 'a'\ncmake_args = ['-GUnix Makefiles']");
        project.jobs = 3;

        project.build();

        assertThat(mostAtOnce("")).isEqualTo(3);
    }

    @Test
    void theLongestRecordedChainStartsFirst() throws IOException {
        subprojects(Map.of("a", 1, "z", 12));
        project.jobs = 1;
        project.build();
        Files.delete(events);

        project.environment.put("CFLAGS", "-O1");
        project.build();

        assertThat(Files.readAllLines(events))
                .filteredOn(event -> !event.contains("configure"))
                .startsWith("+ z");
    }

    @ParameterizedTest
    @CsvSource({"Ninja", "Unix Makefiles"})
    void anOlderMakeWorksBelowANewerBuildTool(String generator) throws IOException {
        Path make = Needs.program("make");
        project.use(generator);
        project.useJobserverTools(false);
        project.write("a/Makefile", "out:\n\techo made > out\n")
                .cmake("a", "NONE", """
        add_custom_target(inner ALL COMMAND %s -f ${CMAKE_SOURCE_DIR}/Makefile)
        install(FILES ${CMAKE_BINARY_DIR}/out DESTINATION share)
        """.formatted(make))
                .manifest("[subprojects.a]\nsource = 'a'")
                .build();

        assertThat(project.read("dist/share/out")).isEqualTo("made\n");
    }

    @ParameterizedTest
    @CsvSource({"LABELS plain, 2", "RESOURCE_LOCK device, 1", "RUN_SERIAL ON, 1", "PROCESSORS 2, 1", "PROCESSORS 64, 1"
    })
    void whatATestClaimsHoldsBetweenSubprojects(String property, int most) throws IOException {
        project.write("test.sh", "echo '+ test' >> %1$s; sleep 0.5; echo '- test' >> %1$s".formatted(events));
        for (String name : List.of("a", "b")) {
            project.cmake(name, "NONE", """
            enable_testing()
            add_test(NAME t COMMAND sh ${CMAKE_SOURCE_DIR}/../test.sh)
            set_tests_properties(t PROPERTIES %s)
            """.formatted(property));
        }
        project.manifest("[subprojects.a]\nsource = 'a'\n[subprojects.b]\nsource = 'b'");

        assertThat(project.test()).hasSize(2).noneMatch(TestResult::failed);
        assertThat(mostAtOnce("test")).isEqualTo(most);
    }
}
