package dev.superbuild.cmake;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A rule in a generated makefile or in a compiler's dependency file. */
record MakeRule(List<String> targets, List<String> prerequisites, List<String> recipe) {
    private static final Pattern WORD = Pattern.compile("(?:\\\\[ #:=]|\\S)++");
    private static final Pattern COLON = Pattern.compile("(?<!\\\\):(?= |$)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([ #:=])|\\$(\\$)");

    static List<MakeRule> parse(String text) {
        List<MakeRule> rules = new ArrayList<>();
        text.replace("\r\n", "\n").replace("\\\n", " ").lines().forEach(line -> {
            Matcher colon = COLON.matcher(line);
            if (line.startsWith("\t") && !rules.isEmpty()) {
                rules.getLast().recipe.add(line);
            } else if (!line.startsWith("#") && colon.find()) {
                rules.add(new MakeRule(
                        words(line.substring(0, colon.start())),
                        words(line.substring(colon.end())),
                        new ArrayList<>()));
            }
        });
        return rules;
    }

    /** A path as a target or prerequisite. */
    static String escaped(String path) {
        return path.replace("$", "$$").replace("=", "$(EQUALS)").replaceAll("[ #:]", "\\\\$0");
    }

    private static List<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> ESCAPE.matcher(word.group()).replaceAll("$1$2").replace("$(EQUALS)", "="))
                .toList();
    }
}
