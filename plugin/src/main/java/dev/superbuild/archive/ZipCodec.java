package dev.superbuild.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/**
 * Zip, deflated in parallel. A compressed frame holds, for each piece, its CRC, its deflated length and those bytes.
 * All but a file's last piece end on a byte boundary and not in a final block, so together they are one stream.
 */
final class ZipCodec implements Codec {
    private static final long EARLIEST = Instant.parse("1980-01-02T00:00:00Z").getEpochSecond();
    private static final long LATEST = Instant.parse("2097-01-01T00:00:00Z").getEpochSecond();

    private ZipCodec() {}

    static Codec create() {
        return new ZipCodec();
    }

    @Override
    public Block compress(Frame frame, byte[] raw, byte[] out) {
        ByteBuffer packed = ByteBuffer.wrap(out);
        Deflater deflater = new Deflater(GzipCodec.LEVEL, true);
        try {
            int at = 0;
            for (Piece piece : frame.pieces()) {
                if (piece.member().type() == Member.Type.FILE) {
                    deflate(deflater, raw, at + piece.headerLength(), piece, packed);
                }
                at += piece.length();
            }
        } finally {
            deflater.end();
        }
        return Block.of(out, packed.position(), 0);
    }

    private static void deflate(Deflater deflater, byte[] raw, int start, Piece piece, ByteBuffer packed) {
        CRC32 crc = new CRC32();
        crc.update(raw, start, piece.dataLength());
        deflater.reset();
        deflater.setInput(raw, start, piece.dataLength());
        if (piece.isLast()) {
            deflater.finish();
        }
        int lengthAt = packed.putInt((int) crc.getValue()).position();
        packed.putInt(0);
        packed.putInt(lengthAt, deflater.deflate(packed, Deflater.SYNC_FLUSH));
    }

    @Override
    public void assemble(List<Frame> frames, Compressed compressed, Path scratch, OutputStream out) throws IOException {
        long time = localTime(frames.getFirst().seconds());
        DeflatedPieces pieces = new DeflatedPieces(frames, compressed, scratch);
        ZipArchiveOutputStream zip = new ZipArchiveOutputStream(out);
        while (pieces.hasNext()) {
            Piece piece = pieces.next();
            Member member = piece.member();
            ZipArchiveEntry entry = new ZipArchiveEntry(member.name());
            entry.setTime(time);
            if (member.type() == Member.Type.FILE) {
                entry.setUnixMode(UnixStat.FILE_FLAG | member.mode());
                entry.setMethod(ZipArchiveEntry.DEFLATED);
                entry.setSize(member.size());
                pieces.addFile(zip, entry, piece);
            } else {
                int kind = member.type() == Member.Type.FOLDER ? UnixStat.DIR_FLAG : UnixStat.LINK_FLAG;
                entry.setUnixMode(kind | member.mode());
                store(zip, entry, member.linkTarget().getBytes(UTF_8));
            }
        }
        zip.finish();
    }

    private static void store(ZipArchiveOutputStream zip, ZipArchiveEntry entry, byte[] data) throws IOException {
        CRC32 crc = new CRC32();
        crc.update(data);
        entry.setMethod(ZipArchiveEntry.STORED);
        entry.setCrc(crc.getValue());
        entry.setSize(data.length);
        entry.setCompressedSize(data.length);
        zip.addRawArchiveEntry(entry, new ByteArrayInputStream(data));
    }

    /**
     * Zip stores a clock reading, which the library takes in this machine's zone. This is the moment at which that
     * clock shows the UTC time. A reading that some zone skips in spring is avoided in every zone.
     */
    private static long localTime(long seconds) {
        LocalDateTime reading = LocalDateTime.ofEpochSecond(Math.clamp(seconds, EARLIEST, LATEST), 0, ZoneOffset.UTC);
        while (isSkippedSomewhere(reading)) {
            reading = reading.plusHours(1);
        }
        return reading.atZone(ZoneId.systemDefault()).toInstant().toEpochMilli();
    }

    private static boolean isSkippedSomewhere(LocalDateTime reading) {
        return ZoneId.getAvailableZoneIds().stream()
                .anyMatch(zone ->
                        ZoneId.of(zone).getRules().getValidOffsets(reading).isEmpty());
    }
}
