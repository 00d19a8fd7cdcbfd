package dev.superbuild.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.files.Digest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;

/** SHA-256 digests, in lower-case hexadecimal. */
public final class Sha256 {
    private Sha256() {}

    public static String of(Path file) throws IOException {
        MessageDigest digest = start();
        Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return finish(digest);
    }

    public static String of(String text) {
        MessageDigest digest = start();
        digest.update(text.getBytes(UTF_8));
        return finish(digest);
    }

    static MessageDigest start() {
        return Digest.newSha256();
    }

    static String finish(MessageDigest digest) {
        return HexFormat.of().formatHex(digest.digest());
    }
}
