package dev.superbuild.files;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a folder hold exactly the wanted entries. What is already right is not touched and so keeps its time; what
 * is wrong is replaced, never written to, since its inode may be shared.
 */
public final class TreeSync {
    private final Path folder;
    private final Method method;
    private final Map<String, TreeEntry> existing = new HashMap<>();
    private final Map<Long, Path> placedByInode = new HashMap<>();
    private final Set<Long> keptInodes = new HashSet<>();
    private final Set<String> touched = new HashSet<>();

    /** How a file gets into the folder. A moved or copied file gets the present time, for build tools to notice. */
    public enum Method {
        /** Files that were hard links to each other stay so. */
        MOVE,
        COPY,
        /** A hard link, or a copy on a file system that has none. */
        LINK
    }

    private TreeSync(Path folder, Method method) {
        this.folder = folder;
        this.method = method;
    }

    /** {@code wanted} lists parents first. Returns the paths that were added, replaced or removed. */
    public static Set<String> sync(OwnedFolder owner, Collection<TreeEntry> wanted, Path folder, Method method)
            throws IOException {
        if (method == Method.MOVE) {
            wanted.stream().filter(entry -> !entry.path().contains("/")).forEach(entry -> owner.check(entry.file()));
        }
        if (!Files.isDirectory(folder)) {
            owner.delete(folder);
        }
        // From here on, every path is made of folders that this class has found or made to be real ones.
        owner.createFolder(folder);
        TreeSync sync = new TreeSync(folder, method);
        sync.removeUnwanted(wanted);
        for (TreeEntry entry : wanted) {
            sync.place(entry);
        }
        return sync.touched;
    }

    private void removeUnwanted(Collection<TreeEntry> wanted) throws IOException {
        Map<String, FileStat.Kind> kinds = new HashMap<>();
        wanted.forEach(entry -> kinds.put(entry.path(), entry.stat().kind()));
        for (TreeEntry entry : FileTrees.scan(folder)) {
            if (kinds.get(entry.path()) == entry.stat().kind()) {
                existing.put(entry.path(), entry);
            } else if (touched.add(entry.path()) && !touched.contains(PathNames.parent(entry.path()))) {
                OwnedFolder.deleteTree(entry.file());
            }
        }
    }

    private void place(TreeEntry entry) throws IOException {
        TreeEntry old = existing.get(entry.path());
        Path place = old == null ? PathNames.resolve(folder, entry.path()) : old.file();
        Path twin = method == Method.MOVE && entry.isFile() && entry.stat().inode() != 0
                ? placedByInode.putIfAbsent(entry.stat().inode(), place)
                : null;
        if (old != null && (twin != null ? Files.isSameFile(twin, place) : isRight(old, entry))) {
            return;
        }
        touched.add(entry.path());
        if (old != null) {
            Files.delete(place);
        }
        if (twin != null) {
            Files.createLink(place, twin);
        } else if (entry.isFolder()) {
            Files.createDirectory(place);
        } else if (entry.isLink()) {
            Files.createSymbolicLink(place, PathNames.path(entry.linkTarget()));
        } else {
            bring(entry.file(), place);
        }
    }

    private boolean isRight(TreeEntry old, TreeEntry wanted) throws IOException {
        if (old.isFile() && old.stat().permissions() != wanted.stat().permissions()) {
            return false;
        }
        boolean strayTwin = method == Method.MOVE
                && old.isFile()
                && old.stat().inode() != 0
                && !keptInodes.add(old.stat().inode());
        return !strayTwin && old.sameContentAs(wanted);
    }

    private void bring(Path file, Path place) throws IOException {
        switch (method) {
            case MOVE -> Files.setLastModifiedTime(Files.move(file, place), FileTime.from(Instant.now()));
            case COPY -> Files.setLastModifiedTime(copy(file, place), FileTime.from(Instant.now()));
            case LINK -> linkOrCopy(file, place);
        }
    }

    /**
     * Makes a folder that another program filled safe to edit and to move. A file that has a hard link elsewhere, as
     * to a source, becomes a copy, and read-only folders become writable. Returns the entries.
     */
    public static List<TreeEntry> detach(OwnedFolder owner, Path folder) throws IOException {
        List<TreeEntry> entries = FileTrees.scan(folder);
        Map<Long, List<TreeEntry>> byInode = new HashMap<>();
        for (TreeEntry entry : entries) {
            if (entry.isFolder() && (entry.stat().permissions() & 0200) == 0) {
                owner.setMode(entry.file(), 0755);
            } else if (entry.isFile() && entry.stat().names() > 1) {
                byInode.computeIfAbsent(entry.stat().inode(), inode -> new ArrayList<>())
                        .add(entry);
            }
        }
        byInode.values()
                .removeIf(names -> names.size() == names.getFirst().stat().names());
        for (List<TreeEntry> names : byInode.values()) {
            Path first = names.getFirst().file();
            owner.write(first, out -> Files.copy(first, out));
            owner.setMode(first, names.getFirst().stat().permissions());
            for (TreeEntry other : names.subList(1, names.size())) {
                Files.createLink(owner.vacate(other.file()), first);
            }
        }
        return byInode.isEmpty() ? entries : FileTrees.scan(folder);
    }

    /** Makes a hard link, or a copy on a file system that has none. */
    public static void linkOrCopy(Path file, Path place) throws IOException {
        try {
            Files.createLink(place, file);
        } catch (FileSystemException | UnsupportedOperationException noHardLinks) {
            copy(file, place);
        }
    }

    private static Path copy(Path file, Path place) throws IOException {
        return Files.copy(file, place, StandardCopyOption.COPY_ATTRIBUTES);
    }
}
