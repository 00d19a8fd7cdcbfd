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
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The headers, libraries and packages in the host's usual folders, for noticing one that a search would now find. */
final class HostOffers {
    private static final Pattern VERSION_OR_TYPE = Pattern.compile("\\..*|-\\d.*");

    private final List<Path> includeFolders = new ArrayList<>();
    private final Map<String, Set<String>> filesByStem = new HashMap<>();

    HostOffers(Map<String, String> environment) {
        List<String> prefixes = new ArrayList<>(List.of("/usr", "/usr/local", "/opt/homebrew"));
        prefixes.addAll(
                List.of(environment.getOrDefault("CMAKE_PREFIX_PATH", "").split(File.pathSeparator, -1)));
        prefixes.removeIf(String::isEmpty);
        for (String prefix : prefixes) {
            Path root = PathNames.path(prefix);
            includeFolders.addAll(addWithMultiarch(root.resolve("include")));
            List<Path> homes = new ArrayList<>(List.of(root.resolve("share")));
            homes.addAll(addWithMultiarch(root.resolve("lib")));
            homes.addAll(addWithMultiarch(root.resolve("lib64")));
            for (Path home : homes) {
                add(home.resolve("cmake"));
                add(home.resolve("pkgconfig"));
            }
        }
    }

    /** The names of the files that could answer a search; nothing if there is none. */
    Optional<String> of(String name) {
        if (name.contains("/")) {
            return Optional.of(name)
                    .filter(header -> includeFolders.stream()
                            .map(folder -> PathNames.resolve(folder, header))
                            .anyMatch(Files::exists));
        }
        return Optional.ofNullable(filesByStem.get(stem(name))).map(Set::toString);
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
