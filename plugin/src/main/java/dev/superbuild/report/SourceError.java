package dev.superbuild.report;

import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.files.LogLines;
import dev.superbuild.process.LogExcerpt;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An error that a compiler or CMake gave for a line of a file. {@code column} is 0 if it gave none. */
record SourceError(String file, int line, int column, String message) {
    private static final int MESSAGE_LINES = 20;
    private static final Pattern GNU = Pattern.compile("(\\S.*?):(\\d{1,9})(?::(\\d{1,9}))?: (?:fatal )?error: (.*)");
    private static final Pattern MSVC =
            Pattern.compile("(\\S.*?)\\((\\d{1,9})(?:,(\\d{1,9}))?\\) ?: (?:fatal )?error:? (.*)");
    private static final Pattern CMAKE = Pattern.compile("CMake Error at (.+?):(\\d{1,9})(?: \\(\\w+\\))?:");

    /** The first {@code most} different ones in the step's logs. */
    static Set<SourceError> in(FinishedStep step, int most) throws IOException {
        Set<SourceError> errors = new LinkedHashSet<>();
        for (Path log : step.logs()) {
            try (LogLines lines = LogLines.of(log)) {
                String line = next(lines, step);
                while (line != null && errors.size() < most) {
                    Matcher cmake = CMAKE.matcher(line);
                    if (cmake.matches()) {
                        List<String> text = new ArrayList<>();
                        for (line = next(lines, step);
                                line != null && (line.isEmpty() || line.startsWith(" "));
                                line = next(lines, step)) {
                            if (!line.isBlank() && text.size() < MESSAGE_LINES) {
                                text.add(line.strip());
                            }
                        }
                        errors.add(new SourceError(
                                cmake.group(1), Integer.parseInt(cmake.group(2)), 0, String.join("\n", text)));
                    } else {
                        ofCompiler(line).ifPresent(errors::add);
                        line = next(lines, step);
                    }
                }
            }
        }
        return errors;
    }

    private static @Nullable String next(LogLines lines, FinishedStep step) throws IOException {
        String line = lines.next();
        return line == null
                ? null
                : LogExcerpt.cut(LogExcerpt.withoutControls(step.translate().apply(line)), 2000);
    }

    private static Optional<SourceError> ofCompiler(String line) {
        return Stream.of(GNU, MSVC)
                .map(pattern -> pattern.matcher(line))
                .filter(Matcher::matches)
                .findFirst()
                .map(match -> new SourceError(
                        match.group(1),
                        Integer.parseInt(match.group(2)),
                        Integer.parseInt(Objects.toString(match.group(3), "0")),
                        match.group(4)));
    }
}
