package dev.superbuild.archive;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Walks through the frames that {@link ZipCodec} compressed, and joins each file's pieces into one entry. */
final class DeflatedPieces {
    private final Iterator<Frame> frames;
    private final Codec.Compressed compressed;
    private final Path scratch;
    private Iterator<Piece> pieces = Collections.emptyIterator();
    private ByteBuffer frame = ByteBuffer.allocate(0);

    DeflatedPieces(List<Frame> frames, Codec.Compressed compressed, Path scratch) {
        this.frames = frames.iterator();
        this.compressed = compressed;
        this.scratch = scratch;
    }

    boolean hasNext() {
        return pieces.hasNext() || frames.hasNext();
    }

    Piece next() throws IOException {
        if (!pieces.hasNext()) {
            pieces = frames.next().pieces().iterator();
            frame = compressed.next().bytes();
        }
        return pieces.next();
    }

    /** Adds the file whose first piece was just taken, and takes its other pieces. */
    void addFile(ZipArchiveOutputStream zip, ZipArchiveEntry entry, Piece first) throws IOException {
        int crc = frame.getInt();
        if (first.isLast()) {
            ByteArrayInputStream data = takeData();
            add(zip, entry, crc, data.available(), data);
            return;
        }
        // An entry's header states its CRC and compressed size, so a large file's pieces wait on disk.
        try (FileChannel joined = FileChannel.open(scratch, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE)) {
            OutputStream sink = Channels.newOutputStream(joined);
            takeData().transferTo(sink);
            Piece piece = first;
            while (!piece.isLast()) {
                piece = next();
                crc = Crc32.join(crc, frame.getInt(), piece.dataLength());
                takeData().transferTo(sink);
            }
            add(zip, entry, crc, joined.size(), Channels.newInputStream(joined.position(0)));
        }
    }

    private ByteArrayInputStream takeData() {
        int length = frame.getInt();
        int start = frame.position();
        frame.position(start + length);
        return new ByteArrayInputStream(frame.array(), frame.arrayOffset() + start, length);
    }

    private static void add(ZipArchiveOutputStream zip, ZipArchiveEntry entry, int crc, long length, InputStream data)
            throws IOException {
        entry.setCrc(Integer.toUnsignedLong(crc));
        entry.setCompressedSize(length);
        zip.addRawArchiveEntry(entry, data);
    }
}
