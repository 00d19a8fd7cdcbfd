package dev.superbuild.archive;

import dev.superbuild.files.FileStat;
import dev.superbuild.files.OrderedWork;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Creates files. Creating a small one takes far longer than reading it, so those go to other threads in batches. */
public final class SmallFiles implements AutoCloseable {
    private static final int MOST_FILE_BYTES = 64 * 1024;
    private static final int BATCH_BYTES = 512 * 1024;
    private static final int BATCH_FILES = 256;
    private static final int MOST_THREADS = 8;
    private static final Set<StandardOpenOption> NEW = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);

    private final ThreadPoolExecutor writers;

    private record Pending(Path file, int permissions, ByteBuffer bytes) {}

    /** When the queue is full, the reading thread writes a batch itself, which bounds the memory. */
    public SmallFiles(int threads) {
        int helpers = Math.clamp(threads - 1L, 1, MOST_THREADS);
        writers = new ThreadPoolExecutor(
                helpers,
                helpers,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(2 * helpers),
                new ThreadPoolExecutor.CallerRunsPolicy());
    }

    Batches batches() {
        return new Batches();
    }

    /** The files of one reading thread. */
    final class Batches {
        private final List<Future<?>> started = new ArrayList<>();
        private List<Pending> batch = new ArrayList<>();
        private int bytes;

        void write(Path file, int permissions, EntryData data) throws IOException {
            if (data.remaining() > MOST_FILE_BYTES) {
                try (FileChannel out = create(file, permissions)) {
                    data.writeTo(out);
                }
                return;
            }
            bytes += (int) data.remaining();
            batch.add(new Pending(file, permissions, ByteBuffer.wrap(data.read(MOST_FILE_BYTES))));
            if (bytes >= BATCH_BYTES || batch.size() == BATCH_FILES) {
                List<Pending> full = batch;
                started.add(writers.submit(() -> writeAll(full)));
                batch = new ArrayList<>();
                bytes = 0;
            }
        }

        /** Returns when all files are there. */
        void finish() throws IOException {
            writeAll(batch);
            for (Future<?> each : started) {
                OrderedWork.await(each);
            }
        }
    }

    private static int writeAll(List<Pending> batch) throws IOException {
        for (Pending pending : batch) {
            try (FileChannel out = create(pending.file, pending.permissions)) {
                while (pending.bytes.hasRemaining()) {
                    out.write(pending.bytes);
                }
            }
        }
        return batch.size();
    }

    private static FileChannel create(Path file, int permissions) throws IOException {
        if (!FileStat.POSIX) {
            return FileChannel.open(file, NEW);
        }
        // The constants stand in the order of the mode's bits, from the owner's first.
        Set<PosixFilePermission> mode = EnumSet.of(PosixFilePermission.OWNER_READ);
        int bit = 0400;
        for (PosixFilePermission permission : PosixFilePermission.values()) {
            if ((permissions & bit) != 0) {
                mode.add(permission);
            }
            bit >>= 1;
        }
        return FileChannel.open(file, NEW, PosixFilePermissions.asFileAttribute(mode));
    }

    @Override
    public void close() {
        OrderedWork.stop(writers);
    }
}
