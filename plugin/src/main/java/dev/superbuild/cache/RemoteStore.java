package dev.superbuild.cache;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.process.LogExcerpt;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A Maven repository. After its first failure it is not asked again, so a dead server costs one time-out. */
public final class RemoteStore implements Store {
    /** A transfer that moves less than this within the time-out is given up. */
    private static final long LEAST_BYTES = 64 * 1024;

    /** So many small requests that each take a fifth of the time-out are as bad. */
    private static final int MOST_SLUGGISH = 10;

    /** A server may refuse one file for its name or size. So many refusals in a row mean that it takes none. */
    private static final int MOST_REFUSALS = 5;

    private final RemoteAddress address;
    private final Transport transport;
    private final Duration timeout;
    private final FirstWarning warning;
    private final Set<CacheFile> rejected = ConcurrentHashMap.newKeySet();
    private final Set<FutureTask<?>> running = ConcurrentHashMap.newKeySet();
    private final AtomicInteger sluggish = new AtomicInteger();
    private final AtomicInteger refusals = new AtomicInteger();
    private volatile boolean readable = true;
    private volatile boolean writable;

    @FunctionalInterface
    private interface Transfer {
        boolean run(Transport.Progress progress) throws IOException;
    }

    public RemoteStore(RemoteAddress address, Transport transport, boolean push, int timeoutSeconds, Console console) {
        if (timeoutSeconds < 1) {
            throw new SuperbuildException(
                    "superbuild.cache.timeout is " + timeoutSeconds + ".\n  Give a positive number of seconds.");
        }
        this.address = address;
        this.transport = transport;
        writable = push;
        timeout = Duration.ofSeconds(timeoutSeconds);
        warning = new FirstWarning(console);
    }

    @Override
    public String label() {
        return "the remote cache \"" + address.id() + "\"";
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public boolean isWritable() {
        return readable && writable;
    }

    @Override
    public Optional<Path> get(CacheFile file, Path scratch) {
        Path copy = scratch.resolve(file.name());
        Transfer download = progress -> {
            // An earlier copy may share its inode with the local cache.
            OwnedFolder.exclusive(scratch).vacate(copy);
            return transport.get(file.pathInRepository(), copy, progress);
        };
        return read(file, download) ? Optional.of(copy) : Optional.empty();
    }

    @Override
    public boolean has(CacheFile file) {
        return read(file, progress -> transport.has(file.pathInRepository()));
    }

    private boolean read(CacheFile file, Transfer transfer) {
        try {
            return !rejected.contains(file) && watch(transfer);
        } catch (IOException failure) {
            // A folder that the first push has yet to make.
            if (!address.isFolder() || !writable) {
                giveUp(String.valueOf(failure.getMessage()));
            }
            return false;
        }
    }

    @Override
    public boolean put(CacheFile file, Path content) {
        try {
            boolean stored = writable
                    && watch(progress -> {
                        transport.put(file.pathInRepository(), content, progress);
                        return true;
                    });
            rejected.remove(file);
            refusals.set(0);
            return stored;
        } catch (IOException failure) {
            // A release repository refuses to replace a file, which another build may just have put there.
            if (has(file)) {
                return true;
            }
            if (refusals.incrementAndGet() >= MOST_REFUSALS) {
                writable = false;
            }
            if (readable) {
                warn("Not everything is pushed to", String.valueOf(failure.getMessage()));
            }
            return false;
        }
    }

    @Override
    public void reject(CacheFile file, String why) {
        rejected.add(file);
        warning.damaged(this, file, why);
    }

    /** The transports' own time-outs are up to half an hour long, and start again with every byte. */
    private boolean watch(Transfer transfer) throws IOException {
        AtomicLong moved = new AtomicLong();
        FutureTask<Boolean> task = new FutureTask<>(() -> transfer.run(bytes -> {
            moved.addAndGet(bytes);
            return readable;
        }));
        running.add(task);
        try {
            if (!readable) {
                return false;
            }
            Thread.ofPlatform().name("superbuild-transfer").daemon().start(task);
            if (!OrderedWork.endsWithin(task, timeout.dividedBy(5))
                    && moved.get() < LEAST_BYTES
                    && sluggish.incrementAndGet() == MOST_SLUGGISH) {
                giveUp(MOST_SLUGGISH + " requests each took over a fifth of superbuild.cache.timeout");
            }
            for (Duration wait = timeout.minus(timeout.dividedBy(5));
                    !OrderedWork.endsWithin(task, wait);
                    wait = timeout) {
                if (moved.getAndSet(0) < LEAST_BYTES) {
                    giveUp("it moved next to nothing in " + timeout.toSeconds()
                            + " s, the limit that superbuild.cache.timeout sets");
                }
            }
            return !task.isCancelled() && OrderedWork.await(task);
        } finally {
            running.remove(task);
        }
    }

    private void giveUp(String why) {
        warn("The build goes on without", why);
        readable = false;
        // An interrupt would close the stream, and closing reads it to its end.
        running.forEach(task -> task.cancel(false));
    }

    private void warn(String consequence, String why) {
        warning.warn(
                consequence,
                "%s %s: %s\n  Check %s, and the <server> with the id \"%s\" in settings.xml."
                        .formatted(consequence, label(), LogExcerpt.printable(why), address.url(), address.id()));
    }
}
