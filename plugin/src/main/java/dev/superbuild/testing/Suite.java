package dev.superbuild.testing;

import static java.util.stream.Collectors.joining;

import dev.superbuild.build.steps.Workbench;
import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.TestNames;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The tests of one build folder, and ctest's runs there.
 *
 * @param fixtures the tests that ctest adds to a run that needs them, whether or not they are among {@code tests}
 */
public record Suite(Workbench bench, List<CtestTest> tests, List<CtestTest> fixtures) {
    static final String LIST_STEP = "list-tests";

    public static Suite of(Workbench bench) throws IOException {
        if (!Files.exists(bench.folder().resolve("CTestTestfile.cmake"))) {
            return new Suite(bench, List.of(), List.of());
        }
        Steps steps = bench.steps();
        List<CtestTest> tests = CtestListing.read(
                steps.outputOf(LIST_STEP, ctest(bench, "--show-only=json-v1"), steps.holding(1)), steps.log(LIST_STEP));
        return new Suite(
                bench, tests, tests.stream().filter(CtestTest::servesFixture).toList());
    }

    /** Without the tests of other names. */
    public Suite only(Predicate<String> wanted) {
        return new Suite(
                bench, tests.stream().filter(test -> wanted.test(test.name())).toList(), fixtures);
    }

    public String name() {
        return bench.subproject().name();
    }

    /** One result for each chosen test, and for each fixture that ctest added. */
    public List<TestResult> run(List<CtestTest> chosen, Optional<Duration> timeout) throws IOException {
        if (chosen.isEmpty()) {
            return List.of();
        }
        if (!runsHere()) {
            String why = "built for another machine, and CMAKE_CROSSCOMPILING_EMULATOR is not set";
            return chosen.stream()
                    .map(test -> result(test.name(), TestResult.Outcome.SKIPPED, 0, why, ""))
                    .toList();
        }
        Path numbers = bench.folder().resolve(Hook.FOLDER).resolve("chosen-tests.txt");
        Path results = numbers.resolveSibling("ctest-results.xml");
        OwnedFolder owner = bench.steps().site().owner();
        owner.write(
                numbers,
                chosen.stream().map(test -> Integer.toString(test.number())).collect(joining(",", "0,0,0,", "\n")));
        owner.delete(results);
        Demand demand = Demand.ofAll(
                Stream.concat(chosen.stream(), fixtures.stream()).distinct().toList());
        int jobs = Math.min(bench.jobs(), demand.processors());
        List<String> command = ctest(
                bench,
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
                    .run(each, runner);
            return Files.exists(results) ? 0 : Math.max(1, exitCode);
        });
        return withMissing(chosen, CtestResults.read(results, bench.steps().log("test"), this));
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
        String exactly = TestNames.regex(List.of(test));
        String rerun = outcome == TestResult.Outcome.FAILED
                ? bench.steps().toPaste(ctest(bench, "--output-on-failure", "-R", exactly), Map.of())
                : "";
        return new TestResult(
                name(), test, outcome, seconds, message, bench.steps().shown(output), rerun);
    }

    private boolean runsHere() {
        return bench.forHost() || bench.emulated();
    }

    private static List<String> ctest(Workbench bench, String... arguments) {
        List<String> command = new ArrayList<>(List.of(bench.ctest(), "-C", bench.buildType()));
        command.addAll(List.of(arguments));
        return command;
    }
}
