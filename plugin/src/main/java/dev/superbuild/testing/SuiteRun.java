package dev.superbuild.testing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.superbuild.process.LogExcerpt;
import dev.superbuild.testing.listing.CtestTest;
import dev.superbuild.testing.listing.Ties;
import dev.superbuild.testing.memory.ObservedRun;
import dev.superbuild.testing.memory.PassedTest;
import dev.superbuild.testing.memory.Recollection;
import dev.superbuild.testing.memory.Witness;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the tests of one build folder that are not remembered, and retries those that fail. */
record SuiteRun(Ctest ctest, List<CtestTest> all, RunRules rules) {
    private static final int MOST_NAMED = 10;

    /** The variables with which ctest is to start some tests. */
    @FunctionalInterface
    private interface Start {
        Map<String, String> variablesFor(List<CtestTest> tests) throws IOException;
    }

    List<TestResult> unobserved(List<CtestTest> tests) throws IOException {
        return tests.isEmpty() ? List.of() : retried(tests, ctest.run(tests, rules.timeout(), Map.of()), _ -> Map.of());
    }

    List<TestResult> observed(Witness witness, Recollection recollection) throws IOException {
        ObservedRun run = witness.begin(recollection);
        Map<String, List<TestResult>> byName = new HashMap<>();
        List<CtestTest> due = recollection.due();
        while (!due.isEmpty()) {
            List<TestResult> round = ctest.run(due, rules.timeout(), run.prepare(due));
            byName.putAll(round.stream().collect(Collectors.groupingBy(TestResult::name)));
            due = run.review(passed(due, byName).keySet());
            if (!due.isEmpty()) {
                announceAgain(due, TestResult.namesOfFailed(round));
            }
        }
        List<TestResult> results =
                byName.values().stream().flatMap(List::stream).toList();
        run.remember(passed(recollection.due(), byName), TestResult.namesOfFailed(results));
        return Stream.concat(
                        remembered(ctest.bench().subproject().name(), recollection).stream(),
                        retried(recollection.due(), results, run::prepare).stream())
                .toList();
    }

    private void announceAgain(List<CtestTest> tests, Set<String> failed) {
        String names = tests.stream()
                .map(CtestTest::name)
                .sorted(Comparator.comparing(name -> !failed.contains(name)))
                .limit(MOST_NAMED)
                .map(name -> LogExcerpt.printable(name) + (failed.contains(name) ? " (had failed)" : ""))
                .collect(joining(", ", "", tests.size() > MOST_NAMED ? " and more" : ""));
        ctest.bench()
                .steps()
                .say("test, again for " + names
                        + ": one needs a further variable, cannot be observed, or shares a file with a remembered one");
    }

    /** ctest's results have no numbers, so tests of one name count only if all of them have passed. */
    private static Map<Integer, PassedTest> passed(List<CtestTest> tests, Map<String, List<TestResult>> results) {
        Map<Integer, PassedTest> passed = new HashMap<>();
        for (CtestTest test : tests) {
            List<TestResult> own = requireNonNull(results.get(test.name()));
            if (own.stream().allMatch(result -> result.outcome() == TestResult.Outcome.PASSED)) {
                passed.put(
                        test.number(),
                        new PassedTest(
                                test.name(),
                                test.definition(),
                                own.getFirst().seconds(),
                                own.getFirst().output()));
            }
        }
        return passed;
    }

    private List<TestResult> retried(List<CtestTest> tests, List<TestResult> results, Start start) throws IOException {
        return Retries.after(results, rules.retries(), failed -> {
            List<CtestTest> again = Ties.withFixtures(
                    tests.stream().filter(test -> failed.contains(test.name())).toList(), all);
            return ctest.run(again, rules.timeout(), start.variablesFor(again));
        });
    }

    static List<TestResult> remembered(String subproject, Recollection recollection) {
        return recollection.remembered().stream()
                .map(test -> new TestResult(
                        subproject,
                        test.name(),
                        TestResult.Outcome.PASSED,
                        test.seconds(),
                        "",
                        test.output(),
                        "",
                        true,
                        List.of()))
                .toList();
    }
}
