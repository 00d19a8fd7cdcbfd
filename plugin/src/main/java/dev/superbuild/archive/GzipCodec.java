package dev.superbuild.archive;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;

/** One gzip member for each frame. */
final class GzipCodec implements Codec {
    /** Of zip too. Twice as fast as zlib's default, and 3 to 6% larger. */
    static final int LEVEL = 4;

    private static final int BUFFER_BYTES = 64 * 1024;

    private GzipCodec() {}

    static Codec create() {
        return new GzipCodec();
    }

    @Override
    public int compress(Frame frame, byte[] raw, byte[] out) throws IOException {
        ArrayOutput sink = new ArrayOutput(out);
        try (OutputStream gzip = new Gzip(sink)) {
            gzip.write(raw, 0, frame.length());
        }
        return sink.size();
    }

    private static final class Gzip extends GZIPOutputStream {
        Gzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(LEVEL);
        }
    }
}
