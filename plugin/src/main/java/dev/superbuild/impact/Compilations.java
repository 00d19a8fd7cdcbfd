package dev.superbuild.impact;

import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.Mentions;
import dev.superbuild.cmake.NinjaGraph;
import dev.superbuild.cmake.NinjaStatement;
import dev.superbuild.includes.Compilation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns Ninja's compile statements into the command lines that the include scan takes. */
final class Compilations {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w+)}?");
    private static final Set<String> WITH_VALUE = Set.of("-o", "-MF", "-MT", "-MQ", "-MJ");
    private static final Set<String> DROPPED = Set.of("-c", "-MD", "-MMD", "$in", "");

    private final NinjaGraph graph;
    private final Path folder;
    private final Map<String, List<String>> arguments = new HashMap<>();

    Compilations(NinjaGraph graph, Path folder) {
        this.graph = graph;
        this.folder = folder;
    }

    Compilation of(NinjaStatement statement) {
        String key = String.join(
                "\n",
                graph.ruleCommand(statement.rule()),
                statement.variable("DEFINES"),
                statement.variable("INCLUDES"),
                statement.variable("FLAGS"));
        return new Compilation(
                statement.inputs().stream().findFirst().orElse(statement.output()),
                arguments.computeIfAbsent(key, _ -> words(statement)),
                folder);
    }

    private List<String> words(NinjaStatement statement) {
        String line = VARIABLE.matcher(graph.ruleCommand(statement.rule()))
                .replaceAll(match -> Matcher.quoteReplacement(
                        switch (match.group(1)) {
                            case "in", "out", "DEP_FILE" -> "$" + match.group(1);
                            default -> statement.variable(match.group(1));
                        }));
        List<String> words = new ArrayList<>();
        for (Iterator<String> each = Mentions.shellWords(line)
                        .takeWhile(word -> !word.equals("&&"))
                        .iterator();
                each.hasNext(); ) {
            String word = each.next();
            if (WITH_VALUE.contains(word) && each.hasNext()) {
                each.next();
            } else if (!DROPPED.contains(word) && !word.endsWith(Hook.LAUNCHER)) {
                words.add(word);
            }
        }
        return List.copyOf(words);
    }
}
