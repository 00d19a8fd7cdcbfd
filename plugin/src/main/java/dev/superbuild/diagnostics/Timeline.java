package dev.superbuild.diagnostics;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** When the work that follows the build was done. Any thread may use it. */
public final class Timeline {
    private final List<Span> spans = new ArrayList<>();

    /** One piece of work, such as the tests of a subproject. */
    public record Span(String name, Instant start, Duration duration) {}

    /** What is timed. */
    @FunctionalInterface
    public interface Work<T> {
        T run() throws IOException;
    }

    /** Work that fails has taken its time too. */
    public <T> T time(String name, Work<T> work) throws IOException {
        Instant start = Instant.now();
        try {
            return work.run();
        } finally {
            add(new Span(name, start, Duration.between(start, Instant.now())));
        }
    }

    private synchronized void add(Span span) {
        spans.add(span);
    }

    /** In the order of their start. */
    public synchronized List<Span> spans() {
        return spans.stream().sorted(Comparator.comparing(Span::start)).toList();
    }
}
