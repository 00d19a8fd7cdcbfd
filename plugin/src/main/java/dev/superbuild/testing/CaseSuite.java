package dev.superbuild.testing;

import dev.superbuild.build.steps.Workbench;
import dev.superbuild.cmake.Hook;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedTestData;
import dev.superbuild.process.LogExcerpt;
import dev.superbuild.process.Steps;
import dev.superbuild.testdata.DataFile;
import dev.superbuild.testing.GtestResults.Entry;
import dev.superbuild.testing.TestResult.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The chosen cases of a YAML suite, and the run of the GoogleTest program that reads them. */
public record CaseSuite(String suite, PlannedTestData.Program program, DataFile data, Workbench bench) {
    private static final int SIGNALLED = 128;

    /** Linux takes no argument of more than 128 KiB. */
    private static final int LONGEST_FILTER = 30_000;

    String name() {
        return program.subproject() + "." + suite;
    }

    String step() {
        return "test-" + suite;
    }

    /** One result for each test that ran or was left out, and one in the suite's name if the whole run is wrong. */
    List<TestResult> run(RunRules rules) throws IOException {
        if (data.cases() == 0) {
            return List.of();
        }
        if (!bench.forHost()) {
            return List.of(
                    result(new Entry(suite, Outcome.SKIPPED, 0, "built for another machine", ""), data.filter()));
        }
        if (!Files.isExecutable(executable())) {
            return List.of(
                    failure(executable() + " was not built; check program in [test_data." + suite + ".run]", ""));
        }
        return Retries.after(runAll(rules.timeout()), rules.retries(), failed -> runAgain(failed, rules.timeout()));
    }

    /** After a crash, the cases that it kept from running must run too. */
    private List<TestResult> runAgain(Set<String> failed, Optional<Duration> timeout) throws IOException {
        if (failed.contains(suite)) {
            return Stream.concat(
                            runAll(timeout).stream(),
                            Stream.of(result(new Entry(suite, Outcome.PASSED, 0, "", ""), "")))
                    .toList();
        }
        String filter = String.join(":", failed);
        boolean clean = launch(filter.length() <= LONGEST_FILTER ? filter : data.filter(), timeout)
                .isEmpty();
        List<Entry> entries = GtestResults.fromXml(xml()).orElse(List.of());
        boolean explained = clean || entries.stream().anyMatch(entry -> entry.outcome() == Outcome.FAILED);
        return explained
                ? entries.stream().map(entry -> result(entry, entry.name())).toList()
                : List.of();
    }

    private Path xml() {
        return bench.folder().resolve(Hook.FOLDER).resolve("gtest-" + suite + ".xml");
    }

    private List<TestResult> runAll(Optional<Duration> timeout) throws IOException {
        Path log = bench.steps().log(step());
        Optional<String> trouble = launch(data.filter(), timeout);
        Optional<List<Entry>> reported = GtestResults.fromXml(xml());
        String why = trouble.orElse("the program ended without writing its results");
        List<Entry> entries = reported.isPresent() ? reported.get() : GtestResults.fromLog(log, why);

        List<TestResult> results = new ArrayList<>(
                entries.stream().map(entry -> result(entry, entry.name())).toList());
        String counts = entries.size() + " of " + data.cases() + " chosen cases ran";
        long mayBeLeftOut =
                data.groups().stream().mapToLong(DataFile.Group::failSomewhere).sum();
        if (reported.isEmpty() || (trouble.isPresent() && results.stream().noneMatch(TestResult::failed))) {
            results.add(failure(why + "; " + counts, LogExcerpt.lastLine(log)));
        } else if (program.checkCount()
                ? entries.size() > data.cases() || entries.size() < data.cases() - mayBeLeftOut
                : entries.isEmpty() && mayBeLeftOut < data.cases()) {
            results.add(failure(
                    counts,
                    "The program must read --data, and start each parameter name with the category. If it does not"
                            + " make one test of each case, set check_count = false in [test_data." + suite
                            + ".run]."));
        } else if (program.checkCount()) {
            for (long i = 1; i <= data.cases() - entries.size(); i++) {
                results.add(result(
                        new Entry(
                                suite + "/not_run_" + i,
                                Outcome.SKIPPED,
                                0,
                                "left out by the program, presumably as a known bug of this platform",
                                ""),
                        data.filter()));
            }
        }
        return results;
    }

    /** How the program ended, unless it ended well. */
    private Optional<String> launch(String filter, Optional<Duration> timeout) throws IOException {
        Path log = bench.steps().log(step());
        String output = "--gtest_output=xml:" + bench.steps().site().owner().vacate(xml());
        List<String> trouble = new ArrayList<>();
        Steps steps = bench.steps();
        steps.run(
                step(),
                command(filter, output),
                Map.of(),
                (command, runner) -> steps.holding(1).run(command, held -> {
                    try (Watchdog watchdog = new Watchdog(log, output, timeout.orElse(Duration.ofDays(36_500)))) {
                        int exitCode = runner.run(held);
                        if (watchdog.fired()) {
                            trouble.add("Timeout");
                        } else if (exitCode != 0) {
                            trouble.add(
                                    exitCode > SIGNALLED
                                            ? "the program crashed with signal " + (exitCode - SIGNALLED)
                                            : "the program ended with exit code " + exitCode);
                        }
                    }
                    return 0;
                }));
        return trouble.stream().findFirst();
    }

    /** A multi-config generator puts it in a folder named after the build type. */
    private Path executable() {
        Path plain = PathNames.resolve(bench.folder(), program.path());
        String name = String.valueOf(plain.getFileName());
        return Stream.of(name, name + ".exe", bench.buildType() + "/" + name, bench.buildType() + "/" + name + ".exe")
                .map(plain::resolveSibling)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElse(plain);
    }

    private List<String> command(String filter, String... more) {
        return Stream.of(
                        List.of(executable().toString()),
                        program.args(),
                        List.of("--data", data.path().toString(), "--gtest_filter=" + filter),
                        List.of(more))
                .flatMap(List::stream)
                .toList();
    }

    private TestResult failure(String message, String output) {
        return result(new Entry(suite, Outcome.FAILED, 0, message, output), data.filter());
    }

    private TestResult result(Entry entry, String filter) {
        return new TestResult(
                program.subproject(),
                entry.name(),
                entry.outcome(),
                entry.seconds(),
                entry.message(),
                entry.output().isEmpty() ? "" : bench.steps().shown(entry.output()),
                entry.outcome() == Outcome.FAILED ? bench.steps().toPaste(command(filter), Map.of()) : "");
    }
}
