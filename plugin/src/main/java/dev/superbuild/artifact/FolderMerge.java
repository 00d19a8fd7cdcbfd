package dev.superbuild.artifact;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Moves what one folder holds into another, whole folders at a time. It follows no link and removes no folder. */
final class FolderMerge {
    private final Map<Path, Path> added = new LinkedHashMap<>();
    private final Map<TreeEntry, Path> changed = new LinkedHashMap<>();
    private final List<String> clashes = new ArrayList<>();

    private final OwnedFolder owner;

    private FolderMerge(OwnedFolder owner) {
        this.owner = owner;
    }

    /** Compares the folders, and changes neither. A file that is already right will keep its time. */
    static FolderMerge plan(OwnedFolder owner, Path from, Path to) throws IOException {
        FolderMerge merge = new FolderMerge(owner);
        merge.compare(from, to, "");
        return merge;
    }

    private void compare(Path from, Path to, String prefix) throws IOException {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(from)) {
            for (Path child : children) {
                Path name = requireNonNull(child.getFileName());
                Path place = to.resolve(name);
                if (!Files.exists(place, NOFOLLOW_LINKS)) {
                    added.put(child, place);
                    continue;
                }
                TreeEntry entry = TreeEntry.of(prefix + PathNames.text(name), child);
                TreeEntry old = TreeEntry.of(entry.path(), place);
                if (entry.isFolder() != old.isFolder()) {
                    clashes.add(entry.path());
                } else if (entry.isFolder()) {
                    compare(child, place, entry.path() + "/");
                } else if (!entry.sameContentAs(old)) {
                    changed.put(entry, place);
                }
            }
        }
    }

    /** The paths that are a folder on one side only. */
    List<String> clashes() {
        return clashes.stream().sorted().toList();
    }

    /** The paths at which the two sides differ in any way. */
    List<String> obstacles() {
        return Stream.concat(clashes.stream(), changed.keySet().stream().map(TreeEntry::path))
                .sorted()
                .toList();
    }

    void addNew() throws IOException {
        for (Map.Entry<Path, Path> move : added.entrySet()) {
            owner.move(move.getKey(), move.getValue());
        }
    }

    /** A replaced file is never written to, since it may be a link or share its inode. */
    void replaceChanged() throws IOException {
        for (Map.Entry<TreeEntry, Path> move : changed.entrySet()) {
            owner.move(move.getKey().file(), move.getValue());
        }
    }
}
