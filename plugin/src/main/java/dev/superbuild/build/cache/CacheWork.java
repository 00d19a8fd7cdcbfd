package dev.superbuild.build.cache;

import dev.superbuild.archive.ArchiveReader;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.cache.Caches;
import dev.superbuild.cache.FirstWarning;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.Heartbeat;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.diagnostics.Timeline;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.plan.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Packs and transfers beside the build, and waits for that when the build ends. */
public final class CacheWork {
    /** Transfers mostly wait, so they are not counted as jobs. */
    public static final int TRANSFERS = 8;

    private final Caches caches;
    private final OwnedFolder owner;
    private final Path scratch;
    private final Console console;
    private final ArchiveReader reader;
    private final ExecutorService packer = OrderedWork.pool(1);
    private final ExecutorService movers = OrderedWork.pool(TRANSFERS);
    private final Queue<Future<?>> started = new ConcurrentLinkedQueue<>();
    private final AtomicInteger scratches = new AtomicInteger();
    private final FirstWarning warning;

    @FunctionalInterface
    interface Task {
        void run() throws IOException;
    }

    public CacheWork(Caches caches, Layout layout, int threads, Console console) {
        this.caches = caches;
        this.console = console;
        warning = new FirstWarning(console);
        scratch = layout.state("cache");
        reader = new ArchiveReader(new ReadLimits(Long.MAX_VALUE, Integer.MAX_VALUE), threads);
        owner = layout.owner();
    }

    /** Removes what a killed run has left. */
    public void prepare() throws IOException {
        owner.vacate(scratch);
    }

    /** Returns when no stage or build folder is being read any more. Transfers go on. */
    public void awaitPacking() throws IOException {
        OrderedWork.await(packer.submit(() -> true));
    }

    /** A name for a new folder, which lasts until the end of the goal at most. */
    Path newScratch() {
        return scratch.resolve(Integer.toString(scratches.incrementAndGet()));
    }

    OwnedFolder owner() {
        return owner;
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

    /** Waits for all work, and evicts what the local cache has no room for. */
    public void finish(Timeline timeline) throws IOException {
        if (started.stream().allMatch(Future::isDone)) {
            awaitAll();
        } else {
            timeline.time("Storing in the cache", this::awaitAll);
        }
        caches.trim();
        owner.delete(scratch);
    }

    private boolean awaitAll() throws IOException {
        for (Future<?> task = started.poll(); task != null; task = started.poll()) {
            while (!OrderedWork.endsWithin(task, Heartbeat.INTERVAL)) {
                console.info("Storing in the cache: "
                        + (1 + started.stream().filter(each -> !each.isDone()).count()) + " left");
            }
            if (!task.isCancelled()) {
                OrderedWork.await(task);
            }
        }
        return true;
    }
}
