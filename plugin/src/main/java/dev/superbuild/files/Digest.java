package dev.superbuild.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A SHA-256, for values that machines share through a cache. */
public final class Digest {
    private final long first;
    private final long second;
    private final long third;
    private final long fourth;

    private Digest(long first, long second, long third, long fourth) {
        this.first = first;
        this.second = second;
        this.third = third;
        this.fourth = fourth;
    }

    /** A value that is the digest of no known text, and so can have a meaning of its own. */
    public static Digest constant(int number) {
        return new Digest(0, 0, 0, number);
    }

    public static Digest of(String text) {
        return new Builder().add(text).build();
    }

    /** Hashes a file's content in bounded memory. */
    public static Digest of(Path file, long size) throws IOException {
        Builder digest = new Builder();
        byte[] buffer = new byte[(int) Math.min(size + 1, 64 * 1024)];
        try (InputStream in = Files.newInputStream(file)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                digest.sha256.update(buffer, 0, count);
            }
        }
        return digest.build();
    }

    /** Another value for each small number, such as a file's mode. */
    public Digest plus(int number) {
        return new Digest(first, second, third, fourth + number);
    }

    public void write(DataOutputStream out) throws IOException {
        out.write(bytes());
    }

    public static Digest read(DataInputStream in) throws IOException {
        return new Digest(in.readLong(), in.readLong(), in.readLong(), in.readLong());
    }

    private byte[] bytes() {
        return ByteBuffer.allocate(4 * Long.BYTES)
                .putLong(first)
                .putLong(second)
                .putLong(third)
                .putLong(fourth)
                .array();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Digest digest
                && digest.fourth == fourth
                && digest.first == first
                && digest.second == second
                && digest.third == third;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(fourth);
    }

    /** In hexadecimal. */
    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes());
    }

    /** Hashes a row of values, none of which can pass for a part of another. */
    public static final class Builder {
        private final MessageDigest sha256 = newSha256();

        public Builder add(String text) {
            byte[] bytes = text.getBytes(UTF_8);
            sha256.update(
                    ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
            sha256.update(bytes);
            return this;
        }

        public Builder add(Digest digest) {
            sha256.update(digest.bytes());
            return this;
        }

        public Digest build() {
            ByteBuffer bytes = ByteBuffer.wrap(sha256.digest());
            return new Digest(bytes.getLong(), bytes.getLong(), bytes.getLong(), bytes.getLong());
        }
    }

    public static MessageDigest newSha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
