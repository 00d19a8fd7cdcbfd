package dev.superbuild.artifact;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Counts, sizes and lists as messages show them. */
public final class Wording {
    private static final int MOST_LISTED = 200;
    private static final List<String> UNITS = List.of("kB", "MB", "GB");

    private Wording() {}

    public static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    public static String size(long bytes) {
        if (bytes < 1000) {
            return count((int) bytes, "byte");
        }
        int unit = 0;
        long tenth = 100;
        for (; unit < UNITS.size() - 1 && (bytes + tenth / 2) / tenth >= 10_000; unit++) {
            tenth *= 1000;
        }
        long tenths = (bytes + tenth / 2) / tenth;
        return tenths / 10 + "." + tenths % 10 + " " + UNITS.get(unit);
    }

    /** Each path on an indented line of its own. */
    static String list(List<String> paths) {
        String shown =
                paths.stream().limit(MOST_LISTED).map(path -> "\n    " + path).collect(joining());
        int more = paths.size() - MOST_LISTED;
        return more > 0 ? shown + "\n    ... and " + more + " more" : shown;
    }
}
