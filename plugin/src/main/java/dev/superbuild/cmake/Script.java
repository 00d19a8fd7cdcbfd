package dev.superbuild.cmake;

import dev.superbuild.files.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The commands of a CMake script. Conditions are not evaluated, so every branch counts. */
public final class Script {
    private final String text;
    private int at;

    /** One command. Variable references stay as they are written. {@code start} and {@code end} are places in the text. */
    public record Call(String name, List<String> arguments, int start, int end) {
        /** The arguments from just after {@code keyword} on; none if it is not there. */
        List<String> after(String keyword) {
            int place = arguments.indexOf(keyword);
            return place < 0 ? List.of() : arguments.subList(place + 1, arguments.size());
        }
    }

    private Script(String text) {
        this.text = text;
        this.at = text.startsWith("\uFEFF") ? 1 : 0;
    }

    static List<Call> read(Path file) throws IOException {
        return Files.isRegularFile(file) ? parse(TextFiles.read(file)) : List.of();
    }

    public static List<Call> parse(String text) {
        return new Script(text).calls();
    }

    private List<Call> calls() {
        List<Call> calls = new ArrayList<>();
        List<String> words = new ArrayList<>();
        int depth = 0;
        int start = 0;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c == '#') {
                at++;
                if (bracketed().isEmpty()) {
                    at = find("\n", at);
                }
            } else if (c == '(' || c == ')' || Character.isWhitespace(c)) {
                at++;
                depth = Math.max(0, depth + (c == '(' ? 1 : c == ')' ? -1 : 0));
                if (c == ')' && depth == 0 && !words.isEmpty()) {
                    calls.add(new Call(
                            words.getFirst().toLowerCase(Locale.ROOT), words.subList(1, words.size()), start, at));
                    words = new ArrayList<>();
                }
            } else {
                start = words.isEmpty() ? at : start;
                words.add(bracketed().orElseGet(this::word));
            }
        }
        return calls;
    }

    /** Reads {@code [=[text]=]}, if that starts here. */
    private Optional<String> bracketed() {
        int equals = at + 1;
        while (text.startsWith("[", at) && text.startsWith("=", equals)) {
            equals++;
        }
        if (!text.startsWith("[", at) || !text.startsWith("[", equals)) {
            return Optional.empty();
        }
        String close = "]" + text.substring(at + 1, equals) + "]";
        int end = find(close, equals);
        at = Math.min(text.length(), end + close.length());
        return Optional.of(text.substring(equals + 1, end));
    }

    private String word() {
        boolean quoted = text.charAt(at) == '"';
        // An unquoted argument may have a quoted part, as in -DNAME="a (b)".
        boolean inQuotedPart = false;
        StringBuilder word = new StringBuilder();
        for (at += quoted ? 1 : 0; at < text.length(); at++) {
            char c = text.charAt(at);
            boolean separates = c == '(' || c == ')' || c == '#' || Character.isWhitespace(c);
            if (quoted ? c == '"' : c == '\n' || (separates && !inQuotedPart)) {
                break;
            }
            inQuotedPart ^= c == '"';
            word.append(c == '\\' && at + 1 < text.length() ? text.charAt(++at) : c);
        }
        at += quoted ? 1 : 0;
        return word.toString();
    }

    private int find(String wanted, int from) {
        int place = text.indexOf(wanted, from);
        return place < 0 ? text.length() : place;
    }
}
