package dev.superbuild.build.cache;

import dev.superbuild.build.inputs.Anchors;
import dev.superbuild.build.inputs.Probes;
import dev.superbuild.cache.CacheFile;
import dev.superbuild.cache.Caches;
import dev.superbuild.cache.Store;
import dev.superbuild.cache.TreeArchive;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileHashes;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What all subprojects of a run need to use the caches.
 *
 * @param threads for packing and unpacking
 */
public record BuildCache(
        Caches caches,
        CacheWork work,
        Anchors anchors,
        Probes probes,
        FileHashes hashes,
        SecretSearch secrets,
        int threads,
        Console console) {
    /** Nothing without a cache, and for a wrapped superbuild, whose results are part of its build folder. */
    public Optional<CachedStage> stage(CacheKeys keys, boolean expunged) {
        return takes(keys) ? Optional.of(new CachedStage(this, keys, expunged)) : Optional.empty();
    }

    /** Likewise. */
    public Optional<CachedFolder> folder(CacheKeys keys, String buildType, boolean expunged) {
        return takes(keys) && caches.mostFolderBytes() > 0
                ? Optional.of(new CachedFolder(this, keys, buildType, expunged))
                : Optional.empty();
    }

    private boolean takes(CacheKeys keys) {
        return !caches.stores().isEmpty() && keys.subproject().install();
    }

    /** One for each store, nearest first. */
    List<Records> records(CacheKeys keys, Path scratch) {
        return caches.stores().stream()
                .map(store -> new Records(store, keys.subproject().folders().owner(), scratch))
                .toList();
    }

    /** Makes {@code place} hold what an archive of the store holds. Returns the archive, unless it is gone or damaged. */
    Optional<Path> unpack(Store store, CacheFile file, TreeArchive archive, Path place, Path scratch)
            throws IOException {
        Optional<Path> found = store.get(file, scratch);
        Optional<String> damage;
        try {
            damage = found.isEmpty()
                    ? Optional.empty()
                    : archive.unpack(found.get(), work.owner(), place, scratch, work.reader(), threads);
        } catch (NoSuchFileException evicted) {
            return Optional.empty();
        } catch (FileSystemException failure) {
            damage = Optional.of(SuperbuildException.of(failure).getMessage());
        }
        damage.ifPresent(why -> store.reject(file, why));
        return damage.isPresent() ? Optional.empty() : found;
    }
}
