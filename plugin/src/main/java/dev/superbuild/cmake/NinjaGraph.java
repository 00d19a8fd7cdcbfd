package dev.superbuild.cmake;

import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The statements and rules of Ninja files as CMake writes them: one to a line, with their variables below. */
public final class NinjaGraph {
    private static final String WORK_FOLDER = "${cmake_ninja_workdir}";

    private final Path folder;
    private final AbsolutePaths paths;
    private final List<NinjaStatement> statements = new ArrayList<>();
    private final Map<String, NinjaStatement> makers = new HashMap<>();
    private final Map<String, String> ruleCommands = new HashMap<>();
    private final Map<String, String> values = new HashMap<>();

    NinjaGraph(Path folder, String mainFile, AbsolutePaths paths) throws IOException {
        this.folder = folder;
        this.paths = paths;
        parse(mainFile);
    }

    public List<NinjaStatement> statements() {
        return statements;
    }

    public Optional<NinjaStatement> makerOf(String path) {
        return Optional.ofNullable(makers.get(path));
    }

    /** The rule's command line, with its {@code $VARIABLES} in place. */
    public String ruleCommand(String rule) {
        return NinjaFiles.withoutGate(ruleCommands.getOrDefault(rule, ""));
    }

    /** The statements behind these targets, or behind {@code all} if there are none. */
    public Set<NinjaStatement> targets(List<String> names) {
        return behind((names.isEmpty() ? List.of("all") : names)
                .stream().map(paths::of).toList());
    }

    /** The statements that make these paths, with aliases followed. */
    public Set<NinjaStatement> behind(Collection<String> outputs) {
        Set<NinjaStatement> found = walk(outputs, NinjaStatement::isAlias);
        found.removeIf(NinjaStatement::isAlias);
        return found;
    }

    /** All statements that Ninja would bring up to date for these paths. */
    public Set<NinjaStatement> neededFor(Collection<String> outputs) {
        return walk(outputs, statement -> true);
    }

    private Set<NinjaStatement> walk(Collection<String> outputs, Predicate<NinjaStatement> enter) {
        Set<NinjaStatement> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<String> open = new ArrayDeque<>(outputs);
        while (!open.isEmpty()) {
            NinjaStatement maker = makers.get(open.remove());
            if (maker != null && seen.add(maker) && enter.test(maker)) {
                open.addAll(maker.inputs());
                open.addAll(maker.after());
            }
        }
        return seen;
    }

    private void parse(String file) throws IOException {
        try (BufferedReader reader = TextFiles.open(PathNames.resolve(folder, file))) {
            String line = reader.readLine();
            while (line != null) {
                String head = line;
                Map<String, String> variables = new HashMap<>();
                for (line = reader.readLine(); line != null && line.startsWith("  "); line = reader.readLine()) {
                    int equals = line.indexOf(" = ");
                    if (equals > 0) {
                        variables.put(
                                shared(line.substring(2, equals)),
                                shared(line.substring(equals + 3).replace("$$", "$")));
                    }
                }
                if (head.startsWith("build ")) {
                    add(words(head), variables);
                } else if (head.startsWith("rule ")) {
                    ruleCommands.put(head.substring("rule ".length()), variables.getOrDefault("command", ""));
                } else if (head.startsWith("include ")) {
                    parse(words(head).get(1));
                }
            }
        }
    }

    /** The sources of a target repeat its flags. */
    private String shared(String value) {
        String known = values.putIfAbsent(value, value);
        return known == null ? value : known;
    }

    private void add(List<String> words, Map<String, String> variables) {
        int colon = words.indexOf(":");
        int bars = words.contains("||") ? words.indexOf("||") : words.size();
        NinjaStatement statement = new NinjaStatement(
                words.get(colon + 1),
                files(words.subList(1, colon)),
                files(words.subList(colon + 2, bars)),
                files(words.subList(bars, words.size())),
                variables);
        statements.add(statement);
        for (String output : statement.outputs()) {
            makers.put(output, statement);
        }
    }

    private List<String> files(List<String> words) {
        Set<String> files = new LinkedHashSet<>();
        for (String word : words) {
            if (!word.startsWith("|")) {
                files.add(paths.of(word));
            }
        }
        return List.copyOf(files);
    }

    /** Splits at spaces and undoes escapes. The colon after the outputs becomes a word of its own. */
    static List<String> words(String statement) {
        String text = statement.replace(WORK_FOLDER, "");
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        for (int i = 0; i <= text.length(); i++) {
            char c = i < text.length() ? text.charAt(i) : ' ';
            if (c == '$' && i + 1 < text.length()) {
                word.append(text.charAt(++i));
            } else if (c != ' ' && c != ':') {
                word.append(c);
            } else {
                if (!word.isEmpty()) {
                    words.add(word.toString());
                    word.setLength(0);
                }
                if (c == ':') {
                    words.add(":");
                }
            }
        }
        return words;
    }
}
