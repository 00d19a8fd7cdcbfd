package dev.superbuild.testing;

import static java.util.stream.Collectors.joining;

import dev.superbuild.process.LogExcerpt;
import java.util.List;
import java.util.Locale;

/**
 * What became of one test.
 *
 * @param message why it failed or was skipped
 * @param rerun a command to paste that runs just this test
 */
public record TestResult(
        String subproject, String name, Outcome outcome, double seconds, String message, String output, String rerun) {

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
