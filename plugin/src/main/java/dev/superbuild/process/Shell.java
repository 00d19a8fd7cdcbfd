package dev.superbuild.process;

import static java.util.stream.Collectors.joining;

import dev.superbuild.diagnostics.Secrets;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Words for a POSIX shell that a user can paste. A secret is shown as the variable that stands for it. */
public record Shell(Secrets secrets) {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_@%+=:,./-]+");

    public String line(List<String> words) {
        return words.stream().map(this::word).collect(joining(" "));
    }

    public String word(String text) {
        for (Map.Entry<String, String> secret : secrets.longestFirst()) {
            int at = text.indexOf(secret.getValue());
            if (at >= 0) {
                String before = text.substring(0, at);
                String after = text.substring(at + secret.getValue().length());
                return (before.isEmpty() ? "" : word(before)) + "\"${" + secret.getKey() + "}\""
                        + (after.isEmpty() ? "" : word(after));
            }
        }
        return PLAIN.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
