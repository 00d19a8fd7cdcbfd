package dev.superbuild.build.inputs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.superbuild.files.PathNames;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What one command has written so far. */
final class Writes {
    /** Each path, and whether it existed before the command first touched it. */
    private final Map<String, Boolean> files = new HashMap<>();

    private final Set<String> folders = new HashSet<>();

    /** The files whose old content, if they had any, the command never saw, and the new folders with all they hold. */
    private final Set<String> made = new HashSet<>();

    private final Set<String> moved = new HashSet<>();
    private boolean madeFolder;

    void addFile(String path, boolean existed, boolean replaces) {
        files.putIfAbsent(path, existed);
        if (replaces || !existed) {
            made.add(path);
        }
    }

    void addFolder(String path, boolean existed) {
        folders.add(path);
        if (!existed) {
            addTree(path);
        }
    }

    void addMoved(String path) {
        moved.add(path);
        addTree(path);
    }

    void addTree(String path) {
        made.add(path);
        madeFolder = true;
    }

    /** Whether what is at the path comes from the command itself. */
    boolean made(String path) {
        for (String each = path; madeFolder && !each.isEmpty(); each = PathNames.parent(each)) {
            if (made.contains(each)) {
                return true;
            }
        }
        return made.contains(path);
    }

    boolean anyFile(Predicate<String> test) {
        return files.keySet().stream().anyMatch(test);
    }

    /** Without the temporary ones, which were not there before and are gone again. */
    Set<String> lastingFiles() {
        Set<String> lasting = new HashSet<>(files.keySet());
        lasting.removeIf(
                path -> !files.getOrDefault(path, false) && !Files.exists(PathNames.path(path), NOFOLLOW_LINKS));
        // A folder is a product only if it was moved into place.
        lasting.removeIf(path -> !moved.contains(path) && Files.isDirectory(PathNames.path(path), NOFOLLOW_LINKS));
        return lasting;
    }

    Set<String> lastingFolders() {
        return folders.stream()
                .filter(path -> Files.isDirectory(PathNames.path(path)))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
