package dev.superbuild.cmake;

import static java.util.Objects.requireNonNull;

import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A test as its {@code CTestTestfile.cmake} declares it. Unlike ctest's own list, this has the command of a test that
 * is not built yet.
 *
 * @param folder where it runs unless a property says otherwise
 */
public record DeclaredTest(String name, Path folder, List<String> command, Map<String, String> properties) {
    private static final String NOT_BUILT = "_NOT_BUILT";

    public static List<DeclaredTest> readAll(Path buildFolder) throws IOException {
        Map<String, DeclaredTest> tests = new LinkedHashMap<>();
        read(buildFolder.resolve("CTestTestfile.cmake"), buildFolder, tests, new HashSet<>());
        return List.copyOf(tests.values());
    }

    /** False only if no script there adds a test, or includes code that could. */
    public static boolean mayExistIn(Path buildFolder) throws IOException {
        for (Script.Call call : Script.read(buildFolder.resolve("CTestTestfile.cmake"))) {
            if (!call.name().equals("subdirs")
                    || mayExistIn(
                            PathNames.resolve(buildFolder, call.arguments().getFirst()))) {
                return true;
            }
        }
        return false;
    }

    /** Tests of one name, such as those for several configurations, become one that names all that they do. */
    private static void read(Path file, Path folder, Map<String, DeclaredTest> tests, Set<Path> seen)
            throws IOException {
        boolean discovered = false;
        List<String> discovery = List.of();
        for (Script.Call call : seen.add(file) ? Script.read(file) : List.<Script.Call>of()) {
            List<String> arguments = call.arguments();
            switch (arguments.isEmpty() ? "" : call.name()) {
                case "subdirs" -> {
                    Path below = PathNames.resolve(folder, arguments.getFirst());
                    read(below.resolve("CTestTestfile.cmake"), below, tests, seen);
                }
                case "include" -> {
                    Path included = PathNames.resolve(folder, arguments.getFirst());
                    if (arguments.getFirst().endsWith(DiscoverySettings.SCRIPT_ENDING)) {
                        discovery = DiscoverySettings.inScript(included);
                    }
                    discovered = included.startsWith(folder) && Files.isRegularFile(included);
                    read(included, folder, tests, seen);
                }
                case "add_test" -> {
                    if (!discovered || !arguments.getFirst().contains(NOT_BUILT)) {
                        tests.computeIfAbsent(
                                        arguments.getFirst(),
                                        name -> new DeclaredTest(name, folder, new ArrayList<>(), new HashMap<>()))
                                .command
                                .addAll(arguments.subList(1, arguments.size()));
                        DiscoverySettings.apply(discovery, requireNonNull(tests.get(arguments.getFirst())));
                    }
                }
                case DiscoverySettings.COMMAND -> discovery = call.arguments();
                case "set_tests_properties" -> setProperties(call, tests);
                default -> {}
            }
        }
    }

    private static void setProperties(Script.Call call, Map<String, DeclaredTest> tests) {
        List<String> pairs = call.after("PROPERTIES");
        for (String name :
                call.arguments().subList(0, Math.max(0, call.arguments().indexOf("PROPERTIES")))) {
            DeclaredTest test = tests.get(name);
            for (int i = 0; test != null && i + 1 < pairs.size(); i += 2) {
                test.properties.merge(pairs.get(i), pairs.get(i + 1), (first, second) -> first + ";" + second);
            }
        }
    }

    /** If this stands in for the cases that a target will list once it is built, that target. */
    public Optional<String> undiscoveredTarget() {
        return name.contains(NOT_BUILT) ? Optional.of(name.substring(0, name.indexOf(NOT_BUILT))) : Optional.empty();
    }

    public List<String> list(String property) {
        String value = properties.get(property);
        return value == null ? List.of() : List.of(value.split(";", -1));
    }
}
