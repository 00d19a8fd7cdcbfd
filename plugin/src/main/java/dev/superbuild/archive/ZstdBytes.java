package dev.superbuild.archive;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Small files as one zstd frame. */
public final class ZstdBytes {
    private ZstdBytes() {}

    public static byte[] compress(byte[] raw) {
        ZstdCodec.loadLibrary();
        return Zstd.compress(raw, 1);
    }

    /** The content, cut off after {@code mostBytes}. */
    public static byte[] read(Path file, int mostBytes) throws IOException {
        ZstdCodec.loadLibrary();
        try (InputStream packed = Files.newInputStream(file);
                InputStream raw = new ZstdInputStreamNoFinalizer(packed)) {
            return raw.readNBytes(mostBytes);
        }
    }
}
