package dev.superbuild.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.superbuild.diagnostics.Console;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Sole use of the folder where all output goes. Runs take turns through its lock file, which also marks the folder
 * as one that is never an input.
 */
public final class OutputFolder {
    private static final String LOCK_FILE = ".superbuild-lock";

    private OutputFolder() {}

    /** What a run does while it has the folder. */
    @FunctionalInterface
    public interface Turn<T> {
        /** {@code uninterrupted} is true if the same run was the last to have the folder. */
        T take(boolean uninterrupted) throws IOException;
    }

    public static boolean isMarked(Path folder) {
        return Files.exists(folder.resolve(LOCK_FILE), NOFOLLOW_LINKS);
    }

    /** Waits until no other run has the folder, and then takes a turn. */
    public static <T> T use(Path folder, long runId, Console console, Turn<T> turn) throws IOException {
        Path file = Files.createDirectories(folder).toRealPath().resolve(LOCK_FILE);
        if (Files.isSymbolicLink(file)) {
            OwnedFolder.shared(folder).delete(folder.resolve(LOCK_FILE));
        }
        // A file lock belongs to the whole process, and closing any channel drops it. So threads queue here first,
        // on the one object that even separate class loaders share.
        synchronized (file.toString().intern()) {
            try (FileChannel channel = FileChannel.open(
                    file,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    NOFOLLOW_LINKS)) {
                if (channel.tryLock() == null) {
                    console.info("Waiting for another run to finish in " + folder);
                    channel.lock();
                }
                ByteBuffer last = ByteBuffer.allocate(Long.BYTES);
                channel.read(last, 0);
                channel.write(ByteBuffer.allocate(Long.BYTES).putLong(0, runId), 0);
                return turn.take(last.getLong(0) == runId);
            }
        }
    }
}
