package dev.superbuild.cmake;

import dev.superbuild.files.PathNames;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files that a command line or a source text names. */
public final class Mentions {
    private static final Pattern NAME = Pattern.compile("[\\w.+\\-\\P{ASCII}]++");
    private static final Pattern ABSOLUTE_PATH = Pattern.compile("(?:^(?:-\\w+|@)?|[,=;])\"?(/[^,=;\"]*+)");

    private Mentions() {}

    /** The runs of characters that could be a file's name. */
    public static Stream<String> names(String text) {
        return NAME.matcher(text).results().map(MatchResult::group);
    }

    /** How a path shows among {@link #names}: its file name, or the last word of that. */
    public static String nameOf(String path) {
        String last = "";
        for (Matcher word = NAME.matcher(PathNames.fileName(path)); word.find(); ) {
            last = word.group();
        }
        return last;
    }

    /** Splits as a shell does with the quotes that CMake writes: double ones, and backslashes. */
    public static Stream<String> shellWords(String command) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < command.length(); i++) {
            char c = command.charAt(i);
            if (c == '\\' && i + 1 < command.length()) {
                word.append(command.charAt(++i));
            } else if (c == '"') {
                quoted = !quoted;
            } else if (quoted || c > ' ') {
                word.append(c);
            } else if (!word.isEmpty()) {
                words.add(word.toString());
                word.setLength(0);
            }
        }
        if (!word.isEmpty()) {
            words.add(word.toString());
        }
        return words.stream();
    }

    /** Also those inside a flag, as in {@code -Wl,--version-script=/a/b}. */
    public static Stream<String> absolutePaths(String command) {
        return shellWords(command).flatMap(Mentions::pathsInWord);
    }

    public static Stream<String> pathsInWord(String word) {
        if (word.indexOf('/') < 0) {
            return Stream.empty();
        }
        return ABSOLUTE_PATH
                .matcher(word)
                .results()
                .map(match -> PathNames.text(PathNames.path(match.group(1)).normalize()));
    }
}
