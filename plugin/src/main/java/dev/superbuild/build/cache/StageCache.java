package dev.superbuild.build.cache;

import dev.superbuild.build.inputs.Anchors;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Probes;
import dev.superbuild.cache.Caches;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.files.FileHashes;
import dev.superbuild.plan.PlannedSubproject;
import java.util.Optional;

/**
 * What all subprojects of a run need to use the caches.
 *
 * @param threads for packing and unpacking a stage
 */
public record StageCache(
        Caches caches,
        CacheWork work,
        Anchors anchors,
        Probes probes,
        FileHashes hashes,
        int threads,
        Console console) {
    /** Nothing without a cache, and for a wrapped superbuild, whose results are part of its build folder. */
    public Optional<CachedStage> of(PlannedSubproject subproject, Inputs declared, boolean expunged) {
        return caches.stores().isEmpty() || !subproject.install()
                ? Optional.empty()
                : Optional.of(new CachedStage(this, new CacheKeys(this, subproject, declared), expunged));
    }
}
