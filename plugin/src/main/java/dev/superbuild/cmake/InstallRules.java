package dev.superbuild.cmake;

import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** Reads what a build folder's install scripts copy, and where to. */
public final class InstallRules {
    private static final String SCRIPT = "cmake_install.cmake";
    private static final Set<String> AFTER_FILES =
            Set.of("FILES_MATCHING", "REGEX", "PATTERN", "USE_SOURCE_PERMISSIONS", "PERMISSIONS", "EXCLUDE");

    private InstallRules() {}

    public static List<InstallRule> read(Path buildFolder, String prefix) throws IOException {
        List<InstallRule> rules = new ArrayList<>();
        for (Path script : scripts(buildFolder)) {
            Script.read(script).stream()
                    .filter(call -> call.name().equals("file")
                            && call.arguments().indexOf("INSTALL") == 0
                            && !call.after("TYPE").isEmpty()
                            && !call.after("DESTINATION").isEmpty())
                    .forEach(call -> addRules(call, prefix, rules));
        }
        return rules;
    }

    /** The names that {@code --component} can take. */
    public static Set<String> components(Path buildFolder) throws IOException {
        Set<String> names = new TreeSet<>();
        for (Path script : scripts(buildFolder)) {
            Script.read(script).stream()
                    .filter(call -> call.name().equals("if")
                            && call.arguments().stream().anyMatch(word -> word.contains("CMAKE_INSTALL_COMPONENT")))
                    .forEach(call -> call.after("STREQUAL").stream().limit(1).forEach(names::add));
        }
        return names;
    }

    /** Changes each generated script. Its text is read as Latin-1, which keeps every byte. */
    static void rewrite(Path buildFolder, UnaryOperator<String> edit) throws IOException {
        for (Path script : scripts(buildFolder)) {
            OwnedFolder.exclusive(buildFolder).rewrite(script, edit);
        }
    }

    private static List<Path> scripts(Path buildFolder) throws IOException {
        List<Path> scripts = new ArrayList<>(List.of(buildFolder.resolve(SCRIPT)));
        for (int i = 0; i < scripts.size(); i++) {
            Script.read(scripts.get(i)).stream()
                    .filter(call -> call.name().equals("include"))
                    .flatMap(call -> call.arguments().stream().filter(path -> path.endsWith("/" + SCRIPT)))
                    .map(PathNames::path)
                    .filter(Files::isRegularFile)
                    .forEach(scripts::add);
        }
        return scripts;
    }

    private static void addRules(Script.Call call, String prefix, List<InstallRule> rules) {
        String folder = call.after("DESTINATION").getFirst().replace("${CMAKE_INSTALL_PREFIX}", prefix);
        boolean plugin = call.after("TYPE").getFirst().equals("MODULE");
        for (String file : call.after("FILES").stream()
                .takeWhile(word -> !AFTER_FILES.contains(word))
                .toList()) {
            // A folder's name is empty if it ends in a slash, and then only its content is installed.
            String name = call.after("RENAME").stream().findFirst().orElse(PathNames.fileName(file));
            Path place = PathNames.resolve(PathNames.path(folder), name).normalize();
            if (place.startsWith(PathNames.path(prefix))) {
                String source = PathNames.text(PathNames.path(file).normalize());
                rules.add(new InstallRule(
                        source, PathNames.text(PathNames.path(prefix).relativize(place)), plugin));
            }
        }
    }
}
