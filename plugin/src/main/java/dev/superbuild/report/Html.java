package dev.superbuild.report;

import dev.superbuild.diagnostics.Secrets;

/**
 * A page as it is written. Only {@link #text} and its kin may be given what came from outside.
 *
 * <p>The page is written by a cold JVM at the end of every run. So its classes use no formatters or regular
 * expressions.
 */
final class Html {
    private static final int MOST_CHARACTERS = 500;
    private static final char ESCAPE = 0x1b;

    private final StringBuilder out = new StringBuilder(1 << 15);
    private final Secrets secrets;

    Html(Secrets secrets) {
        this.secrets = secrets;
    }

    Html raw(String markup) {
        out.append(markup);
        return this;
    }

    Html text(String text) {
        return text(text, MOST_CHARACTERS);
    }

    /** The text's start. Secrets go first, since half of one would not be recognized. */
    Html text(String text, int most) {
        String shown = secrets.hide(text);
        return escaped(shown.length() > most ? shown.substring(0, most - 1) + "…" : shown);
    }

    Html endOfText(String text, int most) {
        String shown = secrets.hide(text);
        return escaped(shown.length() > most ? "…" + shown.substring(shown.length() - most + 1) : shown);
    }

    Html firstLine(String text) {
        String shown = secrets.hide(text);
        int end = shown.indexOf('\n');
        return text(end < 0 ? shown : shown.substring(0, end) + " …");
    }

    /** Drops a terminal's color codes and other control characters. */
    private Html escaped(String text) {
        char[] chars = text.toCharArray();
        int written = 0;
        int at = 0;
        while (at < chars.length) {
            char c = chars[at++];
            if (c > '>' || (c >= ' ' && c != '<' && c != '>' && c != '&' && c != '"') || c == '\n' || c == '\t') {
                continue;
            }
            out.append(text, written, at - 1).append(entity(c));
            if (c == ESCAPE && at < chars.length && chars[at] == '[') {
                do {
                    at++;
                } while (at < chars.length && chars[at] >= '0' && chars[at] <= ';');
                at = Math.min(at + 1, chars.length);
            }
            written = at;
        }
        out.append(text.substring(written));
        return this;
    }

    private static String entity(char c) {
        return switch (c) {
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            case '&' -> "&amp;";
            case '"' -> "&quot;";
            default -> "";
        };
    }

    Html section(String id, String title) {
        return raw("<h2 id=\"" + id + "\">" + title + "</h2>\n");
    }

    /** Opens a table. A heading that starts with # is that of a column of numbers. */
    Html table(String kind, String... headings) {
        raw("<table class=\"" + kind + "\"><thead><tr>");
        for (String heading : headings) {
            raw(heading.startsWith("#") ? "<th class=\"n\">" + heading.substring(1) : "<th>" + heading);
        }
        return raw("<tbody>\n");
    }

    Html numberCell(String number) {
        return raw("<td class=\"n\">").raw(number);
    }

    Html badge(String outcome) {
        return raw("<span class=\"badge " + outcome + "\">" + outcome + "</span>");
    }

    /** Its size is in attributes, which hold even where a server's policy turns styles off. */
    Html bar(long start, long length, long whole) {
        return raw("<svg class=\"bar\" width=\"100%\" height=\"12\"><rect" + span(start, length, whole)
                + " height=\"12\"/></svg>");
    }

    /** Says how many rows a limit has left out, if any. */
    Html more(int number, String what) {
        return number > 0 ? raw("<p class=\"note\">report.json lists " + number + " more " + what + ".</p>\n") : this;
    }

    /** The attributes x and width of a part of a whole, never too thin to be seen. */
    static String span(long start, long length, long whole) {
        long width = Math.max(3, length * 1000 / Math.max(1, whole));
        long x = Math.min(1000 - width, start * 1000 / Math.max(1, whole));
        return " x=\"" + tenths(x) + "%\" width=\"" + tenths(width) + "%\"";
    }

    static String time(long millis) {
        if (millis < 1000) {
            return millis + " ms";
        }
        long seconds = millis / 1000;
        if (seconds < 60) {
            return tenths((millis + 50) / 100) + " s";
        }
        return seconds < 3600
                ? seconds / 60 + " min " + seconds % 60 + " s"
                : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
    }

    private static String tenths(long tenths) {
        return tenths / 10 + "." + tenths % 10;
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
