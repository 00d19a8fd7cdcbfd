package dev.superbuild.testdata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.goals.AffectedGoal;
import dev.superbuild.goals.TestGoal;
import dev.superbuild.testing.NamePatterns;
import dev.superbuild.testing.Shard;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.TestPolicy;
import dev.superbuild.testing.TestResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuiteProgramTest {
    private static final String PROGRAM = """
            #include <gtest/gtest.h>
            #include <csignal>
            #include <fstream>
            #include <sys/stat.h>
            #include <unistd.h>
            struct Case { char function[12], name[12], category[12], platforms[15]; int64_t M; uint8_t N; int type; };
            std::vector<Case> cases;
            struct Cases : testing::TestWithParam<Case> {};
            TEST_P(Cases, run) {
              if (GetParam().M == 50) GTEST_SKIP();
              if (GetParam().M == 60) raise(SIGSEGV);
              if (GetParam().M == 70) sleep(60);
              if (GetParam().M == 90) EXPECT_NE(mkdir("failed once", 0700), 0);
              if (GetParam().M == 95 && !mkdir("crashed once", 0700)) raise(SIGSEGV);
              EXPECT_NE(GetParam().M, 40) << "went <wrong>";
            }
            INSTANTIATE_TEST_SUITE_P(_, Cases, testing::ValuesIn(cases), [](const auto& info) {
              return (*info.param.platforms ? "known_bug" : info.param.category) + ("_" + std::to_string(info.param.M));
            });
            int main(int argc, char** argv) {
              std::ifstream file(argv[2], std::ios::binary);
              file.ignore(4 + sizeof(Case));
              for (Case c; file.read(reinterpret_cast<char*>(&c), sizeof c);) if (c.M != 80) cases.push_back(c);
              testing::InitGoogleTest(&argc, argv);
              return RUN_ALL_TESTS();
            }
            """;

    private static final String RUN = "[test_data.s.run]\nsubproject = 'a'\nprogram = 'cases'\n";
    private static final String SUBPROJECT = "[subprojects.a]\nsource = 'a'\n";

    @TempDir
    Path temp;

    private Project project;
    private int retries;

    @BeforeEach
    void createProject() throws IOException {
        project = Suites.project(temp).write("s.yaml", "include: common.yaml\ninclude: b/tests.yaml\n");
    }

    private TestGoal goal(String tier, String names) {
        List<String> tiers = tier.isEmpty() ? List.of() : List.of(tier);
        return new TestGoal(
                new TestChoice(tiers, NamePatterns.parse(names), Shard.WHOLE, true),
                project.output("xml"),
                new TestPolicy(true, false, retries));
    }

    private List<String> run(String tier, String names) throws IOException {
        return project.run(goal(tier, names)::run).stream()
                .map(result -> (result.name().replace("_/Cases.run/", "") + " "
                                + result.outcome().label() + " " + (result.failed() ? result.message() : ""))
                        .strip())
                .toList();
    }

    @Test
    void googleTestRunsTheChosenCasesAndEveryWayOfFailingFails() throws IOException {
        Path sources = Path.of("/usr/src/googletest/googletest");
        Assumptions.assumeTrue(Files.isDirectory(sources), "GoogleTest's sources are not installed");
        project.manifest(Suites.MANIFEST + RUN + SUBPROJECT + "[build]\ntype = 'None'\n[tiers.hang]\ntimeout = '1s'\n")
                .write("a/cases.cpp", PROGRAM)
                .cmake("a", "CXX", """
                        add_executable(cases cases.cpp %1$s/src/gtest-all.cc)
                        target_include_directories(cases PRIVATE %1$s %1$s/include)
                        install(TARGETS cases)
                        """.formatted(sources))
                .write("b/tests.yaml", """
                        Known bugs: [ { M: 2 }, { M: 3, known_bug_platforms: gfx908 } ]
                        Tests:
                        - { name: good, M: 1..4 }
                        - { category: nightly, M: [ 40, 50 ] }
                        - { category: crash, M: [ 59, 60, 61 ] }
                        - { category: hang, M: 70 }
                        - { category: shaky, M: [ 89, 90 ] }
                        - { category: brittle, M: [ 95, 96 ] }
                        - { category: lost, M: [ 80, 81 ] }
                        """);

        assertThat(run("quick", "")).containsExactly("quick_1 passed", "quick_4 passed", "s/not_run_1 skipped");
        assertThat(run("", "goo*")).containsExactly("quick_1 passed", "quick_4 passed", "s/not_run_1 skipped");
        assertThat(run("nightly", "")).containsExactly("nightly_40 failed Failed", "nightly_50 skipped");
        assertThat(project.read("xml/TEST-a.s.xml")).contains("tests=\"2\"", "failures=\"1\"", "went &lt;wrong&gt;");
        assertThat(run("crash", ""))
                .containsExactly(
                        "crash_59 passed",
                        "crash_60 failed the program crashed with signal 11",
                        "s failed the program crashed with signal 11; 2 of 3 chosen cases ran");
        assertThat(run("hang", "")).contains("hang_70 failed Timeout");
        assertThat(run("lost", "")).containsExactly("lost_81 passed", "s failed 1 of 2 chosen cases ran");
        assertThatThrownBy(() -> run("nigthly", "")).hasMessageContaining("Did you mean \"nightly\"?");
        assertThatThrownBy(() -> run("", "nothing")).hasMessageContaining("-Dtest=nothing");

        retries = 1;
        assertThat(run("shaky", "")).containsExactly("shaky_89 passed", "shaky_90 passed");
        assertThat(project.read("xml/TEST-a.s.xml")).contains("flakes=\"1\"");
        assertThat(run("brittle", "")).containsExactly("brittle_95 passed", "s passed", "brittle_96 passed");
        assertThat(run("crash", ""))
                .hasSize(3)
                .filteredOn(result -> result.contains(" failed "))
                .hasSize(2);
    }

    @Test
    void aSubprojectInstallsTheFileAndIsRebuiltWhenItChanges() throws IOException {
        project.manifest(Suites.MANIFEST + SUBPROJECT + "cmake_args = ['-DDATA=${test_data.s}']")
                .cmake("a", "NONE", "install(FILES ${DATA} DESTINATION share)")
                .write("b/tests.yaml", "Tests: [ { M: 1 } ]");
        project.build();
        assertThat(project.build()).isEmpty();

        project.replaceKeepingTime("b/tests.yaml", "1", "2");

        assertThat(project.build()).containsOnlyKeys("a");
        assertThat(project.output("dist/share/s.data")).hasSameBinaryContentAs(project.output("test-data/s.data"));
    }

    @Test
    void aChangeSkipsASuiteOnlyIfItsProgramIsKnownToBeUnaffected() throws IOException {
        Needs.program("ninja");
        project.manifest(Suites.MANIFEST + RUN + SUBPROJECT + "[subprojects.b]\nsource = 'b'\n")
                .write("a/cases.c", "int main(void) { return 0; }")
                .cmake(
                        "a",
                        "C",
                        "add_executable(cases cases.c)\ninstall(TARGETS cases)\nenable_testing()\nadd_test(NAME loads COMMAND cases)")
                .cmake("b", "NONE", "install(FILES tests.yaml DESTINATION share)")
                .write("b/tests.yaml", "Tests: [ { M: 1 } ]")
                .write(".gitignore", "target\n");
        commit();
        project.write("b/other.txt", "");
        assertThat(affected()).as(() -> project.console.infos.toString()).isEmpty();

        project.replace("b/tests.yaml", "1", "2");
        assertThat(affected()).containsExactly("loads", "s");

        project.replace("a/CMakeLists.txt", "add_test", "# add_test");
        commit();
        project.replace("a/cases.c", "0", "1");
        assertThat(affected()).containsExactly("s");
    }

    private void commit() throws IOException {
        Project.exec(project.root, "git", "init", "-q");
        Project.exec(project.root, "git", "add", ".");
        Project.exec(
                project.root, "git", "-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "-qm", "Start");
    }

    private List<String> affected() throws IOException {
        return project.run(workspace -> goal("", "").runFor(Optional.of(new AffectedGoal("HEAD")), workspace)).stream()
                .map(TestResult::name)
                .toList();
    }
}
