package dev.superbuild.build.inputs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.files.PathNames;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one command has written so far. */
final class Writes {
    /** Each path, and whether it existed before the command first touched it. */
    private final Map<String, Boolean> files = new HashMap<>();

    private final Set<String> folders = new HashSet<>();

    /** The files whose old content, if they had any, the command never saw, and the new folders with all they hold. */
    private final Set<String> made = new HashSet<>();

    private final Set<String> newFolders = new HashSet<>();
    private final Set<String> removedFolders = new HashSet<>();
    private final Set<String> moved = new HashSet<>();
    private boolean madeFolder;

    /** {@code fromScratch} says that nothing of an earlier file could show through. */
    void addFile(String path, boolean existed, boolean fromScratch) {
        files.putIfAbsent(path, existed);
        if (fromScratch) {
            made.add(path);
        }
    }

    void addFolder(String path, boolean existed) {
        folders.add(path);
        if (!existed) {
            newFolders.add(path);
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

    /** A folder that was there and is removed. */
    void addRemovedFolder(String path) {
        folders.add(path);
        if (!made(path)) {
            removedFolders.add(path);
        }
    }

    /** What was not there before, less what lies in such a folder. */
    Set<String> created() {
        return Stream.concat(files.keySet().stream(), newFolders.stream())
                .filter(path -> !files.getOrDefault(path, false)
                        && PathNames.andParents(PathNames.parent(path)).noneMatch(newFolders::contains))
                .collect(toSet());
    }

    /** What was there before, and may be otherwise now. */
    Set<String> changed() {
        return Stream.concat(files.keySet().stream().filter(files::get), removedFolders.stream())
                .filter(path -> PathNames.andParents(path).noneMatch(newFolders::contains))
                .collect(toSet());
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
