package dev.superbuild.build;

import dev.superbuild.diagnostics.Problems;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/**
 * What became of one subproject, and why.
 *
 * @param observed whether all that the build behind its stage did was seen
 * @param resumed whether its build began from a build folder in a cache
 */
public record SubprojectResult(
        String name,
        Outcome outcome,
        String reason,
        Instant start,
        Duration duration,
        boolean observed,
        boolean resumed) {
    /** CONFIGURED comes only of the configure goal. */
    public enum Outcome {
        BUILT,
        RESTORED,
        CONFIGURED,
        UP_TO_DATE,
        FAILED,
        SKIPPED;

        /** As reports spell it. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public boolean succeeded() {
        return outcome != Outcome.FAILED && outcome != Outcome.SKIPPED;
    }

    SubprojectResult failed(String message) {
        return new SubprojectResult(name, Outcome.FAILED, message, start, duration, observed, resumed);
    }

    SubprojectResult resumedIf(boolean later) {
        return new SubprojectResult(name, outcome, reason, start, duration, observed, resumed || later);
    }

    /** What to report of a subproject that was staged twice. */
    SubprojectResult following(SubprojectResult earlier) {
        return outcome == Outcome.UP_TO_DATE ? earlier : this;
    }

    public static void throwFailures(List<SubprojectResult> results) {
        Problems failures = new Problems();
        results.stream()
                .filter(result -> result.outcome == Outcome.FAILED)
                .forEach(result -> failures.add(result.reason, ""));
        failures.throwIfAny();
    }
}
