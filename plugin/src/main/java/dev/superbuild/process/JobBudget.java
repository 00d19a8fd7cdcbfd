package dev.superbuild.process;

import dev.superbuild.files.FileStat;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The one limit on configure, compile, link and test work. All modules of a Maven run share it; the first to
 * {@link #open} it sets its size. Nothing is created until a job is really wanted.
 */
public final class JobBudget {
    public static final int MAX_JOBS = 4096;

    private final Map<String, Semaphore> resources = new ConcurrentHashMap<>();
    private int size;
    private int remoteSize;
    private int users;
    private @Nullable Tokens tokens;

    /** Work that holds jobs. */
    @FunctionalInterface
    public interface Work<T> {
        T run() throws IOException;
    }

    /** {@code remoteJobs} is a second limit, on compiles that run on other machines. */
    public synchronized Account open(int jobs, int remoteJobs) {
        if (users++ == 0) {
            size = jobs;
            remoteSize = remoteJobs;
        }
        return new Account(Math.min(jobs, size), size, Math.min(remoteJobs, remoteSize));
    }

    private synchronized Tokens tokens() throws IOException {
        if (tokens == null) {
            tokens =
                    FileStat.POSIX ? new TokenPipes(size, remoteSize) : new Tokens.InProcess(new Semaphore(size, true));
        }
        return tokens;
    }

    private synchronized void leave() throws IOException {
        if (--users == 0 && tokens != null) {
            tokens.close();
            tokens = null;
        }
    }

    /** One module's use of the budget. */
    public final class Account implements Closeable {
        private final int jobs;
        private final int poolSize;

        private final int remoteJobs;

        private Account(int jobs, int poolSize, int remoteJobs) {
            this.jobs = jobs;
            this.poolSize = poolSize;
            this.remoteJobs = remoteJobs;
        }

        public int remoteJobs() {
            return remoteJobs;
        }

        public int jobs() {
            return jobs;
        }

        /** The jobs of all modules together. */
        public int poolSize() {
            return poolSize;
        }

        /** Waits for sole use of the named resources and for {@code count} jobs, or all there are, and holds them during the work. */
        public <T> T holding(int count, Set<String> names, Work<T> work) throws IOException {
            Tokens pool = tokens();
            int taken = Math.min(count, poolSize);
            // Always in one order, and before any job, so that no two wait for each other.
            List<Semaphore> locks = names.stream()
                    .sorted()
                    .map(name -> resources.computeIfAbsent(name, _ -> new Semaphore(1, true)))
                    .toList();
            locks.forEach(Semaphore::acquireUninterruptibly);
            try {
                pool.take(taken);
                try {
                    return work.run();
                } finally {
                    pool.give(taken);
                }
            } finally {
                locks.forEach(Semaphore::release);
            }
        }

        /** How children take jobs themselves; absent on Windows. */
        public Optional<Jobserver> jobserver() throws IOException {
            return tokens().pipes().map(folder -> new Jobserver(folder, poolSize));
        }

        /** Takes part again after {@link #close}. */
        public void reopen() {
            var _ = open(poolSize, remoteJobs);
        }

        @Override
        public void close() throws IOException {
            leave();
        }
    }
}
