package dev.superbuild.testing;

import static java.util.stream.Collectors.joining;

import dev.superbuild.build.steps.Workbench;
import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.TestNames;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.process.Command;
import dev.superbuild.process.Steps;
import dev.superbuild.testing.listing.CtestListing;
import dev.superbuild.testing.listing.CtestTest;
import dev.superbuild.testing.listing.Demand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** ctest's runs in one build folder. */
record Ctest(Workbench bench) {
    static final String LIST_STEP = "list-tests";

    CtestListing list(UnaryOperator<Command> wrap) throws IOException {
        if (!Files.exists(bench.folder().resolve("CTestTestfile.cmake"))) {
            return CtestListing.EMPTY;
        }
        Steps steps = bench.steps().through(wrap);
        return CtestListing.read(
                steps.outputOf(LIST_STEP, command("--show-only=json-v1"), steps.holding(1)), steps.log(LIST_STEP));
    }

    boolean runsHere() {
        return bench.forHost() || bench.emulated();
    }

    /** One result for each test. The tests that serve their fixtures are among them, and only ctest itself gets {@code variables}. */
    List<TestResult> run(List<CtestTest> tests, Optional<Duration> timeout, Map<String, String> variables)
            throws IOException {
        Path numbers = bench.folder().resolve(Hook.FOLDER).resolve("chosen-tests.txt");
        Path results = numbers.resolveSibling("ctest-results.xml");
        OwnedFolder owner = bench.steps().site().owner();
        owner.write(
                numbers,
                tests.stream().map(test -> Integer.toString(test.number())).collect(joining(",", "0,0,0,", "\n")));
        owner.delete(results);
        Demand demand = Demand.ofAll(tests);
        int jobs = Math.min(bench.jobs(), demand.processors());
        List<String> command = command(
                "--output-on-failure",
                "--test-output-truncation",
                "middle",
                "-j",
                Integer.toString(jobs),
                "-I",
                numbers.toString(),
                "--output-junit",
                results.toString());
        timeout.ifPresent(limit -> command.addAll(List.of("--timeout", Long.toString(limit.toSeconds()))));
        // Failed tests are read from the results. Only a ctest that wrote none has itself failed.
        bench.steps().run("test", command, Map.of(), (each, runner) -> {
            int exitCode = bench.steps()
                    .holding(Math.max(jobs, demand.jobsOfWidest()), demand.resources())
                    .run(each.withVariables(variables), runner);
            return Files.exists(results) ? 0 : Math.max(1, exitCode);
        });
        return withMissing(tests, CtestResults.read(results, bench.steps().log("test"), this));
    }

    private List<TestResult> withMissing(List<CtestTest> chosen, List<TestResult> reported) {
        Map<String, Integer> left = new HashMap<>();
        reported.forEach(result -> left.merge(result.name(), 1, Integer::sum));
        List<TestResult> all = new ArrayList<>(reported);
        for (CtestTest test : chosen) {
            if (left.merge(test.name(), -1, Integer::sum) < 0) {
                all.add(result(test.name(), TestResult.Outcome.FAILED, 0, "chosen, but ctest did not run it", ""));
            }
        }
        return all;
    }

    TestResult result(String test, TestResult.Outcome outcome, double seconds, String message, String output) {
        String rerun = outcome == TestResult.Outcome.FAILED
                ? bench.steps().toPaste(command("--output-on-failure", "-R", TestNames.regex(List.of(test))), Map.of())
                : "";
        return new TestResult(
                bench.subproject().name(),
                test,
                outcome,
                seconds,
                message,
                bench.steps().shown(output),
                rerun);
    }

    private List<String> command(String... arguments) {
        List<String> command = new ArrayList<>(List.of(bench.ctest(), "-C", bench.buildType()));
        command.addAll(List.of(arguments));
        return command;
    }
}
