package dev.superbuild.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Project;
import dev.superbuild.goals.TestGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class TestGoalTest {
    @TempDir
    Path temp;

    private Project project;
    private Path reports;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp.resolve("my project")).manifest("[subprojects.a]\nsource = 'a'\n");
        reports = project.root.resolve("target/surefire-reports");
    }

    private void tests(String cmake) throws IOException {
        project.cmake("a", "NONE", "enable_testing()\n" + cmake);
    }

    private List<TestResult> run(TestChoice choice, boolean ignoreFailures) throws IOException {
        return project.run(new TestGoal(choice, reports, new TestPolicy(ignoreFailures, false, 0))::run);
    }

    private List<String> names(List<String> tiers, String patterns, Shard shard) throws IOException {
        return run(new TestChoice(tiers, NamePatterns.parse(patterns), shard, true), false).stream()
                .map(TestResult::name)
                .toList();
    }

    @Test
    void everyWayOfFailingFailsAndIsInTheXml() throws Exception {
        project.replace("superbuild.toml", "[sub", "[tiers.all]\nlabels = 't'\ntimeout = '1s'\n[sub");
        tests("""
                add_test(NAME passes COMMAND true)
                add_test(NAME "exits<1>" COMMAND sh -c "printf 'went <wrong> \\\\001\\\\377\\\\n'; exit 1")
                add_test(NAME crashes COMMAND sh -c "kill -SEGV $$")
                add_test(NAME hangs COMMAND sleep 30)
                add_test(NAME unbuilt COMMAND ${CMAKE_BINARY_DIR}/nothing)
                add_test(NAME skips COMMAND false)
                add_test(NAME off COMMAND false)
                set_tests_properties(skips PROPERTIES SKIP_RETURN_CODE 1)
                set_tests_properties(off PROPERTIES DISABLED ON)
                set_tests_properties(passes "exits<1>" crashes hangs unbuilt skips off PROPERTIES LABELS t)
                """);
        TestChoice choice = TestChoice.ALL.orTiers(List.of("all"));

        List<TestResult> results = run(choice, true);

        assertThat(results)
                .filteredOn(TestResult::failed)
                .map(TestResult::name)
                .containsOnly("exits<1>", "crashes", "hangs", "unbuilt");
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(reports.resolve("TEST-a.xml").toFile())
                .getDocumentElement();
        assertThat(Stream.of("tests", "failures", "skipped").map(suite::getAttribute))
                .containsExactly("7", "4", "2");
        String rerun = results.stream()
                .filter(result -> result.name().startsWith("exits"))
                .findFirst()
                .orElseThrow()
                .rerun();
        assertThat(Project.exec(temp, "sh", "-c", "! " + rerun)).contains("went <wrong>", "1 tests failed out of 1");
        assertThatThrownBy(() -> run(choice, false))
                .hasMessageContainingAll("went <wrong>", rerun, "hangs of \"a\" failed (Timeout)");
    }

    @Test
    void oldResultsAreGoneButThoseOfJavaTestsStay() throws IOException {
        tests("add_test(NAME one COMMAND true)");
        run(TestChoice.ALL, false);
        Files.move(reports.resolve("TEST-a.xml"), reports.resolve("TEST-renamed.xml"));
        Files.writeString(reports.resolve("TEST-com.example.JavaTest.xml"), "<testsuite/>");
        tests("message(FATAL_ERROR broken)");

        assertThatThrownBy(() -> run(TestChoice.ALL, true)).hasMessageContaining("broken");

        assertThat(reports.toFile().list()).containsExactly("TEST-com.example.JavaTest.xml");
    }

    @Test
    void labelsMatchWholeAndNamesByPattern() throws IOException {
        tests("""
                foreach(name full multigpu_full Suite/case.1)
                  add_test(NAME ${name} COMMAND true)
                  set_tests_properties(${name} PROPERTIES LABELS ${name})
                endforeach()
                """);

        assertThat(names(List.of("full"), "", Shard.WHOLE)).containsExactly("full");
        assertThat(names(List.of(), "*full,!multi*,a#Suite*", Shard.WHOLE)).containsOnly("full", "Suite/case.1");
        assertThatThrownBy(() -> names(List.of("ful"), "", Shard.WHOLE)).hasMessageContaining("Did you mean \"full\"?");
        assertThatThrownBy(() -> names(List.of(), "other", Shard.WHOLE)).hasMessageContaining("No ctest test matches");
    }

    @Test
    void shardsTogetherRunEachTestOnceFixturesIncluded() throws IOException {
        tests("""
                foreach(name t1 t2 t3 t4 t5 t6 setup cleanup)
                  add_test(NAME ${name} COMMAND true)
                endforeach()
                set_tests_properties(setup PROPERTIES FIXTURES_SETUP f)
                set_tests_properties(cleanup PROPERTIES FIXTURES_CLEANUP f)
                set_tests_properties(t1 t4 PROPERTIES FIXTURES_REQUIRED f)
                """);
        List<String> all = new ArrayList<>();

        for (int shard = 1; shard <= 3; shard++) {
            List<String> names = names(List.of(), "", new Shard(shard, 3));
            assertThat(names).isNotEmpty();
            all.addAll(names);
        }

        assertThat(all).containsExactlyInAnyOrder("t1", "t2", "t3", "t4", "t5", "t6", "setup", "cleanup");
    }

    @Test
    void testsThatShareOnlyAnUnchosenCleanupStayInOneShard() throws IOException {
        tests("""
                foreach(name t1 t2 cleanup)
                  add_test(NAME ${name} COMMAND true)
                endforeach()
                set_tests_properties(cleanup PROPERTIES FIXTURES_CLEANUP f)
                set_tests_properties(t1 t2 PROPERTIES FIXTURES_REQUIRED f LABELS quick)
                """);

        assertThat(names(List.of("quick"), "", new Shard(1, 2))).containsOnly("t1", "t2", "cleanup");
        assertThat(names(List.of("quick"), "", new Shard(2, 2))).isEmpty();
    }

    @Test
    void aLongOutputKeepsItsEndAndAnEmptyTierIsNamed() throws IOException {
        project.replace("superbuild.toml", "[sub", "[tiers.smoke]\nlabels = 'qiuck'\n[sub");
        tests(
                "add_test(NAME t COMMAND sh -c \"seq 200000; echo THE_END; false\")\nset_tests_properties(t PROPERTIES LABELS quick)");

        assertThatThrownBy(() -> run(TestChoice.ALL, false)).hasMessageContaining("THE_END");

        assertThat(names(List.of("smoke"), "", Shard.WHOLE)).isEmpty();
        assertThat(project.console.warnings).singleElement().asString().contains("Did you mean \"quick\"?");
    }

    @Test
    void threeThousandChosenTestsAllRun() throws IOException {
        tests("foreach(i RANGE 0 3000)\nadd_test(NAME a_test_with_a_rather_long_name_${i} COMMAND true)\nendforeach()");

        assertThat(names(List.of(), "!*_0", Shard.WHOLE)).hasSize(3000).doesNotHaveDuplicates();
    }

    @Test
    void testTargetsAreBuiltForTestsAloneAndAlsoWhenOnlyTheStageIsLeft() throws IOException {
        project.replace("superbuild.toml", "source", "test_targets = ['check']\nsource");
        project.write("a/check.c", "int main(void) { return 0; }")
                .cmake("a", "C", """
                enable_testing()
                add_executable(check EXCLUDE_FROM_ALL check.c)
                add_test(NAME check COMMAND check)
                """)
                .build();
        assertThat(project.output("tree/a/build/check")).doesNotExist();

        Project.delete(project.output("tree/a/build"));
        assertThat(names(List.of(), "", Shard.WHOLE)).containsExactly("check");

        project.replaceKeepingTime("a/check.c", "0", "1");
        assertThatThrownBy(() -> names(List.of(), "", Shard.WHOLE)).hasMessageContaining("Test check of \"a\" failed");
    }

    @Test
    void testsOfAllSubprojectsShareTheBudget() throws IOException {
        project.replace("superbuild.toml", "[sub", "[subprojects.b]\nsource = 'a'\n[sub");
        Path events = temp.resolve("events");
        tests(
                "foreach(i RANGE 3)\nadd_test(NAME t${i} COMMAND sh -c \"echo 1 >> %1$s; sleep 0.2; echo -1 >> %1$s\")\nendforeach()"
                        .formatted(events));

        run(TestChoice.ALL, false);

        int[] running =
                Files.readAllLines(events).stream().mapToInt(Integer::parseInt).toArray();
        Arrays.parallelPrefix(running, Integer::sum);
        assertThat(IntStream.of(running).max()).hasValue(2);
    }

    @Test
    void theTextOfAFailureSaysWhatWentWrong() throws Exception {
        tests("add_test(NAME t COMMAND sh -c \"echo expected 4; exit 1\")");

        run(TestChoice.ALL, true);

        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(reports.resolve("TEST-a.xml").toFile())
                        .getElementsByTagName("failure")
                        .item(0)
                        .getTextContent())
                .contains("Test t of \"a\" failed", "expected 4", "To run it again");
    }
}
