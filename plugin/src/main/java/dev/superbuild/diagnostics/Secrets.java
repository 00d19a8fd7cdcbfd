package dev.superbuild.diagnostics;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that no log, plan or report shows. Each is shown as the shell variable that stands for it. */
public final class Secrets {
    public static final Secrets NONE = new Secrets(Map.of());

    /** A shorter value would be found all over a log, and where it is hidden would give it away. */
    private static final int SHORTEST = 4;

    private static final Pattern TELLING_NAME = Pattern.compile(
            "(?i)pass(word|wd|phrase)|secret|token(?!i[sz])|credential|(api|access|private|licen[cs]e|signing)[._-]?key"
                    + "|(?<!^env)[._-](pass|pwd)$");

    private final Map<String, String> values = new TreeMap<>();
    private final List<Map.Entry<String, String>> pieces = new ArrayList<>();
    private final Pattern anyPiece;

    /** Takes each value by the name of its variable. */
    public Secrets(Map<String, String> byVariable) {
        byVariable.forEach((name, value) -> {
            if (canBeHidden(value)) {
                values.put(name, value);
            }
        });
        // Output is read a line at a time, and CMake breaks a value up at spaces and semicolons.
        values.forEach(
                (name, value) -> Stream.concat(value.lines().map(String::strip), Stream.of(value.split("[\\s;]+", -1)))
                        .distinct()
                        .filter(Secrets::canBeHidden)
                        .forEach(piece -> pieces.add(Map.entry(name, piece))));
        pieces.sort(Comparator.comparingInt(piece -> -piece.getValue().length()));
        anyPiece = Pattern.compile(pieces.stream()
                .map(piece -> "(" + Escapes.anySpelling(piece.getValue()) + ")")
                .collect(joining("|")));
    }

    public static boolean canBeHidden(String value) {
        return value.length() >= SHORTEST;
    }

    /** Whether a property or an option is named like a password or a token. */
    public static boolean isTelling(String name) {
        return TELLING_NAME.matcher(name).find();
    }

    /** The shell variable that stands for a property: {@code REPO_PASSWORD} for {@code repo.password}. */
    public static String variableFor(String property) {
        return property.startsWith("env.")
                ? property.substring("env.".length())
                : property.replaceAll("\\W|^(?=\\d)", "_").toUpperCase(Locale.ROOT);
    }

    public boolean isEmpty() {
        return pieces.isEmpty();
    }

    /** The variables and their whole values, the longest value first. */
    public List<Map.Entry<String, String>> longestFirst() {
        return values.entrySet().stream()
                .sorted(Comparator.comparingInt(secret -> -secret.getValue().length()))
                .toList();
    }

    public Secrets and(Secrets others) {
        Map<String, String> all = new TreeMap<>(values);
        all.putAll(others.values);
        return all.equals(values) ? this : new Secrets(all);
    }

    public String hide(String text) {
        if (isEmpty()) {
            return text;
        }
        StringBuilder hidden = new StringBuilder();
        hideUpTo(text.length(), text, hidden);
        return hidden.toString();
    }

    /** Without its cause if that quotes a secret, since {@code mvn -X} prints causes. */
    public SuperbuildException hide(SuperbuildException failure) {
        String hidden = hide(failure.getMessage());
        return hidden.equals(failure.getMessage()) ? failure : new SuperbuildException(hidden);
    }

    /** Appends the text before {@code limit}, and the rest of a secret that begins there. Returns how far it got. */
    int hideUpTo(int limit, String text, StringBuilder hidden) {
        int done = 0;
        for (Matcher match = anyPiece.matcher(text);
                !isEmpty() && match.find() && match.start() < limit;
                done = match.end()) {
            int piece = 0;
            while (match.start(piece + 1) < 0) {
                piece++;
            }
            hidden.append(text, done, match.start())
                    .append("${")
                    .append(pieces.get(piece).getKey())
                    .append('}');
        }
        int end = Math.max(done, limit);
        hidden.append(text, done, end);
        return end;
    }

    /** The most characters that a secret can take in a text. */
    int longestSpelling() {
        return isEmpty() ? 0 : pieces.getFirst().getValue().length() * Escapes.MOST_GROWTH;
    }

    /** The same secrets for bytes that were read as Latin-1, which keeps every byte as it is. */
    Secrets asLatin1() {
        Map<String, String> bytes = new TreeMap<>(values);
        bytes.replaceAll((name, value) -> new String(value.getBytes(UTF_8), ISO_8859_1));
        return new Secrets(bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Secrets secrets && secrets.values.equals(values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }
}
