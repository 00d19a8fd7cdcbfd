package dev.superbuild.build.cache;

import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.cache.Store;
import dev.superbuild.files.Digest;

/** An entry for a subproject's present inputs. */
public final class CacheHit {
    final Shelf shelf;
    final CacheEntry entry;

    /** As a stage's record has them. */
    final Inputs inputs;

    CacheHit(Shelf shelf, CacheEntry entry, Inputs inputs) {
        this.shelf = shelf;
        this.entry = entry;
        this.inputs = inputs;
    }

    public Store store() {
        return shelf.store();
    }

    public Digest stageDigest() {
        return entry.facts().digest();
    }
}
