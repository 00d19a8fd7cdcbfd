package dev.superbuild.diagnostics;

/** Recognises a text after a shell, a build file, JSON or a URL has escaped it. */
public final class Escapes {
    /** The most characters that one character is taken to become. */
    static final int MOST_GROWTH = 16;

    private Escapes() {}

    /** A regular expression without groups that matches the text, with or without escapes. */
    public static String anySpelling(String text) {
        StringBuilder regex = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (Character.isLetterOrDigit(c) || c > 127) {
                regex.appendCodePoint(c);
            } else {
                regex.append("(?:\\\\{0,7}\\$?\\x{%1$x}|(?i:%%%1$02x))".formatted(c));
            }
        });
        return regex.toString();
    }
}
