package dev.superbuild.build.cache;

import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.stage.StageFacts;
import dev.superbuild.cache.TreeArchive;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** A stage in a cache. Its paths and inputs are in portable form. */
public record CacheEntry(Inputs discovered, StageFacts facts, TreeArchive archive) {

    static CacheEntry read(DataInputStream in, Inputs discovered) throws IOException {
        return new CacheEntry(discovered, StageFacts.read(in), TreeArchive.read(in));
    }

    void write(DataOutputStream out) throws IOException {
        facts.write(out);
        archive.write(out);
    }
}
