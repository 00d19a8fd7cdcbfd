package dev.superbuild.archive;

import com.github.luben.zstd.util.ZstdVersion;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.StateFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a run remembers of an archive that it wrote.
 *
 * @param stamp the archive file's own
 */
record ArchiveState(String sha256, long size, long stamp, List<StoredFrame> frames) {
    /** Raise it whenever the same input gives other bytes, or old frames would be mixed with new ones. */
    private static final int VERSION = 3;

    /** The JDK brings zlib. The constant is copied in by the compiler, so it loads no zstd class. */
    private static final String COMPRESSORS = ZstdVersion.VERSION + " " + Runtime.version();

    /**
     * A frame's keys, and its place in the archive.
     *
     * @param offset meaningless in a zip archive, as is the length
     * @param note see {@link Codec.Block}
     */
    record StoredFrame(long shapeKey, long stampKey, long contentKey, long offset, int length, int note) {}

    static Optional<ArchiveState> read(Path file) throws IOException {
        return stateFile(file).read(in -> {
            String sha256 = in.readUTF();
            long size = in.readLong();
            long stamp = in.readLong();
            List<StoredFrame> frames = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                frames.add(new StoredFrame(
                        in.readLong(), in.readLong(), in.readLong(), in.readLong(), in.readInt(), in.readInt()));
            }
            return new ArchiveState(sha256, size, stamp, frames);
        });
    }

    void write(OwnedFolder owner, Path file) throws IOException {
        stateFile(file).write(owner, out -> {
            out.writeUTF(sha256);
            out.writeLong(size);
            out.writeLong(stamp);
            out.writeInt(frames.size());
            for (StoredFrame frame : frames) {
                out.writeLong(frame.shapeKey());
                out.writeLong(frame.stampKey());
                out.writeLong(frame.contentKey());
                out.writeLong(frame.offset());
                out.writeInt(frame.length());
                out.writeInt(frame.note());
            }
        });
    }

    private static StateFile stateFile(Path file) {
        return new StateFile(file, 31 * COMPRESSORS.hashCode() + VERSION);
    }

    /** Whether the file is still the one that was written. It is read only if its stamp has moved. */
    boolean describes(Path archive) throws IOException {
        Optional<FileStat> stat = FileStat.following(archive);
        return stat.isPresent()
                && stat.get().kind() == FileStat.Kind.FILE
                && stat.get().size() == size
                && (stat.get().stamp() == stamp || Sha256.of(archive).equals(sha256));
    }
}
