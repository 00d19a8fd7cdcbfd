package dev.superbuild.archive;

import dev.superbuild.archive.ArchiveState.StoredFrame;
import dev.superbuild.archive.Draft.Slot;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Reads and compresses frames on as many threads as the heap has room for. */
final class FramePipeline {
    /** Frames under way for each worker, so that a slow frame does not leave the others idle. */
    private static final int AHEAD = 2;

    private final Buffers buffers;
    private final int threads;

    /** A compressed frame in a borrowed buffer. */
    record Packed(Slot slot, long contentKey, Codec.Block block) {}

    FramePipeline(List<Draft> drafts, int threads) {
        this.buffers = new Buffers(
                slots(drafts).mapToInt(slot -> slot.frame().length()).max().orElse(0));
        this.threads = threads;
    }

    private static Stream<Slot> slots(List<Draft> drafts) {
        return drafts.stream().flatMap(draft -> draft.slots().stream());
    }

    /** The content key of each frame that is in doubt. */
    List<Long> contentKeys(List<Draft> drafts) throws IOException {
        return OrderedWork.map(slots(drafts).filter(Slot::inDoubt).toList(), workers(0), slot -> {
            byte[] raw = buffers.take();
            long key = slot.frame().read(raw);
            buffers.giveBack(raw);
            return key;
        });
    }

    /** Starts on all frames of all the archives. {@link #release} each result. */
    OrderedWork<Packed> compress(List<Draft> drafts, Codec codec) {
        int workers = workers(codec.workingBytes());
        return OrderedWork.start(slots(drafts).toList(), workers, AHEAD * workers, slot -> {
            StoredFrame twin = slot.twin();
            return twin == null ? compress(slot, codec) : copy(slot, twin);
        });
    }

    private Packed compress(Slot slot, Codec codec) throws IOException {
        byte[] raw = buffers.take();
        long key = slot.frame().read(raw);
        byte[] out = buffers.take();
        Codec.Block block = codec.compress(slot.frame(), raw, out);
        buffers.giveBack(raw);
        return new Packed(slot, key, block);
    }

    private Packed copy(Slot slot, StoredFrame twin) throws IOException {
        byte[] out = buffers.take();
        if (FileRange.read(slot.archive(), twin.offset(), out, 0, twin.length()) != twin.length()) {
            throw new SuperbuildException(PathNames.text(slot.archive())
                    + " changed while it was being packed again.\n  Let whatever writes it finish, and run again.");
        }
        return new Packed(slot, twin.contentKey(), Codec.Block.of(out, twin.length(), twin.note()));
    }

    void release(Packed packed) {
        buffers.giveBack(packed.block().bytes().array());
    }

    /** The other half of the heap is for Maven and the lists of files. */
    private int workers(long workingBytes) {
        long each = (AHEAD + 1L) * buffers.length() + workingBytes;
        return (int) Math.max(1, Math.min(threads, Runtime.getRuntime().maxMemory() / 2 / each));
    }
}
