package dev.superbuild.cache;

import java.nio.file.Path;
import java.util.Optional;

/** A place for cache files. No failure of it fails a build: it warns once, and acts as if it were empty. */
public interface Store {
    /** As a message names it. */
    String label();

    boolean isRemote();

    boolean isWritable();

    /** The file, only to be read: where it lies, or else a copy in the folder {@code scratch}. */
    Optional<Path> get(CacheFile file, Path scratch);

    boolean has(CacheFile file);

    /** Adds or replaces a file. Nobody may write to {@code content} afterwards. False if it was not stored. */
    boolean put(CacheFile file, Path content);

    /** Takes a file for absent, until it is stored again. */
    void reject(CacheFile file, String why);
}
