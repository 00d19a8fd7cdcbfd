package dev.superbuild.archive;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.util.Native;
import dev.superbuild.diagnostics.SuperbuildException;

/** One zstd frame, which states its size and checksum, for each frame. */
final class ZstdCodec implements Codec {
    private static final int LEVEL = 3;
    private static final int FAST = 1;
    private static final int SAMPLE_STEP = 4099;

    private ZstdCodec() {}

    static Codec create() {
        loadLibrary();
        return new ZstdCodec();
    }

    static void loadLibrary() {
        try {
            Native.load();
        } catch (LinkageError failure) {
            throw new SuperbuildException(
                    "The zstd library could not be loaded: " + failure.getMessage()
                            + "\n  Set -DZstdTempFolder to a folder from which programs may run, or use"
                            + " -Dsuperbuild.format=tar.xz.",
                    failure);
        }
    }

    @Override
    public Block compress(Frame frame, byte[] raw, byte[] out) {
        try (ZstdCompressCtx context = new ZstdCompressCtx()) {
            context.setLevel(LEVEL).setContentSize(true).setChecksum(true);
            // Tables that fit a core's cache. Each set is a tenth to a fifth faster than the level's own, and about 2%
            // larger.
            if (isBinary(raw, frame.length())) {
                context.setStrategy(FAST).setHashLog(17).setMinMatch(5).setWindowLog(23);
            } else {
                context.setHashLog(16).setChainLog(15).setMinMatch(6).setWindowLog(22);
            }
            return Block.of(out, context.compressByteArray(out, 0, out.length, raw, 0, frame.length()), 0);
        }
    }

    /** Zeros say nothing, since they pad every tar entry. */
    private static boolean isBinary(byte[] raw, int length) {
        int unprintable = 0;
        for (int at = 0; at < length; at += SAMPLE_STEP) {
            unprintable += raw[at] != 0 && raw[at] < '\t' ? 1 : 0;
        }
        return unprintable * 10L * SAMPLE_STEP > length;
    }
}
