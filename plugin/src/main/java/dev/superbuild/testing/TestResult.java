package dev.superbuild.testing;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.process.LogExcerpt;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What became of one test.
 *
 * @param message why it failed or was skipped
 * @param rerun a command to paste that runs just this test
 * @param cached whether it did not run, since it has passed before with the same inputs
 * @param otherFailures of a test that was retried: the runs before the one that passed, or else those after the first
 */
public record TestResult(
        String subproject,
        String name,
        Outcome outcome,
        double seconds,
        String message,
        String output,
        String rerun,
        boolean cached,
        List<TestResult> otherFailures) {

    private static final int OUTPUT_LINES = 30;

    /** A test that could not be started, or that ctest never came to, has FAILED. */
    public enum Outcome {
        PASSED,
        FAILED,
        SKIPPED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Of a single run. */
    public TestResult(
            String subproject,
            String name,
            Outcome outcome,
            double seconds,
            String message,
            String output,
            String rerun) {
        this(subproject, name, outcome, seconds, message, output, rerun, false, List.of());
    }

    static Set<String> namesOfFailed(List<TestResult> results) {
        return results.stream().filter(TestResult::failed).map(TestResult::name).collect(toSet());
    }

    /** Whether it has passed only on a retry. */
    public boolean flaky() {
        return outcome == Outcome.PASSED && !otherFailures.isEmpty();
    }

    /** A retry that is skipped has not shown that it can pass. A test that had passed may be run again for its fixture, and fail then. */
    TestResult followedBy(TestResult retry) {
        if (!failed()) {
            return retry.failed() ? retry.with(otherFailures.stream()) : this;
        }
        return switch (retry.outcome) {
            case PASSED -> retry.with(Stream.concat(Stream.of(with(Stream.empty())), otherFailures.stream()));
            case FAILED -> with(Stream.concat(otherFailures.stream(), Stream.of(retry)));
            case SKIPPED -> this;
        };
    }

    private TestResult with(Stream<TestResult> failures) {
        return new TestResult(subproject, name, outcome, seconds, message, output, rerun, cached, failures.toList());
    }

    public boolean failed() {
        return outcome == Outcome.FAILED;
    }

    /** For a failed test: how it ended, and the end of its output. */
    String explanation() {
        List<String> lines = output.lines().toList();
        String end = lines.stream()
                .skip(Math.max(0, lines.size() - OUTPUT_LINES))
                .map(line -> "\n    " + LogExcerpt.printable(line))
                .collect(joining());
        String why = message.isEmpty() || message.equals("Failed") ? "" : " (" + message + ")";
        return "Test %s of \"%s\" failed%s%s"
                .formatted(LogExcerpt.printable(name), subproject, why, end.isEmpty() ? "." : ":" + end);
    }
}
