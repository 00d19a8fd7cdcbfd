package dev.superbuild.archive;

import dev.superbuild.files.OrderedWork;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;

/** Takes the SHA-256 of what passes. A large piece is hashed on another thread while this one writes it. */
final class HashedOutput extends FilterOutputStream {
    private static final int WORTH_A_THREAD = 256 * 1024;

    private final MessageDigest digest;
    private final ExecutorService hasher = OrderedWork.pool(1);

    HashedOutput(OutputStream out, MessageDigest digest) {
        super(out);
        this.digest = digest;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        FutureTask<Boolean> hashed = new FutureTask<>(() -> digest.update(bytes, start, length), true);
        if (length < WORTH_A_THREAD) {
            hashed.run();
        } else {
            hasher.execute(hashed);
        }
        for (int done = 0; done < length; done += WORTH_A_THREAD) {
            // A channel copies all that it is given to native memory first, and this much stays in the processor's
            // cache.
            out.write(bytes, start + done, Math.min(WORTH_A_THREAD, length - done));
        }
        OrderedWork.await(hashed);
    }

    /** Leaves the stream below it open. */
    @Override
    public void close() {
        hasher.shutdown();
    }
}
