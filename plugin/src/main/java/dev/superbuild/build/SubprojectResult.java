package dev.superbuild.build;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/**
 * What became of one subproject, and why.
 *
 * @param observed whether all that the build behind its stage did was seen
 */
public record SubprojectResult(
        String name, Outcome outcome, String reason, Instant start, Duration duration, boolean observed) {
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
        return new SubprojectResult(name, Outcome.FAILED, message, start, duration, observed);
    }
}
