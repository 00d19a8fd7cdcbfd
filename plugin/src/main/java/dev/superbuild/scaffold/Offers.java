package dev.superbuild.scaffold;

import dev.superbuild.files.PathNames;
import dev.superbuild.scaffold.Command.Scope;
import dev.superbuild.scaffold.Search.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names under which others can find what a project installs. */
final class Offers {
    private static final Pattern PACKAGE_FILE =
            Pattern.compile("(.+?)(?:Config(?:Version)?|-config(?:-version)?)\\.cmake(?:\\.in)?");
    private static final Pattern PKG_CONFIG_FILE = Pattern.compile("(.+?)\\.pc(?:\\.in|\\.cmakein|\\.cmake)?");
    private static final Pattern PACKAGE_FOLDER = Pattern.compile("(?s).*/cmake/([^/]+)/?");
    private static final Pattern WRITES_FILES =
            Pattern.compile(".*install.*|export|configure_file|configure_package_config_file|write_basic_package_.*");

    /** How well a project answers a search, best first. What a nested project offers may be a private copy. */
    enum Fit {
        FILE,
        NAME,
        NESTED_FILE,
        NESTED_NAME
    }

    /** The names that would answer a search, worked out once for all projects. */
    record Query(String key, List<String> stems) {
        static Query of(Search search) {
            Kind kind = search.kind() == Kind.LINK ? Kind.LIBRARY : search.kind();
            boolean exactOnly = search.kind() == Kind.LINK || kind == Kind.STEP || WellKnown.isTool(search);
            Stream<String> alike = Stream.concat(Stream.of(search.name()), WellKnown.libraries(search.name()).stream());
            return new Query(
                    Offers.key(kind, search.name()),
                    exactOnly ? List.of() : alike.map(Offers::stem).toList());
        }
    }

    private final Map<String, Fit> exact = new HashMap<>();
    private final Map<String, Fit> names = new HashMap<>();

    Offers(List<Command> commands) {
        Set<String> installed = new HashSet<>();
        List<Command> effective = commands.stream()
                .filter(command -> command.scope() != Scope.EXCLUDED)
                .toList();
        effective.stream()
                .filter(command -> command.name().contains("install"))
                .forEach(command -> installed.addAll(command.arguments()));
        effective.forEach(command -> read(command, installed));
    }

    private void read(Command command, Set<String> installed) {
        Fit byFile = command.scope() == Scope.OWN ? Fit.FILE : Fit.NESTED_FILE;
        Fit byName = command.scope() == Scope.OWN ? Fit.NAME : Fit.NESTED_NAME;
        String first = command.argument(0);
        if (WRITES_FILES.matcher(command.name()).matches()) {
            for (String argument : command.arguments()) {
                String file = PathNames.fileName(argument);
                group(PACKAGE_FILE, file).ifPresent(name -> add(Kind.PACKAGE, name, byFile));
                group(PKG_CONFIG_FILE, file).ifPresent(name -> add(Kind.PKG_CONFIG, name, byFile));
                group(PACKAGE_FOLDER, argument).ifPresent(name -> addName(name, byName));
            }
            if (first.equals("EXPORT") && command.value("FILE").isEmpty()) {
                group(PACKAGE_FILE, command.argument(1) + ".cmake").ifPresent(name -> add(Kind.PACKAGE, name, byFile));
            }
        } else if (command.name().equals("project")) {
            addName(first, byName);
        } else if (command.name().equals("add_library") && installed.contains(first)) {
            add(Kind.LIBRARY, first, byFile);
        } else if (command.name().equals("set_target_properties") && installed.contains(first)) {
            command.value("OUTPUT_NAME").ifPresent(name -> add(Kind.LIBRARY, name, byFile));
        }
    }

    private static Optional<String> group(Pattern pattern, String text) {
        return Optional.of(pattern.matcher(text)).filter(Matcher::matches).map(match -> match.group(1));
    }

    void add(Kind kind, String name, Fit fit) {
        exact.merge(key(kind, name), fit, Offers::better);
        addName(name, fit == Fit.FILE ? Fit.NAME : Fit.NESTED_NAME);
    }

    void addName(String name, Fit fit) {
        names.merge(stem(name), fit, Offers::better);
    }

    Optional<Fit> fit(Query query) {
        Fit best = exact.get(query.key);
        for (String stem : query.stems) {
            Fit fit = names.get(stem);
            best = fit == null ? best : best == null ? fit : better(best, fit);
        }
        return Optional.ofNullable(best);
    }

    private static Fit better(Fit one, Fit other) {
        return one.compareTo(other) <= 0 ? one : other;
    }

    private static String key(Kind kind, String name) {
        return kind + " " + name.toLowerCase(Locale.ROOT);
    }

    /** What PNG, libpng and libpng-1.6.43 have in common. */
    static String stem(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("^lib(?=.)|[-_]v?\\d[\\d.]*$|[-_]", "");
    }
}
