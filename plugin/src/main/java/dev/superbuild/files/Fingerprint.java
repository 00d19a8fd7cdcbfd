package dev.superbuild.files;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;

/** A fast 64-bit hash (XXH3) for noticing changes on this machine. It is no defence against tampering. */
public final class Fingerprint {
    private static final int BUFFER_BYTES = 128 * 1024;

    private final HashStream64 stream = Hashing.xxh3_64().hashStream();

    public static long of(String text) {
        return Hashing.xxh3_64().hashCharsToLong(text);
    }

    static long of(long first, long second, long third, long fourth) {
        return Hashing.xxh3_64()
                .hashLongLongToLong(Hashing.xxh3_64().hashLongLongLongToLong(first, second, third), fourth);
    }

    public static long of(byte[] bytes, int offset, int length) {
        return Hashing.xxh3_64().hashBytesToLong(bytes, offset, length);
    }

    /** Hashes a file's content in bounded memory. */
    public static long of(Path file) throws IOException {
        Fingerprint fingerprint = new Fingerprint();
        try (InputStream in = Files.newInputStream(file)) {
            int available = in.available();
            byte[] buffer = new byte[available > 0 ? Math.min(available, BUFFER_BYTES) : 512];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                fingerprint.stream.putBytes(buffer, 0, count);
            }
        }
        return fingerprint.value();
    }

    public Fingerprint add(String text) {
        stream.putString(text);
        return this;
    }

    public Fingerprint add(long number) {
        stream.putLong(number);
        return this;
    }

    public Fingerprint addAll(Collection<String> texts) {
        texts.forEach(this::add);
        return add(texts.size());
    }

    public long value() {
        return stream.getAsLong();
    }
}
