package dev.superbuild.archive;

import static java.util.Objects.requireNonNull;

import dev.superbuild.archive.ArchiveState.StoredFrame;
import dev.superbuild.archive.FramePipeline.Packed;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.OrderedWork;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Brings archives and their digests up to date, reading and compressing only what has changed. */
public final class ArchiveWriter {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final ArchiveFolder folder;
    private final ArchiveFormat format;
    private final long seconds;
    private final int threads;

    /** Every entry gets {@code timestamp}, to the second. */
    public ArchiveWriter(ArchiveFolder folder, ArchiveFormat format, Instant timestamp, int threads) {
        this.folder = folder;
        this.format = format;
        this.seconds = timestamp.getEpochSecond();
        this.threads = threads;
        if (seconds < 0 || seconds > TarHeader.LARGEST_NUMBER) {
            throw new SuperbuildException("Archives cannot hold the time " + timestamp + ".\n  Set"
                    + " project.build.outputTimestamp or SOURCE_DATE_EPOCH to a time from 1970 to 2241.");
        }
    }

    /** Takes archives of this writer's format, and returns one result for each, in order. */
    public List<WrittenArchive> write(List<ArchiveContent> contents) throws IOException {
        List<Draft> unchecked = OrderedWork.map(contents, threads, content -> Draft.of(content, seconds, folder));
        FramePipeline pipeline = new FramePipeline(unchecked, threads);
        Iterator<Long> contentKeys = pipeline.contentKeys(unchecked).iterator();
        List<Draft> drafts = new ArrayList<>();
        unchecked.forEach(draft -> drafts.add(draft.checked(contentKeys)));

        List<Draft> changed =
                drafts.stream().filter(draft -> !draft.isUnchanged()).toList();
        Queue<WrittenArchive> rewritten = new ArrayDeque<>();
        if (!changed.isEmpty()) {
            Codec codec = Codec.of(format);
            try (OrderedWork<Packed> work = pipeline.compress(changed, codec)) {
                for (Draft draft : changed) {
                    rewritten.add(rewrite(draft, codec, new Feed(pipeline, work, codec.header().length)));
                }
            }
        }
        List<WrittenArchive> results = new ArrayList<>();
        for (Draft draft : drafts) {
            results.add(draft.isUnchanged() ? keep(draft) : rewritten.remove());
        }
        return results;
    }

    private WrittenArchive rewrite(Draft draft, Codec codec, Feed feed) throws IOException {
        Path file = folder.archive(draft.name());
        MessageDigest digest = Sha256.start();
        folder.owner().write(file, out -> {
            try (OutputStream buffered = new BufferedOutputStream(new HashedOutput(out, digest), BUFFER_BYTES)) {
                codec.assemble(draft.frames(), feed, folder.scratch(draft.name()), buffered);
            }
            // The new archive must never stand beside the old digest.
            folder.owner().delete(folder.checksum(draft.name()));
            // A rename over a file would make ext4 start writing the new one out, and wait for that.
            folder.owner().delete(file);
        });
        feed.release();
        // Now even an edit within the same tick of the file system's clock moves the stamp.
        folder.owner()
                .setTime(
                        file,
                        FileTime.fromMillis(Files.getLastModifiedTime(file).toMillis() - 1));
        ArchiveState state = commit(draft, Sha256.finish(digest), feed.stored);
        return new WrittenArchive(state.sha256(), state.size(), false);
    }

    private WrittenArchive keep(Draft draft) throws IOException {
        List<StoredFrame> frames = new ArrayList<>();
        for (Draft.Slot slot : draft.slots()) {
            StoredFrame twin = requireNonNull(slot.twin());
            frames.add(slot.stored(twin.contentKey(), twin.offset(), twin.length(), twin.note()));
        }
        ArchiveState state = commit(draft, requireNonNull(draft.old()).sha256(), frames);
        return new WrittenArchive(state.sha256(), state.size(), true);
    }

    private ArchiveState commit(Draft draft, String sha256, List<StoredFrame> frames) throws IOException {
        folder.owner().writeIfChanged(folder.checksum(draft.name()), sha256 + "\n");
        FileStat stat = FileStat.of(folder.archive(draft.name()));
        ArchiveState state = new ArchiveState(sha256, stat.size(), stat.stamp(), frames);
        if (!state.equals(draft.old())) {
            state.write(folder.owner(), folder.state(draft.name()));
        }
        return state;
    }

    /** Takes one archive's frames from the pipeline, and notes where each lands. */
    private static final class Feed implements Codec.Compressed {
        private final FramePipeline pipeline;
        private final OrderedWork<Packed> work;
        private final List<StoredFrame> stored = new ArrayList<>();
        private @Nullable Packed current;
        private long offset;

        Feed(FramePipeline pipeline, OrderedWork<Packed> work, long offset) {
            this.offset = offset;
            this.pipeline = pipeline;
            this.work = work;
        }

        @Override
        public Codec.Block next() throws IOException {
            release();
            Packed packed = work.next();
            current = packed;
            int length = packed.block().bytes().limit();
            stored.add(packed.slot()
                    .stored(packed.contentKey(), offset, length, packed.block().note()));
            offset += length;
            return packed.block();
        }

        void release() {
            if (current != null) {
                pipeline.release(current);
                current = null;
            }
        }
    }
}
