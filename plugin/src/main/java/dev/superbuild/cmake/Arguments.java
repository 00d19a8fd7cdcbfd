package dev.superbuild.cmake;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user's {@code cmake_args}, each definition joined into one word. */
public record Arguments(List<String> words) {
    private static final Pattern DEFINITION = Pattern.compile("-D([^=:]+)(:[^=]*)?=(.*)", Pattern.DOTALL);

    public static Arguments of(List<String> written) {
        List<String> words = new ArrayList<>();
        for (Iterator<String> each = written.iterator(); each.hasNext(); ) {
            String word = each.next();
            words.add(
                    (word.equals("-D") || word.equals("-G") || word.equals("-C")) && each.hasNext()
                            ? word + each.next()
                            : word);
        }
        return new Arguments(List.copyOf(words));
    }

    /** The last value that the variable is given. */
    public Optional<String> definition(String name) {
        return words.stream()
                .map(DEFINITION::matcher)
                .filter(match -> match.matches() && match.group(1).equals(name))
                .map(match -> match.group(3))
                .reduce((earlier, later) -> later);
    }

    /** The scripts that {@code -C} names. */
    public List<String> cacheScripts() {
        return words.stream()
                .filter(word -> word.startsWith("-C"))
                .map(word -> word.substring(2).strip())
                .toList();
    }

    public Optional<String> generator() {
        return words.stream()
                .filter(word -> word.startsWith("-G"))
                .map(word -> word.substring(2).strip())
                .reduce((earlier, later) -> later);
    }

    /** CMake drops a value's trailing blanks and one pair of single quotes round it. A further pair protects both. */
    public List<String> forCommandLine() {
        return words.stream().map(Arguments::protect).toList();
    }

    private static String protect(String word) {
        Matcher match = DEFINITION.matcher(word);
        if (!match.matches()) {
            return word;
        }
        String value = match.group(3);
        boolean atRisk = !value.equals(value.stripTrailing()) || (value.startsWith("'") && value.endsWith("'"));
        return atRisk ? word.substring(0, match.start(3)) + "'" + value + "'" : word;
    }
}
