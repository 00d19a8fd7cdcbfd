package dev.superbuild.build;

import dev.superbuild.archive.ArchiveReader;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.cache.Caches;
import dev.superbuild.cache.FirstWarning;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.Heartbeat;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.files.OwnedFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Packs and transfers stages beside the build, and waits for that when the build ends. */
final class CacheWork implements Closeable {
    /** Transfers mostly wait, so they are not counted as jobs. */
    static final int TRANSFERS = 8;

    private final Caches caches;
    private final OwnedFolder owner;
    private final Path scratch;
    private final Console console;
    private final ArchiveReader reader;
    private final ExecutorService packer = OrderedWork.pool(1);
    private final ExecutorService movers = OrderedWork.pool(TRANSFERS);
    private final Queue<Future<?>> started = new ConcurrentLinkedQueue<>();
    private final FirstWarning warning;

    @FunctionalInterface
    interface Task {
        void run() throws IOException;
    }

    CacheWork(Caches caches, BuildRequest request, Console console) throws IOException {
        this.caches = caches;
        this.console = console;
        warning = new FirstWarning(console);
        scratch = request.plan().layout().state("cache");
        reader = new ArchiveReader(new ReadLimits(Long.MAX_VALUE, Integer.MAX_VALUE), request.jobs());
        owner = request.plan().layout().owner();
        owner.vacate(scratch);
    }

    /** A folder that lasts until the end of the build. */
    Path scratch() {
        return scratch;
    }

    ArchiveReader reader() {
        return reader;
    }

    void pack(String subproject, Task task) {
        start(packer, subproject, task);
    }

    void transfer(String subproject, Task task) {
        start(movers, subproject, task);
    }

    private void start(ExecutorService threads, String subproject, Task task) {
        started.add(threads.submit(() -> {
            try {
                task.run();
            } catch (IOException failure) {
                warn(subproject, SuperbuildException.of(failure));
            } catch (SuperbuildException failure) {
                warn(subproject, failure);
            }
        }));
    }

    private void warn(String subproject, SuperbuildException failure) {
        warning.warn("store", "[" + subproject + "] is not stored in the cache: " + failure.getMessage());
    }

    @Override
    public void close() throws IOException {
        try {
            for (Future<?> task = started.poll(); task != null; task = started.poll()) {
                while (!OrderedWork.endsWithin(task, Heartbeat.INTERVAL)) {
                    console.info("Storing stages in the cache: "
                            + (1
                                    + started.stream()
                                            .filter(each -> !each.isDone())
                                            .count()) + " left");
                }
                if (!task.isCancelled()) {
                    OrderedWork.await(task);
                }
            }
        } finally {
            packer.shutdownNow();
            movers.shutdownNow();
        }
        caches.trim();
        owner.delete(scratch);
    }
}
