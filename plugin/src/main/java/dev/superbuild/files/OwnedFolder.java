package dev.superbuild.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.superbuild.diagnostics.SuperbuildException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The guard through which the plugin deletes and overwrites. It acts only at and below its root, and it follows no
 * link there. It replaces files instead of writing into them, since a file may be a hard link to one of the user's.
 *
 * @param root absolute, and with no link among the folders above it
 * @param exclusive whether all that lies in the folder is the plugin's
 */
public record OwnedFolder(Path root, boolean exclusive) {
    /** Ends the name of a file that is still being written, or that a killed run left behind. */
    public static final String PARTIAL_SUFFIX = ".partial";

    /** Produces a file's bytes. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Changes a file in place. */
    @FunctionalInterface
    public interface Edit {
        void apply() throws IOException;
    }

    /** A folder that is all the plugin's. A link that stands where a folder is needed is removed. */
    public static OwnedFolder exclusive(Path root) {
        return new OwnedFolder(root, true);
    }

    /** A folder that may hold the user's files too. A link in the way is an error, and no folder is emptied. */
    public static OwnedFolder shared(Path root) {
        return new OwnedFolder(root, false);
    }

    /** A new folder among the system's temporary files, which only this user can read. */
    public static OwnedFolder temporary(String prefix) throws IOException {
        return exclusive(Files.createTempDirectory(prefix).toRealPath());
    }

    /** Makes a folder below this one, of which all is the plugin's. */
    public OwnedFolder claim(Path folder) throws IOException {
        return exclusive(createFolder(folder));
    }

    /** Whether the path lies in this folder, with no link on the way to it. The path itself may be a link. */
    public boolean holds(Path path) {
        return path.startsWith(root)
                && !path.endsWith("..")
                && foldersAbove(path).noneMatch(folder -> folder.endsWith("..") || Files.isSymbolicLink(folder));
    }

    private Stream<Path> foldersAbove(Path path) {
        return Stream.iterate(path.getParent(), folder -> folder != null && folder.startsWith(root), Path::getParent);
    }

    void check(Path path) {
        if (!holds(path)) {
            throw new SuperbuildException(path + " lies behind a link or outside " + root + ", so it is left alone."
                    + "\n  Remove the link, or run mvn clean.");
        }
    }

