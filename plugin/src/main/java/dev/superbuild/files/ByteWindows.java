package dev.superbuild.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Shows a file of any size as Latin-1 text, which keeps every byte, a window at a time. */
public final class ByteWindows {
    private static final int WINDOW_BYTES = 256 * 1024;

    private ByteWindows() {}

    /** Windows overlap, so that every stretch of up to {@code overlap} bytes is whole in one of them. */
    public static void forEach(Path file, int overlap, Consumer<String> action) throws IOException {
        byte[] buffer = new byte[(int) Math.min(Files.size(file) + 1, WINDOW_BYTES) + overlap];
        try (InputStream in = Files.newInputStream(file)) {
            for (int kept = 0; ; kept = overlap) {
                int length = kept + in.readNBytes(buffer, kept, buffer.length - kept);
                action.accept(new String(buffer, 0, length, ISO_8859_1));
                if (length < buffer.length) {
                    return;
                }
                System.arraycopy(buffer, length - overlap, buffer, 0, overlap);
            }
        }
    }
}
