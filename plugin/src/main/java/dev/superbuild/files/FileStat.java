package dev.superbuild.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * What one {@code stat} call says of a file. Times are nanoseconds since the epoch.
 *
 * @param changed the change time, which no tool can set back; the modification time where the system has none
 * @param inode the same for hard links to one file; 0 where the system has none
 * @param names the number of hard links to it
 */
public record FileStat(
        Kind kind, int permissions, long size, long modified, long changed, long device, long inode, int names) {
    public static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    private static final long SECOND = 1_000_000_000L;
    private static final long CLOCK_TICK = 20_000_000L;

    /** OTHER is a pipe, socket or device. */
    public enum Kind {
        FILE,
        FOLDER,
        LINK,
        OTHER
    }

    /** Describes the path itself, even if it is a link. */
    public static FileStat of(Path path) throws IOException {
        return read(path, NOFOLLOW_LINKS);
    }

    /** Describes what the path leads to, or nothing if it leads nowhere. */
    public static Optional<FileStat> following(Path path) throws IOException {
        try {
            return Optional.of(read(path));
        } catch (FileSystemException absent) {
            return Optional.empty();
        }
    }

    private static FileStat read(Path path, LinkOption... options) throws IOException {
        if (!POSIX) {
            BasicFileAttributes basic = Files.readAttributes(path, BasicFileAttributes.class, options);
            Kind kind = basic.isSymbolicLink() ? Kind.LINK : basic.isDirectory() ? Kind.FOLDER : Kind.FILE;
            long modified = nanos(basic.lastModifiedTime());
            return new FileStat(kind, 0644, basic.size(), modified, modified, 0, 0, 1);
        }
        Map<String, Object> unix =
                Files.readAttributes(path, "unix:mode,size,lastModifiedTime,ctime,dev,ino,nlink", options);
        int mode = (Integer) requireNonNull(unix.get("mode"));
        Kind kind = switch (mode & 0170000) {
            case 0100000 -> Kind.FILE;
            case 0040000 -> Kind.FOLDER;
            case 0120000 -> Kind.LINK;
            default -> Kind.OTHER;
        };
        return new FileStat(
                kind,
                mode & 07777,
                (Long) requireNonNull(unix.get("size")),
                nanos((FileTime) requireNonNull(unix.get("lastModifiedTime"))),
                nanos((FileTime) requireNonNull(unix.get("ctime"))),
                (Long) requireNonNull(unix.get("dev")),
                (Long) requireNonNull(unix.get("ino")),
                (Integer) requireNonNull(unix.get("nlink")));
    }

    /** The present, on the scale of the times here. */
    public static long now() {
        return nanos(FileTime.from(Instant.now()));
    }

    private static long nanos(FileTime time) {
        return time.to(TimeUnit.NANOSECONDS);
    }

    boolean isFileWithOneName() {
        return kind == Kind.FILE && names == 1;
    }

    public boolean executable() {
        return kind == Kind.FILE && (permissions & 0111) != 0;
    }

    /** A number that moves whenever the file is written, replaced or has its mode set. */
    public long stamp() {
        return Fingerprint.of(size, modified, changed, inode);
    }

    /**
     * Whether the {@link #stamp} can vouch for content that was read after {@code time}. A file that changed within
     * the last tick of the file system's clock can change again and keep its stamp.
     */
    public boolean settledAt(long time) {
        return changed + (changed % SECOND == 0 ? 2 * SECOND : CLOCK_TICK) < time;
    }

    public boolean sharesInodeWith(FileStat other) {
        return inode != 0 && inode == other.inode && device == other.device;
    }
}
