package dev.superbuild.archive;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** One gzip member, since many readers stop after the first. Each frame is deflated alone and ends on a byte boundary, so together they are one stream. A frame's note is its CRC. */
final class GzipCodec implements Codec {
    /** Of zip too. Twice as fast as zlib's default, and 3 to 6% larger. */
    static final int LEVEL = 4;

    private GzipCodec() {}

    static Codec create() {
        return new GzipCodec();
    }

    @Override
    public Block compress(Frame frame, byte[] raw, byte[] out) {
        CRC32 crc = new CRC32();
        crc.update(raw, 0, frame.length());
        Deflater deflater = new Deflater(LEVEL, true);
        try {
            deflater.setInput(raw, 0, frame.length());
            if (frame.last()) {
                deflater.finish();
            }
            return Block.of(out, deflater.deflate(out, 0, out.length, Deflater.SYNC_FLUSH), (int) crc.getValue());
        } finally {
            deflater.end();
        }
    }

    /** Deflate, with no name, no time and an unknown system. */
    @Override
    public byte[] header() {
        return HexFormat.of().parseHex("1f8b08000000000000ff");
    }

    @Override
    public byte[] trailer(List<Frame> frames, int[] notes) {
        int crc = 0;
        int size = 0;
        for (int i = 0; i < notes.length; i++) {
            int length = frames.get(i).length();
            crc = Crc32.join(crc, notes[i], length);
            size += length;
        }
        return ByteBuffer.allocate(2 * Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(crc)
                .putInt(size)
                .array();
    }
}
