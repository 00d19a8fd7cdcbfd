package dev.superbuild.scaffold;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.diagnostics.Position;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A project's search for something that it does not build.
 *
 * @param firm whether configure fails without it, whatever the options
 */
record Search(Kind kind, String name, boolean firm, Position position) {
    private static final Pattern NAME = Pattern.compile("\\w[\\w.+-]*");
    private static final Set<String> PKG_CONFIG_KEYWORDS =
            Set.of("REQUIRED", "QUIET", "IMPORTED_TARGET", "GLOBAL", "NO_CMAKE_PATH", "NO_CMAKE_ENVIRONMENT_PATH");

    enum Kind {
        PACKAGE,
        PKG_CONFIG,
        LIBRARY,
        /** A static library, or a plain name in {@code target_link_libraries}, which is often another platform's. */
        LINK,
        /** {@code DEPENDS} of an external project. */
        STEP
    }

    static List<Search> in(List<Command> commands) {
        Set<String> targets = commands.stream()
                .filter(command -> command.name().equals("add_library"))
                .map(command -> command.argument(0))
                .collect(toSet());
        return commands.stream()
                .flatMap(Search::in)
                .filter(search -> search.kind != Kind.LINK || !targets.contains(search.name))
                .distinct()
                .toList();
    }

    private static Stream<Search> in(Command command) {
        return switch (command.name()) {
            case "find_package", "find_dependency" -> of(Kind.PACKAGE, command, Stream.of(command.argument(0)));
            case "pkg_check_modules", "pkg_search_module" ->
                of(
                        Kind.PKG_CONFIG,
                        command,
                        command.from(1).stream()
                                .filter(word -> !PKG_CONFIG_KEYWORDS.contains(word))
                                .map(module -> module.replaceFirst("(?s)[ <>=].*", ""))
                                .filter(module -> !module.matches("[\\d.]*")));
            case "find_library" ->
                (command.arguments().contains("NAMES")
                                ? command.values("NAMES", Search::isKeyword).stream()
                                : command.from(1).stream()
                                        .filter(word -> !isKeyword(word))
                                        .limit(1))
                        .flatMap(file -> of(
                                file.endsWith(".a") ? Kind.LINK : Kind.LIBRARY,
                                command,
                                Stream.of(file.replaceFirst("^(?:lib)?(.+)\\.(?:a|so|lib|dylib)$", "$1"))));
            case "check_library_exists" -> of(Kind.LIBRARY, command, Stream.of(command.argument(0)));
            case "target_link_libraries" ->
                of(
                        Kind.LINK,
                        command,
                        command.from(1).stream()
                                .filter(word -> !isKeyword(word))
                                .map(library -> library.replaceFirst("^-l", "")));
            default -> Stream.empty();
        };
    }

    private static boolean isKeyword(String word) {
        return word.matches(
                "NAME|NAMES_PER_DIR|HINTS|PATHS|PATH_SUFFIXES|DOC|REQUIRED|ENV|NO_\\w+|PUBLIC|PRIVATE|INTERFACE");
    }

    private static Stream<Search> of(Kind kind, Command command, Stream<String> names) {
        boolean firm = command.guards().isEmpty()
                && (command.name().equals("target_link_libraries")
                        || command.arguments().contains("REQUIRED"));
        return names.filter(NAME.asMatchPredicate()).map(name -> new Search(kind, name, firm, command.position()));
    }

    String describe() {
        return switch (kind) {
                    case PACKAGE -> "package ";
                    case PKG_CONFIG -> "pkg-config module ";
                    case LIBRARY, LINK -> "library ";
                    case STEP -> "external project ";
                }
                + name;
    }
}
