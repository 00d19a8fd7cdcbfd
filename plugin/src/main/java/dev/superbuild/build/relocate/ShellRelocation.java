package dev.superbuild.build.relocate;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts a variable in the place of the SDK's root in shell code, in the form that each kind of quoting needs. */
final class ShellRelocation {
    static final String VARIABLE = "superbuild_sdk_root";

    private static final String REFERENCE = "${" + VARIABLE + "}";
    private static final Pattern HERE_DOCUMENT =
            Pattern.compile("<<(-?)[ \\t]*+((?:'[^'\\n]*+'|\"[^\"\\n]*+\"|\\\\.|[^\\s;&|<>()'\"\\\\])++)");

    /** Stands for the end of {@code $'...'}, in which a backslash escapes. */
    private static final char ESCAPING_QUOTE = '$';

    private final String text;
    private final Pattern root;
    private final Matcher roots;
    private final StringBuilder out = new StringBuilder();

    /** The characters that will close what is open here, the innermost first. */
    private final Deque<Character> open = new ArrayDeque<>();

    private final List<HereDocument> pending = new ArrayList<>();
    private int at;

    /** One that this line has announced. {@code start} and {@code end} are those of its delimiter in the output. */
    private record HereDocument(String delimiter, boolean quoted, boolean indented, int start, int end) {}

    private ShellRelocation(String text, Pattern root) {
        this.text = text;
        this.root = root;
        roots = root.matcher(text).useTransparentBounds(true);
    }

    static String apply(String code, Pattern root) {
        ShellRelocation relocation = new ShellRelocation(code, root);
        while (relocation.at < code.length()) {
            relocation.step();
        }
        return relocation.out.toString();
    }

    private void step() {
        char inside = open.isEmpty() ? ' ' : open.getFirst();
        char c = text.charAt(at);
        if (roots.region(at, text.length()).lookingAt()) {
            out.append(reference(inside));
            at = roots.end();
        } else if (c == (inside == ESCAPING_QUOTE ? '\'' : inside) && !open.isEmpty()) {
            open.pop();
            copy(1);
        } else if (inside == '\'') {
            copy(1);
        } else if (c == '\\') {
            copy(2);
        } else if (inside == ESCAPING_QUOTE) {
            copy(1);
        } else if (inside != '"' && text.startsWith("$'", at)) {
            open.push(ESCAPING_QUOTE);
            copy(2);
        } else if (text.startsWith("$((", at)
                || (inside != '"'
                        && text.startsWith("((", at)
                        && text.substring(at, endOfLine(at)).contains("))"))) {
            copy(Math.max(1, text.indexOf("))", at) + 2 - at));
        } else if (text.startsWith("$(", at)) {
            open.push(')');
            copy(2);
        } else if (c == '`' || (inside != '"' && (c == '"' || c == '\'' || (c == '(' && inside == ')')))) {
            open.push(c == '(' ? ')' : c);
            copy(1);
        } else if (inside == '"') {
            copy(1);
        } else {
            stepUnquoted(c);
        }
    }

    private static String reference(char inside) {
        String quoted = '"' + REFERENCE + '"';
        return switch (inside) {
            case '"' -> REFERENCE;
            case '\'' -> "'" + quoted + "'";
            case ESCAPING_QUOTE -> "'" + quoted + "$'";
            default -> quoted;
        };
    }

    private void stepUnquoted(char c) {
        Matcher here = c == '<' ? HERE_DOCUMENT.matcher(text).region(at, text.length()) : null;
        if (c == '#' && (at == 0 || " \t\n;".indexOf(text.charAt(at - 1)) >= 0)) {
            out.append(replace(text.substring(at, endOfLine(at))));
            at = endOfLine(at);
        } else if (text.startsWith("<<<", at)) {
            copy(3);
        } else if (here != null && here.lookingAt()) {
            String delimiter = here.group(2).replaceAll("['\"\\\\]", "");
            copy(here.end() - at);
            pending.add(new HereDocument(
                    delimiter,
                    !delimiter.equals(here.group(2)),
                    !here.group(1).isEmpty(),
                    out.length() - here.group(2).length(),
                    out.length()));
        } else {
            copy(1);
            if (c == '\n') {
                takeHereDocuments();
            }
        }
    }

    /** A quoted one expands no variable. So it loses its quotes, and all else in it is escaped instead. */
    private void takeHereDocuments() {
        int shift = 0;
        for (HereDocument document : pending) {
            int start = at;
            while (at < text.length() && !ends(document, text.substring(at, endOfLine(at)))) {
                at = Math.min(text.length(), endOfLine(at) + 1);
            }
            String body = text.substring(start, at);
            if (document.quoted && root.matcher(body).find()) {
                String delimiter = "SUPERBUILD_END";
                out.replace(document.start + shift, document.end + shift, delimiter);
                shift += delimiter.length() - (document.end - document.start);
                out.append(Stream.of(root.split(body, -1))
                                .map(part -> part.replaceAll("[\\\\$`]", "\\\\$0"))
                                .collect(joining(REFERENCE)))
                        .append(delimiter);
                at = endOfLine(at);
                copy(1);
            } else {
                out.append(replace(body));
                copy(endOfLine(at) + 1 - at);
            }
        }
        pending.clear();
    }

    private static boolean ends(HereDocument document, String line) {
        return (document.indented ? line.replaceFirst("^\\t+", "") : line).equals(document.delimiter);
    }

    private String replace(String part) {
        return root.matcher(part).replaceAll(Matcher.quoteReplacement(REFERENCE));
    }

    private int endOfLine(int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }

    private void copy(int count) {
        int end = Math.min(text.length(), at + count);
        out.append(text, at, end);
        at = end;
    }
}
