package dev.superbuild.testing;

import static java.util.stream.Collectors.joining;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.manifest.CiSettings;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the chosen tests of several suites side by side, and tells the user how each suite went. */
public record Tester(
        CiSettings settings, Optional<JUnitReports> reports, int jobs, boolean ignoreFailures, Console console) {

    public List<TestResult> run(List<Suite> suites, TestChoice choice) throws IOException {
        List<List<CtestTest>> chosen = choice.of(suites, settings);
        choice.emptyTiers(suites, settings).forEach(console::warn);
        List<Integer> places = IntStream.range(0, suites.size()).boxed().toList();
        return OrderedWork.map(places, jobs, i -> run(suites.get(i), chosen.get(i), choice.timeout(settings))).stream()
                .flatMap(List::stream)
                .toList();
    }

    public List<TestResult> run(CaseSuite suite, TestChoice choice) throws IOException {
        List<TestResult> results = suite.run(choice.timeout(settings));
        Steps steps = suite.bench().steps();
        return report(
                suite.name(),
                results,
                steps,
                steps.logs().stream().filter(steps.log(suite.step())::equals).toList());
    }

    private List<TestResult> run(Suite suite, List<CtestTest> chosen, Optional<Duration> timeout) throws IOException {
        List<TestResult> results = suite.run(chosen, timeout);
        Steps steps = suite.bench().steps();
        List<Path> logs = steps.logs().stream()
                .filter(log -> !log.equals(steps.log(Suite.LIST_STEP)))
                .toList();
        return report(suite.name(), results, steps, logs);
    }

    private List<TestResult> report(String name, List<TestResult> results, Steps steps, List<Path> logs)
            throws IOException {
        if (results.isEmpty()) {
            return results;
        }
        if (reports.isPresent()) {
            reports.get().write(name, results);
        }
        boolean allSkipped = results.stream().allMatch(result -> result.outcome() == TestResult.Outcome.SKIPPED);
        if (allSkipped) {
            console.warn("[" + name + "] no test ran: " + results.get(0).message());
        }
        console.info("[" + name + "] " + summary(results));
        boolean failed = !ignoreFailures && results.stream().anyMatch(TestResult::failed);
        console.finished(new FinishedStep("test " + name, failed, summary(results), logs, steps::shown));
        return results;
    }

    public static String summary(List<TestResult> results) {
        return Stream.of(TestResult.Outcome.values())
                .map(outcome -> results.stream()
                                .filter(result -> result.outcome() == outcome)
                                .count() + " " + outcome.label())
                .collect(joining(", "));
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
