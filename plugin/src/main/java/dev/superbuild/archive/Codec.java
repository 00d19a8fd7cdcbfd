package dev.superbuild.archive;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/** How one format turns frames into a file. */
interface Codec {
    /** Loads only the classes, and native code, of this format. */
    static Codec of(ArchiveFormat format) {
        return switch (format) {
            case TAR_ZST -> ZstdCodec.create();
            case TAR_XZ -> XzCodec.create();
            case TAR_GZ -> GzipCodec.create();
            case ZIP -> ZipCodec.create();
        };
    }

    /** Hands out an archive's compressed frames in order. Each is valid until the next is taken. */
    @FunctionalInterface
    interface Compressed {
        Block next() throws IOException;
    }

    /**
     * A compressed frame.
     *
     * @param note what the end of the archive must say of it, in formats whose end says anything
     */
    record Block(ByteBuffer bytes, int note) {
        static Block of(byte[] bytes, int length, int note) {
            return new Block(ByteBuffer.wrap(bytes, 0, length), note);
        }
    }

    /** Compresses a frame that was read into {@code raw}, to the start of {@code out}, on any thread. */
    Block compress(Frame frame, byte[] raw, byte[] out) throws IOException;

    /** The heap that one call of {@link #compress} needs beside its buffers. */
    default long workingBytes() {
        return 0;
    }

    /** What stands before the first frame. */
    default byte[] header() {
        return new byte[0];
    }

    /** What stands after the last frame, given the {@linkplain Block#note note} of each. */
    default byte[] trailer(List<Frame> frames, int[] notes) {
        return new byte[0];
    }

    /** Writes the archive, and leaves the stream open. {@code scratch} is a free name for a temporary file. */
    default void assemble(List<Frame> frames, Compressed compressed, Path scratch, OutputStream out)
            throws IOException {
        out.write(header());
        int[] notes = new int[frames.size()];
        for (int i = 0; i < notes.length; i++) {
            Block block = compressed.next();
            out.write(block.bytes().array(), 0, block.bytes().limit());
            notes[i] = block.note();
        }
        out.write(trailer(frames, notes));
    }
}
