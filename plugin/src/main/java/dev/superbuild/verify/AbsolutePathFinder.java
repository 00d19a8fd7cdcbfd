package dev.superbuild.verify;

import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the absolute paths in a text, outside its comments. It looks at each character a bounded number of times. */
final class AbsolutePathFinder {
    /** After these, a slash starts a path. After others it continues one, or belongs to a URL or a pattern. */
    private static final String OPENERS = " \t\n=;,:(>[\"'";

    /** A quote after one of these closes a string, as in {@code "$root"/lib}. */
    private static final String BEFORE_OPENING_QUOTE = " \t\n=;,:([{\\";

    private static final Pattern FLAG = Pattern.compile("(?<![\\w-])-(?:[ILRBF]|isystem)$");
    private static final Pattern FLAG_OR_URL = Pattern.compile("(?:(?<![\\w-])-[\\w-]+|file://)$");
    private static final Pattern PARENT_FIRST = Pattern.compile("/\\.\\.?/");

    /** A value, and the operator with which Python, JavaScript, Perl, Lua or Ruby puts a string behind it. */
    private static final Pattern JOINED =
            Pattern.compile("[\\w)\\]}][\\s\\\\]*+(?:(?:\\+|\\.\\.?|<<)[\\s\\\\]*+|(?<=\\s)[+.]=\\s*+)[\"']\\z");

    private static final Pattern BRACKET_COMMENT = Pattern.compile("#\\[(=*+)\\[");
    private static final String LONG_QUOTE = "\"\"\"";
    private static final int LONGEST_LEAD = 100;

    private final String text;
    private final TextKind kind;
    private final List<String> known;
    private int line = 1;
    private int lineStart;
    private boolean inLongString;

    /**
     * One path.
     *
     * @param lead what stands before it on its line, or the end of that
     * @param appended whether it seems to continue a path that is known only at run time
     */
    record Hit(int offset, int line, String lead, String path, boolean appended) {}

    /** The {@code known} folders are also found where nothing else would be taken for the start of a path. */
    AbsolutePathFinder(String text, TextKind kind, List<String> known) {
        this.known = known;
        this.text = text;
        this.kind = kind;
    }

    void forEach(Consumer<Hit> action) {
        boolean quoted = false;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\n') {
                line++;
                lineStart = at + 1;
                quoted = false;
            } else if (c == '"' && kind == TextKind.SCRIPT && text.startsWith(LONG_QUOTE, at)) {
                at = afterLongQuote(at) - 1;
            } else if (c == '=' && isPod(at)) {
                at = skipLines(at, "\n=cut") - 1;
            } else if (c == '"') {
                quoted = !quoted;
            } else if (c == '#' && !quoted && isCommentStart(at)) {
                at = commentEnd(at) - 1;
            } else if (c == '/') {
                int start = hasDrive(at) ? at - 2 : at;
                int end = at;
                while (end < text.length() && isPathCharacter(text.charAt(end))) {
                    end++;
                }
                int next = start;
                if (end > at + 1 && text.charAt(at + 1) != '/' && isPathStart(start)) {
                    action.accept(hit(start, end));
                    next = startsKnownFolder(start) ? end : at + 1;
                }
                while (next < end && !startsKnownFolder(next)) {
                    next++;
                }
                if (next < end) {
                    action.accept(hit(next, end));
                }
                at = end - 1;
            }
        }
    }

    private Hit hit(int start, int end) {
        return new Hit(start, line, lead(start), text.substring(start, end), isAppended(start));
    }

    private boolean isAppended(int at) {
        return PARENT_FIRST.matcher(text).region(at, text.length()).lookingAt()
                || (kind == TextKind.SCRIPT
                        && JOINED.matcher(text)
                                .region(Math.max(0, at - LONGEST_LEAD), at)
                                .find());
    }

    private boolean startsKnownFolder(int at) {
        if (text.charAt(at) != '/' && !text.startsWith(":/", at + 1)) {
            return false;
        }
        for (String folder : known) {
            int end = at + folder.length();
            // A folder of one name, such as /src, is also the end of many a harmless path.
            if (text.startsWith(folder, at)
                    && (end == text.length() || text.charAt(end) == '/' || !isPathCharacter(text.charAt(end)))
                    && (folder.lastIndexOf('/') > 0
                            || FLAG_OR_URL.matcher(lead(at)).find())) {
                return true;
            }
        }
        return false;
    }

    /** The first line of a script names its interpreter, which can leak too. */
    private boolean isCommentStart(int at) {
        return at == 0
                ? !text.startsWith("#!")
                : kind != TextKind.SCRIPT || Character.isWhitespace(text.charAt(at - 1));
    }

    private int commentEnd(int start) {
        if (kind == TextKind.CMAKE && text.startsWith("#[", start)) {
            Matcher bracket = BRACKET_COMMENT.matcher(text).region(start, text.length());
            if (bracket.lookingAt()) {
                return skipLines(start, "]" + bracket.group(1) + "]");
            }
        }
        int end = text.indexOf('\n', start);
        return end < 0 ? text.length() : end;
    }

    /** Skips a Python docstring, which like Perl's POD is a comment, and full of examples. */
    private int afterLongQuote(int at) {
        int end = at + LONG_QUOTE.length();
        if (!inLongString && lead(at).isBlank()) {
            return skipLines(end, LONG_QUOTE);
        }
        inLongString = !inLongString;
        return end;
    }

    private boolean isPod(int at) {
        return kind == TextKind.SCRIPT
                && at == lineStart
                && (text.startsWith("=head", at) || text.startsWith("=pod", at));
    }

    /** Returns the place after {@code close}, or the text's end. */
    private int skipLines(int start, String close) {
        int found = text.indexOf(close, start);
        int end = found < 0 ? text.length() : found + close.length();
        for (int at = start; at < end; at++) {
            if (text.charAt(at) == '\n') {
                line++;
                lineStart = at + 1;
            }
        }
        return end;
    }

    private boolean hasDrive(int slash) {
        return before(slash, 1) == ':'
                && before(slash, 2) >= 'A'
                && before(slash, 2) <= 'Z'
                && !Character.isLetterOrDigit(before(slash, 3));
    }

    private boolean isPathStart(int at) {
        char previous = before(at, 1);
        if (previous == '"' || previous == '\'') {
            return BEFORE_OPENING_QUOTE.indexOf(before(at, 2)) >= 0 || isAfterFlag(at - 1);
        }
        if (previous == '>') {
            // In CMake it ends a generator expression that the path continues.
            return kind == TextKind.SCRIPT;
        }
        return OPENERS.indexOf(previous) >= 0
                || (previous == '-' && before(at, 2) == ':')
                || (previous == '!' && at == 2)
                || isAfterFlag(at);
    }

    private boolean isAfterFlag(int at) {
        return (before(at, 2) == '-' || before(at, 8) == '-')
                && FLAG.matcher(lead(at)).find();
    }

    private String lead(int at) {
        return text.substring(Math.min(at, Math.max(lineStart, at - LONGEST_LEAD)), at);
    }

    private char before(int at, int distance) {
        return at < distance ? '\n' : text.charAt(at - distance);
    }

    private static boolean isPathCharacter(char c) {
        return Character.isLetterOrDigit(c) || c > 127 || "/._+@~%-".indexOf(c) >= 0;
    }
}
