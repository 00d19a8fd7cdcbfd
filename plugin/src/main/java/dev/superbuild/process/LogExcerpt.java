package dev.superbuild.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.files.LogLines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Picks the lines of a step's log that a user wants to see first. */
public final class LogExcerpt {
    private static final int LINES = 14;
    private static final int LINE_LENGTH = 500;
    private static final int TAIL_BYTES = 16 * 1024;
    private static final Pattern ERROR = Pattern.compile(
            "CMake Error|\\b[Ee]rror(?: [A-Z]+\\d+)?:|undefined reference|multiple definition|ld: cannot |^Traceback ");
    /** What a build tool says when it gives up for a reason of its own. CMake may indent it, or put words before it. */
    private static final Pattern FATAL =
            Pattern.compile("\\bninja: (?:error|fatal):|^g?make(?:\\[\\d+])?: \\*\\*\\* (?!\\[|Wait|Delet)");

    private static final Pattern NINJA_WARNING = Pattern.compile("\\s*ninja: warning:.*");

    private static final Pattern CONTROL = Pattern.compile("\\e\\[[0-9;]*[A-Za-z]|[\\p{Cc}\\p{Zl}\\p{Zp}&&[^\\t]]");

    private LogExcerpt() {}

    /** The first error and what follows it, or else the log's end. A build tool's own complaint is always among them. */
    public static List<String> firstError(Path log) throws IOException {
        List<String> excerpt = new ArrayList<>();
        boolean failedCommandSeen = false;
        String fatal = "";
        try (LogLines reader = LogLines.of(log)) {
            for (String line = reader.next(); line != null; line = reader.next()) {
                if (fatal.isEmpty() && FATAL.matcher(line).find()) {
                    fatal = line;
                }
                if (line.isBlank() || NINJA_WARNING.matcher(line).matches()) {
                    continue;
                }
                if (!failedCommandSeen && line.startsWith("FAILED: ")) {
                    // Ninja says which command failed, so an "error" before this came from one that did not.
                    failedCommandSeen = true;
                    excerpt.clear();
                    reader.next();
                } else if (excerpt.isEmpty() ? ERROR.matcher(line).find() : excerpt.size() < LINES) {
                    excerpt.add(line);
                }
            }
        }
        List<String> tail = excerpt.isEmpty() ? tail(log) : excerpt;
        List<String> shown = new ArrayList<>(tail.subList(Math.max(0, tail.size() - LINES), tail.size()));
        if (!shown.contains(fatal)) {
            shown.add(fatal);
        }
        return shown.stream()
                .map(LogExcerpt::printable)
                .filter(line -> !line.isBlank() && !line.startsWith("$ (cd "))
                .toList();
    }

    /** The latest line, as a sign of progress. */
    public static String lastLine(Path log) throws IOException {
        List<String> lines = tail(log);
        return lines.isEmpty() ? "" : printable(lines.getLast());
    }

    private static List<String> tail(Path log) throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(Math.max(0, Files.size(log) - TAIL_BYTES));
            return new String(in.readNBytes(TAIL_BYTES), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .toList();
        }
    }

    /** The line cut short, and without colors and other control characters. */
    public static String printable(String line) {
        return withoutControls(cut(line, LINE_LENGTH));
    }

    public static String cut(String line, int length) {
        return line.length() > length ? line.substring(0, length) + "..." : line;
    }

    public static String withoutControls(String line) {
        return CONTROL.matcher(line).replaceAll("");
    }
}
