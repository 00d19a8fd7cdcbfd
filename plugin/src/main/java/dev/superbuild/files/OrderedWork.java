package dev.superbuild.files;

import dev.superbuild.diagnostics.SuperbuildException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Applies a task to items on several threads and hands out the results in the items' order. Only a few results wait
 * for their turn, so memory stays bounded however slowly they are taken. One thread calls {@link #next}.
 */
public final class OrderedWork<R> implements AutoCloseable {
    private final Iterator<Callable<R>> waiting;
    private final Deque<Future<R>> started = new ArrayDeque<>();
    private final ExecutorService workers;

    /** The work for one item. */
    @FunctionalInterface
    public interface Task<T, R> {
        R apply(T item) throws IOException;
    }

    private OrderedWork(Iterator<Callable<R>> waiting, int threads) {
        this.waiting = waiting;
        this.workers = pool(threads);
    }

    /** Threads that end when they are idle, and never keep the JVM from ending. */
    public static ExecutorService pool(int threads) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads,
                threads,
                5,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                Thread.ofPlatform().name("superbuild-worker").daemon().factory());
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    /** Starts the work. At most {@code ahead} items are begun and not yet taken. */
    public static <T, R> OrderedWork<R> start(List<T> items, int threads, int ahead, Task<T, R> task) {
        Iterator<Callable<R>> calls =
                items.stream().<Callable<R>>map(item -> () -> task.apply(item)).iterator();
        OrderedWork<R> work = new OrderedWork<>(calls, Math.max(1, threads));
        for (int i = 0; i < Math.max(1, Math.min(ahead, items.size())); i++) {
            work.startOne();
        }
        return work;
    }

    /** All results at once, for results that are small. */
    public static <T, R> List<R> map(List<T> items, int threads, Task<T, R> task) throws IOException {
        List<R> results = new ArrayList<>(items.size());
        try (OrderedWork<R> work = start(items, threads, items.size(), task)) {
            while (work.hasNext()) {
                results.add(work.next());
            }
        }
        return results;
    }

    public boolean hasNext() {
        return !started.isEmpty();
    }

    /** Waits for the next result, or throws what its task threw. */
    public R next() throws IOException {
        R result = await(started.remove());
        startOne();
        return result;
    }

    /** Waits for a task's result, or throws what the task threw. */
    public static <R> R await(Future<R> task) throws IOException {
        try {
            return task.get();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new SuperbuildException("Interrupted. Run again to finish the work.", interrupted);
        } catch (ExecutionException failed) {
            switch (failed.getCause()) {
                case IOException failure -> throw failure;
                case RuntimeException failure -> throw failure;
                case Error failure -> throw failure;
                case null, default -> throw new IllegalStateException(failed);
            }
        }
    }

    /** Waits at most this long for a task to end, in whichever way. An interrupt cancels it. */
    public static boolean endsWithin(Future<?> task, Duration time) {
        try {
            task.get(time.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            task.cancel(false);
            return true;
        } catch (ExecutionException | CancellationException | TimeoutException noResult) {
            return task.isDone();
        }
    }

    private void startOne() {
        if (waiting.hasNext()) {
            started.add(workers.submit(waiting.next()));
        }
    }

    /** Drops the tasks that have not begun, interrupts the others and waits until they have ended. */
    @Override
    public void close() {
        stop(workers);
    }

    /** Like {@link #close}, for any pool of threads. */
    public static void stop(ExecutorService workers) {
        workers.shutdownNow();
        try {
            workers.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
