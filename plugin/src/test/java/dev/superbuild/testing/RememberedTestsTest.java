package dev.superbuild.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.cache.LocalStore;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RememberedTestsTest {
    @TempDir
    Path temp;

    private Project project(String folder, String tests) throws IOException {
        Project project = new Project(temp.resolve(folder));
        project.stores = console -> List.of(new LocalStore(temp.resolve("cache"), "1GB", console));
        project.jobs = 1;
        return project.cmake("a", "NONE", "enable_testing()\nset(S ${CMAKE_SOURCE_DIR})\n" + tests)
                .write("a/one", "1")
                .write("a/two", "2")
                .manifest("[subprojects.a]\nsource = 'a'\n");
    }

    private Project project(String tests) throws IOException {
        return project("sdk", tests);
    }

    private static List<String> ran(List<TestResult> results) {
        return results.stream()
                .filter(result -> !result.cached())
                .map(TestResult::name)
                .toList();
    }

    /** The tests that run although nothing has changed since they last ran. */
    private static List<String> ranAgain(Project project) throws IOException {
        project.test();
        return ran(project.test());
    }

    private static final String TWO = "add_test(one cat ${S}/one)\nadd_test(two cat ${S}/two)\n";

    @Test
    void aCloneWhoseTestsHavePassedNeedsNoBuildFolderAndReportsThem() throws IOException {
        project("first", TWO).test();
        Project second = project("elsewhere/second", TWO);

        assertThat(second.test())
                .extracting(TestResult::name, TestResult::cached, TestResult::output)
                .containsExactly(tuple("one", true, "1\n"), tuple("two", true, "2\n"));
        assertThat(second.output("tree/a/build")).doesNotExist();
        assertThat(second.console.infos).contains("Tests: 2 passed, 0 failed, 0 skipped (2 remembered)");
        assertThat(second.read("report.json")).contains("\"cached\": true");
        assertThat(second.read("report.html")).contains("2 remembered");
        assertThat(second.root.resolve("target/surefire-reports/TEST-a.xml"))
                .content()
                .contains("name=\"one\"", "name=\"two\"");
    }

    @Test
    void onlyTheTestThatReadAChangedFileRunsAgain() throws IOException {
        Project project = project(TWO);
        project.test();

        assertThat(ran(project.write("a/two", "3").cloneAgain().test())).containsExactly("two");
        assertThat(ran(project.write("a/two", "2").cloneAgain().test())).isEmpty();
    }

    @Test
    void aNameRetestAnotherTimeOutOrNoObservationMakesTestsRun() throws IOException {
        Project project = project(TWO + "set_tests_properties(one PROPERTIES LABELS quick)");
        project.manifest("[subprojects.a]\nsource = 'a'\n[tiers.quick]\ntimeout = '1m'")
                .test();

        assertThat(ran(project.test(
                        new TestChoice(List.of(), NamePatterns.parse("one"), Shard.WHOLE, true), TestPolicy.DEFAULT)))
                .containsExactly("one");
        assertThat(ran(project.test())).isEmpty();
        assertThat(ran(project.test(TestChoice.ALL, new TestPolicy(false, true, 0))))
                .containsExactly("one", "two");
        assertThat(ran(project.test(
                        new TestChoice(List.of("quick"), NamePatterns.ALL, Shard.WHOLE, true), TestPolicy.DEFAULT)))
                .containsExactly("one");
        project.observe = false;
        assertThat(ranAgain(project)).containsExactly("one", "two");
    }

    @Test
    void theResultsOfShardsAddUp() throws IOException {
        Project project = project(TWO);
        for (String shard : List.of("1/2", "2/2")) {
            assertThat(ran(project.cloneAgain()
                            .test(
                                    new TestChoice(List.of(), NamePatterns.ALL, Shard.parse(shard), true),
                                    TestPolicy.DEFAULT)))
                    .hasSize(1);
        }

        assertThat(project.cloneAgain().test()).hasSize(2).allMatch(TestResult::cached);
    }

    @Test
    void failuresSkipsAndTestsThatReachBeyondFilesAreNeverRemembered() throws IOException {
        Project project = project("""
    add_test(fails false)
    add_test(skips sh -c "exit 77")
    set_tests_properties(skips PROPERTIES SKIP_RETURN_CODE 77)
    add_test(network bash -c "(: < /dev/tcp/127.0.0.1/%d); true")
    add_test(daemon sh -c "sleep 0.3 > /dev/null 2>&1 &")
    add_test(plain sh -c "head -c1 /dev/urandom > /dev/null")
    """.formatted(closedPort()));

        assertThat(ranAgain(project)).containsExactly("fails", "skips", "network", "daemon");
    }

    private static int closedPort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Test
    void anObservedTestKeepsItsArgumentsItsSignalAndItsExitCode() throws IOException {
        Project project = project("""
    add_test(NAME "odd ]=] @name@" COMMAND printf "<%s>" "" "a\\;b" "x y" "\\"" "\\${S}")
    add_test(crashes sh -c "kill -SEGV $$")
    add_test(exits sh -c "exit 139")
    set_tests_properties(crashes exits PROPERTIES WILL_FAIL ON)
    add_test(twin true)
    add_test(twin false)
    add_test(missing no-such-program)
    """);
        List<TestResult> observed = project.test();
        project.observe = false;

        assertThat(observed)
                .usingRecursiveFieldByFieldElementComparatorOnFields("name", "outcome", "message", "output")
                .containsExactlyInAnyOrderElementsOf(project.test());
        assertThat(observed)
                .filteredOn(TestResult::failed)
                .extracting(TestResult::name)
                .containsExactly("crashes", "twin", "missing");
    }

    @Test
    void aTestSeesOnlyTheVariablesThatItIsKeyedBy() throws IOException {
        Project project = project("""
    add_test(all env)
    add_test(named sh -c "echo $FLAVOUR")
    add_test(own printenv CI_JOB)
    set_tests_properties(own PROPERTIES ENVIRONMENT CI_JOB=own)
    add_test(derived sh -c "env | grep ^EXTRA")
    set_tests_properties(derived PROPERTIES ENVIRONMENT_MODIFICATION EXTRA=string_append:+)
    """);
        project.environment.putAll(Map.of("FLAVOUR", "mint", "CI_JOB", "1", "EXTRA", "x"));
        List<TestResult> first = project.test();
        assertThat(first.getFirst().output()).doesNotContain("FLAVOUR", "CI_JOB", "SUPERBUILD_WITHHELD");
        assertThat(first.subList(1, 4)).extracting(TestResult::output).containsExactly("mint\n", "own\n", "EXTRA=x+\n");

        project.environment.putAll(Map.of("FLAVOUR", "lime", "EXTRA", "y", "CI_RUN", "2"));
        assertThat(ran(project.test())).containsExactly("named", "derived");
        project.environment.put("GTEST_FILTER", "*");
        assertThat(ran(project.test())).hasSize(4);
    }

    @Test
    void aTestThatComesToReadAnothersOutputBringsThatOneAlong() throws IOException {
        Project project = project(
                        "add_test(writer cp ${S}/one out)\nadd_test(reader sh ${S}/two)\nadd_test(other true)")
                .write("a/two", "true");
        project.test();

        List<TestResult> results = project.write("a/two", "cat out").test();

        assertThat(results).noneMatch(TestResult::failed);
        assertThat(ran(results)).containsExactly("writer", "reader");
    }

    @Test
    void aFileThatCtestRequiresOrATestLooksForIsAnInput() throws IOException {
        Project project = project("""
    add_test(requires true)
    set_tests_properties(requires PROPERTIES REQUIRED_FILES ${S}/../needed)
    add_test(forbids test ! -e ${S}/../unwanted)
    """).write("needed", "");
        assertThat(ranAgain(project)).isEmpty();

        Files.move(project.root.resolve("needed"), project.root.resolve("unwanted"));

        assertThat(project.test()).hasSize(2).allMatch(TestResult::failed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"set(CTEST_CUSTOM_PRE_TEST true)", "SET (ENV{MODE} fast)"})
    void testsThatAScriptOfCtestPreparesAlwaysRun(String script) throws IOException {
        Project project =
                project(TWO + "file(COPY CTestCustom.cmake DESTINATION .)").write("a/CTestCustom.cmake", script + "\n");

        assertThat(ranAgain(project)).containsExactly("one", "two");
    }

    /** It fails as often as the file says, which lies where no test is observed. */
    private Project flaky(int failures) throws IOException {
        Project project = project("add_test(shaky sh ${S}/two)").write("a/two", """
    file=../../../state/subprojects/a/failures
    left=$(cat $file)
    echo $((left - 1)) > $file
    echo "$left left"
    test $left -le 0
    """);
        project.build();
        return project.write("target/superbuild/state/subprojects/a/failures", failures + "\n");
    }

    @Test
    void aPassOnRetryIsReportedAsFlakyAndNotRemembered() throws IOException {
        Project project = flaky(2);

        assertThat(project.test(TestChoice.ALL, new TestPolicy(false, false, 2)))
                .singleElement()
                .matches(TestResult::flaky);
        assertThat(project.console.warnings)
                .singleElement()
                .asString()
                .contains("Flaky, and passed after 2 failed runs", "2 left");
        assertThat(project.root.resolve("target/surefire-reports/TEST-a.xml"))
                .content()
                .contains("flakes=\"1\"", "failures=\"0\"")
                .containsSubsequence("<flakyFailure", "2 left", "<flakyFailure", "1 left");
        assertThat(project.read("report.json")).contains("\"flaky\": true");
        assertThat(ran(project.test())).containsExactly("shaky");
    }

    @Test
    void aTestThatFailsOnEachRetryFails() throws IOException {
        Project project = flaky(5);

        assertThatThrownBy(() -> project.test(TestChoice.ALL, new TestPolicy(false, false, 1)))
                .hasMessageContaining("5 left");
        assertThat(project.root.resolve("target/surefire-reports/TEST-a.xml"))
                .content()
                .containsSubsequence("<failure", "5 left", "<rerunFailure", "4 left");
    }

    @Test
    void aFailureWithTheSameInputsCancelsAPassEverywhere() throws IOException {
        Project project = flaky(0);
        project.test();

        assertThat(flaky(1).test(TestChoice.ALL, new TestPolicy(true, true, 0))).allMatch(TestResult::failed);
        assertThat(ran(project.cloneAgain().test())).containsExactly("shaky");
    }

    @Test
    void aResultThatHoldsASecretIsNotStored() throws IOException {
        Project project = project(TWO + "add_test(leaks sh -c \"echo $API_TOKEN\")");
        project.environment.put("API_TOKEN", "s3cr3t-value-of-a-token");

        assertThat(ranAgain(project)).containsExactly("leaks");
    }

    @Test
    void aDamagedRecordCostsAWarningAndARun() throws IOException {
        Project project = project(TWO);
        project.test();
        for (TreeEntry record : FileTrees.scan(
                temp.resolve("cache/stages"), entry -> entry.path().endsWith(".tests.zst"))) {
            Files.write(record.file(), Arrays.copyOf(Files.readAllBytes(record.file()), 100));
        }

        assertThat(ran(project.cloneAgain().test())).containsExactly("one", "two");
        assertThat(project.console.warnings)
                .singleElement()
                .asString()
                .contains(".tests.zst in the local cache is damaged");
        assertThat(ran(project.cloneAgain().test())).isEmpty();
    }

    @Test
    void theTimelineCoversTheWorkAfterTheBuild() throws IOException {
        Project project = project(TWO);
        project.test();

        assertThat(project.read("report.json")).contains("\"steps\"", "Build for the tests of a", "Tests of a");
        assertThat(project.read("report.html")).contains("After the build", "Tests of a");
    }

    @Test
    void cmake4StartsTestsThroughTheObserverToo() throws IOException {
        Project project = project(TWO);
        project.environment.merge("PATH", Needs.folder("cmake4.tools").toString(), (path, tools) -> tools + ":" + path);

        assertThat(ranAgain(project)).isEmpty();
        assertThat(ran(project.write("a/one", "3").test())).containsExactly("one");
    }

    @Test
    void theSizeOfABuiltFileAndTheNamesThatOtherTestsAddToAFolderAreInputs() throws IOException {
        Project project = project("""
    configure_file(one built COPYONLY)
    file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/logs)
    add_test(small sh -c "test $(stat -c %s built) = 1")
    add_test(works sh ${S}/two)
    add_test(quiet sh -c "test -z \\"$(ls logs)\\"")
    """).write("a/two", "true");
        assertThat(ranAgain(project)).isEmpty();

        assertThat(TestResult.namesOfFailed(project.write("a/one", "123")
                        .write("a/two", "touch logs/1")
                        .test()))
                .containsOnly("small", "quiet");
    }

    @Test
    void aTestThatLooksIntoTheHomeFolderRunsInAnotherOne() throws IOException {
        Project project = project("add_test(fresh sh -c \"test ! -e ~/.apprc\")\nadd_test(other true)")
                .write("../used/.apprc", "")
                .write("../new/other", "");
        project.environment.put("HOME", temp.toRealPath().resolve("new").toString());
        project.test();
        project.environment.put("HOME", temp.toRealPath().resolve("used").toString());

        assertThat(project.test())
                .extracting(TestResult::failed, TestResult::cached)
                .containsExactly(tuple(true, false), tuple(false, true));
    }

    @Test
    void aTestThatRunsAgainForAVariableFindsTheFolderAsItWasAndGetsItAtOnceFromThenOn() throws IOException {
        Project project = project("configure_file(one built COPYONLY)\nadd_test(moves sh ${S}/outer ${S}/two)")
                .write("a/outer", "mv built moved && . \"$1.sh\"")
                .write("a/two.sh", "test $FLAVOUR = mint");
        project.environment.put("FLAVOUR", "mint");

        assertThat(project.test()).singleElement().matches(result -> !result.failed());
        assertThat(project.console.infos).anyMatch(line -> line.startsWith("[a] test, again for moves (had failed)"));

        project.write("a/outer", ". \"$1.sh\"; false").test();
        assertThat(project.write("a/outer", "true; . \"$1.sh\"").test())
                .singleElement()
                .matches(result -> !result.failed() && !result.cached());
        assertThat(project.console.infos).noneMatch(line -> line.contains("again"));
    }

    @Test
    void aProgramPassesDespiteSignalsAndGetsAVariableWhoseNameEndsAnotherString() throws IOException {
        Project project = project("""
    enable_language(C)
    foreach(name timer samples)
      add_executable(${name} ${name}.c)
      add_test(NAME ${name} COMMAND ${name})
    endforeach()
                add_test(NAME inverted COMMAND timer)
                set_tests_properties(inverted PROPERTIES WILL_FAIL ON)
    """).write("a/timer.c", """
    #include <signal.h>
    #include <sys/time.h>
    #include <unistd.h>
    static void tick(int number) {}
    int main(void) {
      sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick}, 0);
      setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, 0);
      for (int i = 0; i < 5000; i++) if (access("/", F_OK)) return 1;
    }
    """).write("a/samples.c", """
    #include <stdio.h>
    #include <stdlib.h>
    int main(void) { return getenv("SAMPLES_DIR") && getenv("FEATURE") ? 0 : puts("please set SAMPLES_DIR") + puts("-DFEATURE"); }
    """);
        project.environment.putAll(Map.of("SAMPLES_DIR", "somewhere", "FEATURE", "on"));

        assertThat(project.test()).extracting(TestResult::failed).containsExactly(false, false, true);
    }

    @Test
    void aDisabledTestNeedsNoBuildFolder() throws IOException {
        Project project = project(TWO + "set_tests_properties(two PROPERTIES DISABLED ON)");
        project.test();

        assertThat(project.cloneAgain().test())
                .extracting(TestResult::outcome)
                .containsExactly(TestResult.Outcome.PASSED, TestResult.Outcome.SKIPPED);
        assertThat(project.output("tree/a/build")).doesNotExist();
    }

    @Test
    void aFixtureThatFailsOnlyOnARetryFails() throws IOException {
        Project project = project("""
    add_test(uses sh -c "! mkdir used")
    add_test(cleans mkdir cleaned)
    set_tests_properties(uses PROPERTIES FIXTURES_REQUIRED f)
    set_tests_properties(cleans PROPERTIES FIXTURES_CLEANUP f)
    """);

        assertThat(project.test(TestChoice.ALL, new TestPolicy(true, false, 1)))
                .extracting(TestResult::flaky, TestResult::failed)
                .containsExactly(tuple(true, false), tuple(false, true));
    }
}
