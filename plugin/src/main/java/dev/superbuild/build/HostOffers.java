package dev.superbuild.build;

import dev.superbuild.files.PathNames;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The headers, libraries and packages below one prefix, for noticing one that a search would now find. */
final class HostOffers {
    /** Stands between a folder and a name in an input's key. */
    static final String IN_FOLDER = "/*/";

    private static final Pattern VERSION_OR_TYPE = Pattern.compile("(?<=.)(?:-?config)?(?:\\..*|-\\d.*)");

    private final List<Path> includeFolders = new ArrayList<>();
    private final Map<String, Set<String>> filesByStem = new HashMap<>();

    HostOffers(String prefix) {
        Path root = PathNames.path(prefix);
        includeFolders.add(root);
        includeFolders.addAll(addWithMultiarch(root.resolve("include")));
        List<Path> homes = new ArrayList<>(List.of(root, root.resolve("share")));
        homes.addAll(addWithMultiarch(root.resolve("lib")));
        homes.addAll(addWithMultiarch(root.resolve("lib64")));
        for (Path home : homes) {
            add(home.resolve("cmake"));
            add(home.resolve("pkgconfig"));
        }
        add(root);
        if (!prefix.equals("/usr")) {
            add(root.resolve("bin"));
        }
    }

    static List<String> usualPrefixes(Map<String, String> environment) {
        return Stream.concat(
                        Stream.of("/usr", "/usr/local", "/opt/homebrew"),
                        Stream.of(environment
                                .getOrDefault("CMAKE_PREFIX_PATH", "")
                                .split(File.pathSeparator, -1)))
                .filter(prefix -> !prefix.isEmpty())
                .toList();
    }

    /** The names of the files that could answer a search. */
    Set<String> of(String name) {
        if (name.contains("/")) {
            return includeFolders.stream()
                            .map(folder -> PathNames.resolve(folder, name))
                            .anyMatch(Files::exists)
                    ? Set.of(name)
                    : Set.of();
        }
        return filesByStem.getOrDefault(stem(name), Set.of());
    }

    private List<Path> addWithMultiarch(Path folder) {
        List<Path> folders = new ArrayList<>(List.of(folder));
        for (String name : add(folder)) {
            if (name.contains("-linux-")) {
                folders.add(PathNames.resolve(folder, name));
                add(PathNames.resolve(folder, name));
            }
        }
        return folders;
    }

    private String[] add(Path folder) {
        String[] names = Objects.requireNonNullElse(folder.toFile().list(), new String[0]);
        for (String name : names) {
            // No search finds a library that is there only to be run.
            if (!name.contains(".so.")) {
                filesByStem.computeIfAbsent(stem(name), stem -> new TreeSet<>()).add(name);
            }
        }
        return names;
    }

    private static String stem(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return VERSION_OR_TYPE
                .matcher(lower.substring(lower.startsWith("lib") ? 3 : 0))
                .replaceFirst("");
    }
}
