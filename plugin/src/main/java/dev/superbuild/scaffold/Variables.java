package dev.superbuild.scaffold;

import dev.superbuild.files.PathNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The CMake variables whose values can be told without running CMake. */
final class Variables {
    /** Stands in a string for each part that only CMake could work out. */
    private static final String UNKNOWN = "\0";

    private static final int MAX_LENGTH = 16_384;
    private static final Pattern TOKEN = Pattern.compile("\\$(?:ENV|CACHE)?\\{|}|[^$}]+|\\$");

    private final Map<String, String> values = new HashMap<>();

    static boolean isKnown(String text) {
        return !text.contains(UNKNOWN) && !text.contains("$<");
    }

    Variables copy() {
        Variables copy = new Variables();
        copy.values.putAll(values);
        return copy;
    }

    String get(String name) {
        return values.getOrDefault(name, UNKNOWN);
    }

    List<String> list(String name) {
        return Stream.of(get(name).split(";", -1))
                .filter(item -> !item.isEmpty())
                .toList();
    }

    void set(String name, String value) {
        values.put(name, value.length() > MAX_LENGTH ? UNKNOWN : value);
    }

    void set(String name, List<String> items) {
        set(name, String.join(";", items));
    }

    /** An argument that is just one reference gives the items of that list. */
    List<String> expand(List<String> arguments) {
        List<String> expanded = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.startsWith("${") && argument.endsWith("}")) {
                Stream.of(expand(argument).split(";", -1))
                        .filter(item -> !item.isEmpty())
                        .forEach(expanded::add);
            } else {
                expanded.add(argument.contains("$") ? expand(argument) : argument);
            }
        }
        return expanded;
    }

    private String expand(String argument) {
        StringBuilder text = new StringBuilder();
        Deque<Integer> open = new ArrayDeque<>();
        Matcher tokens = TOKEN.matcher(argument);
        while (tokens.find() && text.length() <= MAX_LENGTH) {
            String token = tokens.group();
            if (token.equals("}") && !open.isEmpty()) {
                int start = open.pop();
                String reference = text.substring(start);
                text.replace(start, text.length(), reference.startsWith("${") ? get(reference.substring(2)) : UNKNOWN);
            } else {
                if (token.startsWith("$") && token.endsWith("{")) {
                    open.push(text.length());
                }
                text.append(token);
            }
        }
        return open.isEmpty() && text.length() <= MAX_LENGTH ? text.toString() : UNKNOWN;
    }

    /** Follows the commands that names and paths are usually made with. */
    void apply(Command command) {
        String first = command.argument(0);
        String second = command.argument(1);
        switch (command.name()) {
            case "set" ->
                set(
                        first,
                        command.from(1).stream()
                                .takeWhile(word -> !word.equals("CACHE") && !word.equals("PARENT_SCOPE"))
                                .toList());
            case "option" -> values.putIfAbsent(first, command.arguments().size() > 2 ? command.argument(2) : "OFF");
            case "list" -> {
                if (Set.of("APPEND", "PREPEND", "INSERT").contains(first)) {
                    List<String> items = new ArrayList<>(values.containsKey(second) ? list(second) : List.of());
                    items.addAll(command.from(first.equals("INSERT") ? 3 : 2));
                    set(second, items);
                }
            }
            case "string" -> {
                switch (first) {
                    case "TOLOWER" -> set(command.argument(2), second.toLowerCase(Locale.ROOT));
                    case "TOUPPER" -> set(command.argument(2), second.toUpperCase(Locale.ROOT));
                    default -> {}
                }
            }
            case "get_filename_component" ->
                set(
                        first,
                        switch (command.argument(2)) {
                            case "NAME" -> PathNames.fileName(second);
                            case "DIRECTORY", "PATH" -> PathNames.parent(second);
                            case "ABSOLUTE", "REALPATH" ->
                                command.path(second).map(PathNames::text).orElse(UNKNOWN);
                            default -> UNKNOWN;
                        });
            case "project" -> {
                set("PROJECT_NAME", first);
                values.putIfAbsent("CMAKE_PROJECT_NAME", first);
                set("PROJECT_SOURCE_DIR", PathNames.text(command.folder()));
                set(first + "_SOURCE_DIR", PathNames.text(command.folder()));
            }
            default -> {}
        }
    }
}
