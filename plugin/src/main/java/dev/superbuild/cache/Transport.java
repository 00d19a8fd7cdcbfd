package dev.superbuild.cache;

import java.io.IOException;
import java.nio.file.Path;

/** Moves files to and from a Maven repository. Paths are relative to its root. Any thread may call it. */
public interface Transport {
    /** False if there is no such file. */
    boolean get(String path, Path into, Progress progress) throws IOException;

    boolean has(String path) throws IOException;

    void put(String path, Path content, Progress progress) throws IOException;

    /** Hears of each piece that was moved. */
    @FunctionalInterface
    interface Progress {
        /** False if the transfer is no longer wanted. */
        boolean moved(int bytes);
    }
}