    /** Makes the folder and those above it. */
    public Path createFolder(Path folder) throws IOException {
        if (folder.startsWith(root) && !folder.equals(root) && !folder.endsWith("..")) {
            createFolder(requireNonNull(folder.getParent()));
        } else {
            check(folder);
        }
        if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
            if (Files.isSymbolicLink(folder)) {
                removeLink(folder);
            }
            Files.createDirectories(folder);
        }
        return folder;
    }

    private void removeLink(Path link) throws IOException {
        if (!exclusive) {
            throw new SuperbuildException(
                    link + " is a link, and the plugin writes through none.\n  Replace it with a folder.");
        }
        // Another thread may have been first, and have made the folder since.
        synchronized (link.toString().intern()) {
            if (Files.isSymbolicLink(link)) {
                Files.delete(link);
            }
        }
    }

    /** Removes a file, a link, or a folder with all it holds. What this folder does not {@link #holds hold} stays. */
    public void delete(Path path) throws IOException {
        if (!holds(path)) {
            return;
        }
        if (exclusive) {
            deleteTree(path);
        } else if (!deleteIfEmptyFolder(path) && !Files.isDirectory(path, NOFOLLOW_LINKS)) {
            Files.deleteIfExists(path);
        }
    }

    public boolean deleteIfEmptyFolder(Path path) throws IOException {
        try {
            return holds(path) && Files.isDirectory(path, NOFOLLOW_LINKS) && Files.deleteIfExists(path);
        } catch (DirectoryNotEmptyException inUse) {
            return false;
        }
    }

    static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            if (!Files.isWritable(path)) {
                path.toFile().setWritable(true);
            }
            try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
                for (Path child : children) {
                    deleteTree(child);
                }
            }
        }
        Files.deleteIfExists(path);
    }

    /** Clears the place for a new file, such as one that a child process will write. */
    public Path vacate(Path file) throws IOException {
        createFolder(requireNonNull(file.getParent()));
        check(file);
        delete(file);
        return file;
    }

    /** Starts a new file in the place of any old one. */
    public OutputStream create(Path file) throws IOException {
        return Files.newOutputStream(vacate(file), StandardOpenOption.CREATE_NEW);
    }

    /** Goes on with a file that this run has {@link #create created}. */
    public OutputStream append(Path file) throws IOException {
        check(file);
        return Files.newOutputStream(file, StandardOpenOption.APPEND, NOFOLLOW_LINKS);
    }

    public void write(Path file, String text) throws IOException {
        write(file, out -> out.write(text.getBytes(UTF_8)));
    }

    /** Writes the file beside its place and then moves it in, so that nobody ever sees half of it. */
    public void write(Path file, Content content) throws IOException {
        Path partial = file.resolveSibling("." + file.getFileName() + PARTIAL_SUFFIX);
        try {
            try (OutputStream out = new BufferedOutputStream(create(partial))) {
                content.writeTo(out);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | RuntimeException failure) {
            delete(partial);
            throw failure;
        }
    }

    /** Leaves the file, and so its time, alone if it already holds the text. */
    public void writeIfChanged(Path file, String text) throws IOException {
        if (!holds(file)
                || !Files.isRegularFile(file, NOFOLLOW_LINKS)
                || !Arrays.equals(Files.readAllBytes(file), text.getBytes(UTF_8))) {
            write(file, text);
        }
    }

    /** Changes a generated text file, if this folder has it. It is read as Latin-1, which keeps every byte. Returns whether it changed. */
    public boolean rewrite(Path file, UnaryOperator<String> edit) throws IOException {
        if (!holds(file) || !Files.isRegularFile(file)) {
            return false;
        }
        String text = Files.readString(file, ISO_8859_1);
        String edited = edit.apply(text);
        if (!edited.equals(text)) {
            write(file, out -> out.write(edited.getBytes(ISO_8859_1)));
        }
        return !edited.equals(text);
    }

    /** Renames within this folder, in one step. A file or link at the new place is replaced. */
    public void move(Path from, Path to) throws IOException {
        check(from);
        createFolder(requireNonNull(to.getParent()));
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Sets a file's modification time, unless that could show anywhere else. */
    public void setTime(Path file, FileTime time) throws IOException {
        if (holds(file) && FileStat.of(file).isFileWithOneName()) {
            Files.setLastModifiedTime(file, time);
        }
    }

    /** Sets the modification time of a file or folder. All of its names must lie in this folder. */
    public void setOwnTime(Path path, FileTime time) throws IOException {
        checkNoLink(path);
        Files.setLastModifiedTime(path, time);
    }

    /** Sets the permission bits of a file or folder that the plugin has made, where the system has such bits. */
    public void setMode(Path path, int mode) throws IOException {
        checkNoLink(path);
        if (FileStat.POSIX) {
            Files.setAttribute(path, "unix:mode", mode);
        }
    }

    /** Edits a file that may be read-only. All of its names must lie in this folder: see {@link TreeSync#detach}. */
    public void edit(Path file, Edit edit) throws IOException {
        checkNoLink(file);
        int mode = FileStat.of(file).permissions();
        file.toFile().setWritable(true);
        edit.apply();
        setMode(file, mode);
    }

    /** {@link #edit Edits} a file so that it holds these bytes. Its mode and its other names stay. */
    public void overwrite(Path file, byte[] bytes) throws IOException {
        edit(file, () -> Files.write(file, bytes));
    }

    private void checkNoLink(Path path) {
        check(path);
        if (Files.isSymbolicLink(path)) {
            throw new SuperbuildException(path + " is a link, so it is left alone.\n  Remove it, or run mvn clean.");
        }
    }
}
