package dev.superbuild.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;

/**
 * A record that one run leaves for the next. It only ever saves work, so one that is missing, damaged or of another
 * version reads as absent.
 *
 * @param version raised whenever the layout or the meaning of the content changes
 */
public record StateFile(Path file, int version) {
    private static final int HEADER_BYTES = Integer.BYTES + Long.BYTES;

    /** Reads the content. */
    @FunctionalInterface
    public interface Decoder<T> {
        T read(DataInputStream in) throws IOException;
    }

    /** Writes the content. */
    @FunctionalInterface
    public interface Encoder {
        void write(DataOutputStream out) throws IOException;
    }

    public <T> Optional<T> read(Decoder<T> decoder) throws IOException {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        return decode(Files.readAllBytes(file), version, decoder);
    }

    public static <T> Optional<T> decode(byte[] bytes, int version, Decoder<T> decoder) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(bytes);
        if (bytes.length < HEADER_BYTES || header.getInt() != version || header.getLong() != crc(bytes)) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    decoder.read(new DataInputStream(new ByteArrayInputStream(bytes, HEADER_BYTES, bytes.length))));
        } catch (EOFException | RuntimeException otherLayout) {
            return Optional.empty();
        }
    }

    public void write(OwnedFolder owner, Encoder encoder) throws IOException {
        byte[] bytes = encode(version, encoder);
        owner.write(file, out -> out.write(bytes));
    }

    public static byte[] encode(int version, Encoder encoder) throws IOException {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        buffer.writeBytes(new byte[HEADER_BYTES]);
        try (DataOutputStream out = new DataOutputStream(buffer)) {
            encoder.write(out);
        }
        byte[] bytes = buffer.toByteArray();
        return ByteBuffer.wrap(bytes).putInt(version).putLong(crc(bytes)).array();
    }

    /** Unlike {@link DataOutputStream#writeUTF}, this has no limit on length. */
    public static void writeText(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    public static String readText(DataInputStream in) throws IOException {
        int length = in.readInt();
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return new String(bytes, UTF_8);
    }

    public static void writeTexts(DataOutputStream out, Collection<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            writeText(out, text);
        }
    }

    public static Set<String> readTexts(DataInputStream in) throws IOException {
        Set<String> texts = new HashSet<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(readText(in));
        }
        return texts;
    }

    /** Writes one item of a list. */
    @FunctionalInterface
    public interface ItemEncoder<T> {
        void write(T item, DataOutputStream out) throws IOException;
    }

    public static <T> void writeList(DataOutputStream out, Collection<T> items, ItemEncoder<T> encoder)
            throws IOException {
        out.writeInt(items.size());
        for (T item : items) {
            encoder.write(item, out);
        }
    }

    public static <T> List<T> readList(DataInputStream in, Decoder<T> item) throws IOException {
        List<T> items = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            items.add(item.read(in));
        }
        return items;
    }

    private static long crc(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES);
        return crc.getValue();
    }
}
