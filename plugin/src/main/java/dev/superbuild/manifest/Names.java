package dev.superbuild.manifest;

import dev.superbuild.diagnostics.Position;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.Spelling;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What names and folders may look like. They become parts of paths, file names and Maven classifiers. */
public final class Names {
    public static final List<String> PLATFORMS = List.of("linux", "windows", "macos");

    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.+-]{0,99}");

    private Names() {}

    /** The nearest legal name, with room left for a suffix; nothing if no part of the text can be used. */
    public static Optional<String> nearestPlain(String text) {
        String name = Normalizer.normalize(text, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9_.+]+", "-")
                .replaceAll("^[_.+-]+|[.-]+$", "");
        return Optional.of(name.substring(0, Math.min(name.length(), 90))).filter(PLAIN.asMatchPredicate());
    }

    static void checkPlain(String kind, String name, Position position, Problems problems) {
        if (!PLAIN.matcher(name).matches()) {
            problems.add(
                    position,
                    "\"" + name + "\" cannot be the name of " + kind + ".",
                    "Use up to 100 ASCII letters, digits and the signs _ . + -, and start with a letter or digit.");
        }
    }

    /** For an artifact, component or target: an archive's name joins the three with underscores. */
    public static void checkArchivePart(String kind, String name, Position position, Problems problems) {
        checkPlain(kind, name, position, problems);
        if (name.contains("_")) {
            problems.add(
                    position,
                    "\"" + name + "\" cannot be the name of " + kind + ": \"_\" separates the parts of archive names.",
                    "Call it \"" + name.replace('_', '-') + "\".");
        }
    }

    /** The folder without empty and "." segments. It must lie in the tree. */
    public static String treeFolder(Text folder, Problems problems) {
        String text = folder.value();
        List<String> segments = Stream.of(text.split("/", -1))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .toList();
        if (segments.isEmpty()
                || segments.contains("..")
                || text.startsWith("/")
                || text.chars().anyMatch(c -> c < ' ' || c == '\\' || c == ':' || c == ';')) {
            problems.add(
                    folder.position(),
                    "\"" + text + "\" is not a folder in the tree.",
                    "Write a relative path with forward slashes, and without \"..\", \":\" or \";\".");
        }
        return String.join("/", segments);
    }

    /** The usual name of a processor that goes by several. */
    public static String processor(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return switch (lower) {
            case "amd64", "x64", "x86-64" -> "x86_64";
            case "arm64", "aarch_64" -> "aarch64";
            case "i386", "i486", "i586", "i686", "x86_32" -> "x86";
            default -> lower;
        };
    }

    /** The usual name of a platform; TheRock's descriptors say "darwin". */
    public static String platform(Text name, Problems problems) {
        String lower = name.value().toLowerCase(Locale.ROOT);
        String platform = lower.equals("darwin") ? "macos" : lower;
        if (!PLATFORMS.contains(platform)) {
            problems.add(
                    name.position(), "unknown platform \"" + name.value() + "\".", Spelling.suggest(lower, PLATFORMS));
        }
        return platform;
    }
}
