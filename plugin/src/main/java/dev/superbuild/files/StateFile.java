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
import java.util.Collection;
import java.util.HashSet;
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
        byte[] bytes = Files.readAllBytes(file);
        ByteBuffer header = ByteBuffer.wrap(bytes);
        if (bytes.length < HEADER_BYTES || header.getInt() != version || header.getLong() != crc(bytes, HEADER_BYTES)) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    decoder.read(new DataInputStream(new ByteArrayInputStream(bytes, HEADER_BYTES, bytes.length))));
        } catch (EOFException | IllegalArgumentException otherLayout) {
            return Optional.empty();
        }
    }

    public void write(OwnedFolder owner, Encoder encoder) throws IOException {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        encoder.write(new DataOutputStream(buffer));
        byte[] body = buffer.toByteArray();
        owner.write(file, out -> {
            out.write(ByteBuffer.allocate(HEADER_BYTES)
                    .putInt(version)
                    .putLong(crc(body, 0))
                    .array());
            out.write(body);
        });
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

    private static long crc(byte[] bytes, int start) {
        CRC32 crc = new CRC32();
        crc.update(bytes, start, bytes.length - start);
        return crc.getValue();
    }
}
