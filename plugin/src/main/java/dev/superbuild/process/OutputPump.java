package dev.superbuild.process;

import dev.superbuild.files.OrderedWork;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;

/** Copies a child's output on a thread of its own. */
final class OutputPump implements Closeable {
    /** After the child's end, a pipe that is silent for this long is only being held open by a daemon. */
    private static final Duration PATIENCE = Duration.ofMillis(250);

    private static final int MOST_WAITS = 40;

    private final FutureTask<Boolean> copying;
    private final OutputStream output;
    private final AtomicBoolean busy = new AtomicBoolean(true);
    private boolean closed;

    private OutputPump(InputStream pipe, OutputStream output) {
        this.output = output;
        copying = new FutureTask<>(() -> copy(pipe));
    }

    static OutputPump start(InputStream pipe, OutputStream output) {
        OutputPump pump = new OutputPump(pipe, output);
        Thread.ofPlatform().name("superbuild-output").daemon().start(pump.copying);
        return pump;
    }

    /** Closing the pipe after a failed write ends the child, which would otherwise wait for ever. */
    private boolean copy(InputStream pipe) throws IOException {
        byte[] buffer = new byte[16 * 1024];
        try (pipe) {
            for (int count = pipe.read(buffer); count >= 0; count = pipe.read(buffer)) {
                write(buffer, count);
            }
        }
        return true;
    }

    private synchronized void write(byte[] buffer, int count) throws IOException {
        busy.set(true);
        if (!closed) {
            output.write(buffer, 0, count);
        }
    }

    /** To be called when the child has ended. */
    @Override
    public void close() throws IOException {
        for (int waits = 0; busy.getAndSet(false) && waits < MOST_WAITS; waits++) {
            if (OrderedWork.endsWithin(copying, PATIENCE) && !copying.isCancelled()) {
                OrderedWork.await(copying);
                return;
            }
        }
        synchronized (this) {
            closed = true;
        }
    }
}
