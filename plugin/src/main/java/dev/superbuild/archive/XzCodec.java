package dev.superbuild.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZ;
import org.tukaani.xz.XZOutputStream;

/** One xz stream with a block for each frame, since Maven's own reader stops after the first stream. A frame's note is the size that the stream's index gives for its block. */
final class XzCodec implements Codec {
    /** Half of the default preset's, which halves the encoder's memory and costs little on frames this short. */
    private static final int DICTIONARY_BYTES = 4 << 20;

    private static final long ENCODER_BYTES = 12L * DICTIONARY_BYTES;

    /** A stream's header and its footer are both this long. */
    private static final int END_BYTES = 12;

    private static final byte[] MAGIC = HexFormat.of().parseHex("fd377a585a00");
    private static final byte[] FLAGS = {0, XZ.CHECK_CRC64};

    private XzCodec() {}

    static Codec create() {
        return new XzCodec();
    }

    @Override
    public Block compress(Frame frame, byte[] raw, byte[] out) throws IOException {
        int length = frame.length();
        LZMA2Options options = new LZMA2Options();
        options.setDictSize(Math.clamp(length, LZMA2Options.DICT_SIZE_MIN, DICTIONARY_BYTES));
        ArrayOutput sink = new ArrayOutput(out);
        try (OutputStream xz = new XZOutputStream(sink, options, XZ.CHECK_CRC64)) {
            xz.write(raw, 0, length);
        }
        // The library writes only whole streams. The one block lies between the header and the index.
        ByteBuffer stream = littleEndian(out);
        int footer = sink.size() - END_BYTES;
        int index = footer - 4 * (stream.getInt(footer + Integer.BYTES) + 1);
        int unpaddedSize = readNumber(stream.position(index + 2));
        System.arraycopy(out, END_BYTES, out, 0, index - END_BYTES);
        return Block.of(out, index - END_BYTES, unpaddedSize);
    }

    @Override
    public byte[] header() {
        return littleEndian(new byte[END_BYTES])
                .put(MAGIC)
                .put(FLAGS)
                .putInt(crc(FLAGS))
                .array();
    }

    /** The index and the footer. */
    @Override
    public byte[] trailer(List<Frame> frames, int[] notes) {
        ByteArrayOutputStream list = new ByteArrayOutputStream();
        list.write(0);
        writeNumber(notes.length, list);
        for (int i = 0; i < notes.length; i++) {
            writeNumber(notes[i], list);
            writeNumber(frames.get(i).length(), list);
        }
        byte[] index = Arrays.copyOf(list.toByteArray(), (list.size() + 3) & ~3);
        byte[] footer = littleEndian(new byte[Integer.BYTES + FLAGS.length])
                .putInt(index.length / 4)
                .put(FLAGS)
                .array();
        return littleEndian(new byte[index.length + Integer.BYTES + END_BYTES])
                .put(index)
                .putInt(crc(index))
                .putInt(crc(footer))
                .put(footer)
                .put("YZ".getBytes(UTF_8))
                .array();
    }

    /** Numbers take seven bits to a byte, the lowest first. */
    private static void writeNumber(int number, ByteArrayOutputStream out) {
        int rest = number;
        for (; rest > 0x7f; rest >>>= 7) {
            out.write(rest | 0x80);
        }
        out.write(rest);
    }

    private static int readNumber(ByteBuffer in) {
        int next = in.get();
        return next >= 0 ? next : (next & 0x7f) | (readNumber(in) << 7);
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static int crc(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    @Override
    public long workingBytes() {
        return ENCODER_BYTES;
    }
}
