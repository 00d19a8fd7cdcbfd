package dev.superbuild.cmake;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One name that a {@code find_*} command, pkg-config or a check looked for.
 *
 * @param variable holds what was found; empty if none does
 * @param folders those that the command adds to the usual ones, as it spells them
 */
public record Search(String variable, String name, boolean program, List<String> folders) {
    private static final Set<String> FINDS = Set.of("find_file", "find_library", "find_path", "find_program");
    private static final Set<String> ASKS_PKG_CONFIG = Set.of("pkg_check_modules", "pkg_search_module");
    private static final Pattern ENDS_NAMES = Pattern.compile(
            "HINTS|PATHS|PATH_SUFFIXES|DOC|ENV|VALIDATOR|REQUIRED|NAMES_PER_DIR|NO_[A-Z_]+|\\w+_ROOT_PATH\\w*");
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w./+-]{0,200}");

    private static final int MOST_FOLDERS = 100;

    static boolean isCommand(String command) {
        return FINDS.contains(command) || ASKS_PKG_CONFIG.contains(command) || command.equals("find_package");
    }

    /** CMake's searches for its own tools are left out. */
    static Stream<Search> madeBy(String command, List<String> arguments) {
        String variable = FINDS.contains(command)
                ? arguments.get(0)
                : command.equals("find_package") ? arguments.get(0) + "_DIR" : "";
        return variable.contains("CMAKE_")
                ? Stream.empty()
                : names(command, arguments)
                        .filter(PLAIN_NAME.asMatchPredicate())
                        .map(name -> new Search(
                                variable,
                                name,
                                command.equals("find_program"),
                                variable.isEmpty() ? List.of() : folders(arguments)));
    }

    private static List<String> folders(List<String> arguments) {
        List<String> suffixes = new ArrayList<>(List.of(""));
        section("PATH_SUFFIXES", arguments).limit(MOST_FOLDERS).forEach(suffix -> suffixes.add("/" + suffix));
        Stream<String> shortForm = arguments.contains("NAMES")
                ? Stream.empty()
                : arguments.stream()
                        .skip(2)
                        .takeWhile(word -> !ENDS_NAMES.matcher(word).matches());
        return Stream.of(shortForm, section("HINTS", arguments), section("PATHS", arguments))
                .flatMap(Function.identity())
                .filter(word -> word.contains("/") || word.equals(".."))
                .flatMap(folder -> suffixes.stream().map(suffix -> folder + suffix))
                .limit(MOST_FOLDERS)
                .toList();
    }

    private static Stream<String> section(String keyword, List<String> arguments) {
        return arguments.stream()
                .dropWhile(word -> !word.equals(keyword))
                .skip(1)
                .takeWhile(
                        word -> word.equals("ENV") || !ENDS_NAMES.matcher(word).matches());
    }

    /** The same search with its folders made absolute. */
    Search in(Function<Stream<String>, Stream<String>> absolute) {
        return new Search(
                variable, name, program, absolute.apply(folders.stream()).toList());
    }

    private static Stream<String> names(String command, List<String> arguments) {
        if (FINDS.contains(command)) {
            int list = arguments.indexOf("NAMES");
            return list < 0
                    ? arguments.stream().skip(1).limit(1)
                    : arguments.stream()
                            .skip(list + 1L)
                            .takeWhile(word -> !ENDS_NAMES.matcher(word).matches());
        } else if (ASKS_PKG_CONFIG.contains(command)) {
            return arguments.stream()
                    .skip(1)
                    .filter(word -> !word.matches("[A-Z_]+"))
                    .map(module -> module.split("[ <=>]", 2)[0]);
        } else if (command.equals("check_library_exists") || command.equals("find_package")) {
            return arguments.stream().limit(1);
        }
        return command.startsWith("check_")
                ? arguments.stream().filter(word -> word.endsWith(".h") || word.endsWith(".hpp"))
                : Stream.empty();
    }
}
