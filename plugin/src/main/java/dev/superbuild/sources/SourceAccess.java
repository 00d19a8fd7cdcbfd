package dev.superbuild.sources;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OutputFolder;
import dev.superbuild.files.OwnedFolder;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Where fetched sources are kept, and how the network may be reached.
 *
 * @param cache the folder that all of the user's builds share
 */
public record SourceAccess(Path cache, boolean offline, Proxies proxies) {
    /** Sole use of one entry of the cache, among threads and processes. */
    <T> T withEntry(String kind, String name, Console console, EntryUse<T> use) throws IOException {
        OwnedFolder entry = OwnedFolder.shared(cache)
                .claim(cache.resolve("sources").resolve(kind).resolve(name));
        return OutputFolder.use(entry.root(), 0, console, uninterrupted -> use.apply(entry));
    }

    @FunctionalInterface
    interface EntryUse<T> {
        T apply(OwnedFolder entry) throws IOException;
    }

    void checkReachable(Address address, String wanted) {
        if (offline && !address.isLocal()) {
            throw new SuperbuildException("Maven is offline, and the cache in " + cache + " lacks " + wanted
                    + ".\n  Run once without -o, or set superbuild.cache.dir to a cache that has it.");
        }
    }
}
