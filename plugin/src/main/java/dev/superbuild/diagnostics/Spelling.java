package dev.superbuild.diagnostics;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests the valid name that the user probably meant. */
public final class Spelling {
    private static final int MOST_LISTED = 20;

    private Spelling() {}

    /** One sentence: the nearest name if one is close, else the names that exist. */
    public static String suggest(String wrong, Collection<String> valid) {
        return nearest(wrong, valid)
                .map(name -> "Did you mean \"" + name + "\"?")
                .orElseGet(() -> list(valid));
    }

    private static Optional<String> nearest(String wrong, Collection<String> valid) {
        LevenshteinDistance distance = new LevenshteinDistance(Math.clamp(wrong.length() / 3, 2, 6));
        Function<String, Integer> edits =
                name -> distance.apply(wrong.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        return valid.stream().sorted().filter(name -> edits.apply(name) >= 0).min(Comparator.comparing(edits));
    }

    private static String list(Collection<String> valid) {
        if (valid.isEmpty()) {
            return "None is declared.";
        }
        String names = valid.stream().sorted().limit(MOST_LISTED).collect(joining(", "));
        return "Choose from: " + names + (valid.size() > MOST_LISTED ? ", ..." : ".");
    }
}
