package dev.superbuild.testing;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.artifact.Wording;
import dev.superbuild.build.cache.CacheWork;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.Timeline;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.manifest.CiSettings;
import dev.superbuild.process.Steps;
import dev.superbuild.testing.listing.CtestTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the chosen tests of several suites side by side, and tells the user how each suite went. */
public record Tester(
        CiSettings settings,
        Optional<JUnitReports> reports,
        int jobs,
        TestPolicy policy,
        Timeline timeline,
        Console console) {
    private RunRules rules(TestChoice choice) {
        return new RunRules(
                choice.timeout(settings),
                policy.retest() || !choice.names().patterns().isEmpty(),
                policy.retries());
    }

    /** The names of the suites that have a test to run, and no build folder. */
    public Set<String> lackingFolders(List<Suite> suites, TestChoice choice) throws IOException {
        List<List<CtestTest>> chosen = choice.of(suites, settings);
        List<Integer> places = IntStream.range(0, suites.size()).boxed().toList();
        List<Boolean> lacking = OrderedWork.map(
                places, CacheWork.TRANSFERS, i -> suites.get(i).lacksFolder(chosen.get(i), rules(choice)));
        return places.stream()
                .filter(lacking::get)
                .map(i -> suites.get(i).name())
                .collect(toSet());
    }

    public List<TestResult> run(List<Suite> suites, TestChoice choice) throws IOException {
        List<List<CtestTest>> chosen = choice.of(suites, settings);
        choice.emptyTiers(suites, settings).forEach(console::warn);
        List<Integer> places = IntStream.range(0, suites.size()).boxed().toList();
        return OrderedWork.map(places, jobs, i -> run(suites.get(i), chosen.get(i), rules(choice))).stream()
                .flatMap(List::stream)
                .toList();
    }

    public List<TestResult> run(CaseSuite suite, TestChoice choice) throws IOException {
        List<TestResult> results = timeline.time("Tests of " + suite.name(), () -> suite.run(rules(choice)));
        Steps steps = suite.bench().steps();
        return report(
                suite.name(),
                results,
                steps::shown,
                steps.logs().stream().filter(steps.log(suite.step())::equals).toList());
    }

    private List<TestResult> run(Suite suite, List<CtestTest> chosen, RunRules rules) throws IOException {
        if (suite.steps().isEmpty()) {
            return report(suite.name(), suite.run(chosen, rules), UnaryOperator.identity(), List.of());
        }
        List<TestResult> results = timeline.time("Tests of " + suite.name(), () -> suite.run(chosen, rules));
        if (suite.isObserved() && results.stream().anyMatch(TestResult::failed)) {
            console.info(
                    "[" + suite.name()
                            + "] If a test passes only when run by hand, it may lack an environment variable that it does not name. Add that to env or to [build] pass_env.");
        }
        Steps steps = suite.steps().get();
        List<Path> logs = steps.logs().stream()
                .filter(log -> !log.equals(steps.log(Ctest.LIST_STEP)))
                .toList();
        return report(suite.name(), results, steps::shown, logs);
    }

    private List<TestResult> report(String name, List<TestResult> results, UnaryOperator<String> shown, List<Path> logs)
            throws IOException {
        if (results.isEmpty()) {
            return results;
        }
        if (reports.isPresent()) {
            reports.get().write(name, results);
        }
        boolean allSkipped = results.stream().allMatch(result -> result.outcome() == TestResult.Outcome.SKIPPED);
        if (allSkipped) {
            console.warn("[" + name + "] no test ran: " + results.getFirst().message());
        }
        results.stream()
                .filter(TestResult::flaky)
                .forEach(result -> console.warn("Flaky, and passed after "
                        + Wording.count(result.otherFailures().size(), "failed run") + ": "
                        + result.otherFailures().getFirst().explanation()));
        console.info("[" + name + "] " + summary(results));
        boolean failed = !policy.ignoreFailures() && results.stream().anyMatch(TestResult::failed);
        console.finished(new FinishedStep("test " + name, failed, summary(results), logs, shown));
        return results;
    }

    public static String summary(List<TestResult> results) {
        String remarks = Stream.of(
                        results.stream().filter(TestResult::cached).count() + " remembered",
                        results.stream().filter(TestResult::flaky).count() + " flaky")
                .filter(count -> !count.startsWith("0"))
                .collect(joining(", "));
        return Stream.of(TestResult.Outcome.values())
                .map(outcome -> results.stream()
                                .filter(result -> result.outcome() == outcome)
                                .count() + " " + outcome.label())
                .collect(joining(", ", "", remarks.isEmpty() ? "" : " (" + remarks + ")"));
    }

    /** Each failed test with the end of its output, and how to run it again. */
    public static Problems failures(List<TestResult> results) {
        Problems problems = new Problems();
        results.stream()
                .filter(TestResult::failed)
                .forEach(result -> problems.add(result.explanation(), "To run it again: " + result.rerun()));
        return problems;
    }
}
