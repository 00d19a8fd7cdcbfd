package dev.superbuild.build.inputs;

import dev.superbuild.files.FileStat;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OutputFolder;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.files.TreeSync;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The entries of a subproject's source folder, by relative path, parents first. */
public record Sources(Path folder, Map<String, TreeEntry> entries) {
    private static final Set<String> NEVER_READ = Set.of(".git", ".hg", ".svn", "__pycache__");

    public static Sources scan(Path folder, List<Path> ignoredFolders) throws IOException {
        Predicate<TreeEntry> isSource = entry -> entry.stat().kind() != FileStat.Kind.OTHER
                && !NEVER_READ.contains(PathNames.fileName(entry.path()))
                && !(entry.isFolder()
                        && (ignoredFolders.contains(entry.file()) || OutputFolder.isMarked(entry.file())));
        Map<String, TreeEntry> entries = new LinkedHashMap<>();
        FileTrees.scan(folder, isSource).forEach(entry -> entries.put(entry.path(), entry));
        return new Sources(folder, entries);
    }

    /** The paths of the files and links that were written, added or removed between two scans. */
    public SortedSet<String> touchedSince(Sources earlier) {
        SortedSet<String> touched = new TreeSet<>(entries.keySet());
        touched.addAll(earlier.entries.keySet());
        touched.removeIf(path -> stamp(path) == earlier.stamp(path));
        return touched;
    }

    private long stamp(String path) {
        TreeEntry entry = entries.get(path);
        return entry == null || entry.isFolder() ? 0 : entry.stat().stamp();
    }

    /** Brings a copy up to date, and returns the paths that this changed in it. */
    public Set<String> copyTo(OwnedFolder owner, Path copy) throws IOException {
        return TreeSync.sync(
                owner, entries.values().stream().map(this::anchored).toList(), copy, TreeSync.Method.COPY);
    }

    /** A link that leaves the folder must lead to the same place from the copy. */
    private TreeEntry anchored(TreeEntry entry) {
        Path target =
                entry.file().resolveSibling(PathNames.path(entry.linkTarget())).normalize();
        return entry.isLink() && !target.startsWith(folder)
                ? new TreeEntry(entry.path(), entry.file(), entry.stat(), PathNames.text(target))
                : entry;
    }
}
