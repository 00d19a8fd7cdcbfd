package dev.superbuild.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Scans whole folders. Links are never followed below the folder itself. */
public final class FileTrees {
    private FileTrees() {}

    /** Everything below the folder, sorted by path, so parents come first. A missing folder has no entries. */
    public static List<TreeEntry> scan(Path folder) throws IOException {
        return scan(folder, entry -> true);
    }

    /** Like {@link #scan(Path)}, without the entries that {@code keep} rejects and all that lies below them. */
    public static List<TreeEntry> scan(Path folder, Predicate<TreeEntry> keep) throws IOException {
        List<TreeEntry> entries = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            addChildren(folder, "", keep, entries);
        }
        for (int i = 0; i < entries.size(); i++) {
            TreeEntry entry = entries.get(i);
            if (entry.isFolder()) {
                addChildren(entry.file(), entry.path() + "/", keep, entries);
            }
        }
        entries.sort(Comparator.comparing(TreeEntry::path));
        return entries;
    }

    /** The paths of the files that match, as the glob spells them: relative to {@code base}, or absolute. */
    public static List<String> find(Path base, Glob glob, Predicate<TreeEntry> keep) throws IOException {
        String start = glob.literalPrefix();
        Path folder = PathNames.resolve(base, start);
        if (Files.isRegularFile(folder)) {
            return glob.matches(start) ? List.of(start) : List.of();
        }
        String prefix = start.isEmpty() ? "" : start + "/";
        Predicate<TreeEntry> inReach = entry -> (prefix + entry.path()).split("/", -1).length <= glob.depth();
        return scan(folder, inReach.and(keep)).stream()
                .filter(entry -> glob.matches(prefix + entry.path()) && Files.isRegularFile(entry.file()))
                .map(entry -> prefix + entry.path())
                .toList();
    }

    private static void addChildren(Path folder, String prefix, Predicate<TreeEntry> keep, List<TreeEntry> entries)
            throws IOException {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                TreeEntry entry = TreeEntry.of(prefix + PathNames.text(requireNonNull(child.getFileName())), child);
                if (keep.test(entry)) {
                    entries.add(entry);
                }
            }
        }
    }
}
