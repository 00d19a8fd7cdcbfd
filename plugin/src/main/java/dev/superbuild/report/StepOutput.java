package dev.superbuild.report;

import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.files.LogLines;
import dev.superbuild.process.LogExcerpt;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** A finished step's logs and summary, as lines that are safe to print between markers. */
final class StepOutput {
    /** Of a longer log, this many lines are shown from each end. */
    static final int END_LINES = 5000;

    private static final int LINE_LENGTH = 2000;

    private StepOutput() {}

    static List<String> of(FinishedStep step) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path log : step.logs()) {
            List<String> head = new ArrayList<>();
            Deque<String> tail = new ArrayDeque<>();
            long leftOut = 0;
            try (LogLines reader = LogLines.of(log)) {
                for (String line = reader.next(); line != null; line = reader.next()) {
                    (head.size() < END_LINES ? head : tail)
                            .add(LogExcerpt.cut(step.translate().apply(line), LINE_LENGTH));
                    if (tail.size() > END_LINES) {
                        tail.remove();
                        leftOut++;
                    }
                }
            }
            if (leftOut > 0) {
                head.add("... " + leftOut + " more lines are in " + log);
            }
            Stream.concat(head.stream(), tail.stream())
                    .map(Markers::defusedLine)
                    .forEach(lines::add);
        }
        lines.addAll(Markers.defused(step.summary()));
        return lines;
    }

    static String headline(String text) {
        return LogExcerpt.cut(text.strip().lines().findFirst().orElse(""), 200);
    }
}
