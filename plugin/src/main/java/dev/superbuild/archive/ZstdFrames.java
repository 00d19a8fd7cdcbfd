package dev.superbuild.archive;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;

/** Finds the frames of a zstd file without decoding any, by stepping from one block header to the next. */
final class ZstdFrames {
    /** No compressor adds this much to a frame that does not compress. */
    static final int MOST_PACKED_BYTES = Frame.MOST_BYTES + Frame.MOST_BYTES / 128;

    private static final int MAGIC = 0xFD2FB528;
    private static final int MOST_FRAMES = 1 << 18;
    private static final int MOST_BLOCKS = 4096;
    private static final int LONGEST_HEADER = 18;
    private static final int RUN_LENGTH_BLOCK = 1;

    private ZstdFrames() {}

    record Span(long offset, int length) {}

    /** All frames, or none unless the whole file is made of frames that state a size that fits one buffer. */
    static List<Span> find(FileChannel file) throws IOException {
        List<Span> spans = new ArrayList<>();
        ByteBuffer bytes = ByteBuffer.allocate(LONGEST_HEADER).order(ByteOrder.LITTLE_ENDIAN);
        long size = file.size();
        for (long start = 0; start < size; ) {
            long end = frameEnd(file, start, bytes);
            if (end < 0 || end > size || end - start > MOST_PACKED_BYTES || spans.size() == MOST_FRAMES) {
                return List.of();
            }
            spans.add(new Span(start, (int) (end - start)));
            start = end;
        }
        return List.copyOf(spans);
    }

    private static long frameEnd(FileChannel file, long start, ByteBuffer bytes) throws IOException {
        if (file.read(bytes.clear(), start) < 9 || bytes.getInt(0) != MAGIC) {
            return -1;
        }
        int flags = bytes.get(4) & 0xff;
        boolean singleSegment = (flags & 0x20) != 0;
        boolean dictionary = (flags & 3) != 0;
        int sizeAt = singleSegment ? 5 : 6;
        int sizeBytes = 1 << (flags >> 6);
        // Sizes of one or two bytes are small whatever they say. One byte is there only in a single segment.
        long contentSize = sizeBytes == 8 ? bytes.getLong(sizeAt) : sizeBytes == 4 ? bytes.getInt(sizeAt) : 0;
        if (dictionary || (sizeBytes == 1 && !singleSegment) || contentSize < 0 || contentSize > Frame.MOST_BYTES) {
            return -1;
        }
        long at = start + sizeAt + sizeBytes;
        for (int blocks = 0; blocks < MOST_BLOCKS && file.read(bytes.clear().limit(4), at) >= 3; blocks++) {
            int block = bytes.getInt(0) & 0xffffff;
            at += 3 + ((block >> 1 & 3) == RUN_LENGTH_BLOCK ? 1 : block >> 3);
            if ((block & 1) != 0) {
                return at + ((flags & 4) != 0 ? Integer.BYTES : 0);
            }
        }
        return -1;
    }
}
