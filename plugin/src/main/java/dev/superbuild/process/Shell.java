package dev.superbuild.process;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Words for a POSIX shell that a user can paste. A value that came from the environment is shown as the variable,
 * since it may be a secret.
 */
public record Shell(Map<String, String> secrets) {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_@%+=:,./-]+");
    private static final int SHORTEST_SECRET = 4;

    public String line(List<String> words) {
        return words.stream().map(this::word).collect(joining(" "));
    }

    public String word(String text) {
        for (Map.Entry<String, String> secret : longestFirst()) {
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

    /** For text that is only read, such as a child's output. */
    public String hideSecrets(String text) {
        String hidden = text;
        for (Map.Entry<String, String> secret : longestFirst()) {
            hidden = hidden.replace(secret.getValue(), "${" + secret.getKey() + "}");
            // Output is shown a line at a time, and so is a key of several lines.
            for (String line : secret.getValue().lines().map(String::strip).toList()) {
                if (line.length() >= SHORTEST_SECRET) {
                    hidden = hidden.replace(line, "${" + secret.getKey() + "}");
                }
            }
        }
        return hidden;
    }

    private List<Map.Entry<String, String>> longestFirst() {
        return secrets.entrySet().stream()
                .filter(secret -> secret.getValue().length() >= SHORTEST_SECRET)
                .sorted(Comparator.comparing(secret -> -secret.getValue().length()))
                .toList();
    }
}
