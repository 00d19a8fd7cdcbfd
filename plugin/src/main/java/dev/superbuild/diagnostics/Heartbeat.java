package dev.superbuild.diagnostics;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Timer;
import java.util.TimerTask;

/** Says every few seconds that a long step is still running. CI servers end a job that is silent for too long. */
public final class Heartbeat {
    public static final Duration INTERVAL = Duration.ofSeconds(10);

    private Heartbeat() {}

    /** The step. */
    @FunctionalInterface
    public interface Work<T> {
        T run() throws IOException;
    }

    public static <T> T during(String step, Console console, Work<T> work) throws IOException {
        return during(step, INTERVAL, console, work);
    }

    static <T> T during(String step, Duration interval, Console console, Work<T> work) throws IOException {
        Instant start = Instant.now();
        Timer timer = new Timer("superbuild-heartbeat", true);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        console.info(step + ", "
                                + Duration.between(start, Instant.now()).toSeconds() + " s");
                    }
                },
                interval.toMillis(),
                interval.toMillis());
        try {
            return work.run();
        } finally {
            timer.cancel();
        }
    }
}
