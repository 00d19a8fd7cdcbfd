package dev.superbuild.build;

import dev.superbuild.build.cache.BuildCache;
import dev.superbuild.build.cache.CacheHit;
import dev.superbuild.build.cache.CacheKeys;
import dev.superbuild.build.cache.CachedStage;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Probes;
import dev.superbuild.build.inputs.Sources;
import dev.superbuild.build.stage.Stage;
import dev.superbuild.build.stage.StageRecord;
import dev.superbuild.cache.Store;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import java.util.Set;

/**
 * A subproject's present inputs, beside its stage and the record of that.
 *
 * @param expunged whether the user has asked for a real build
 */
record Situation(
        Sources sources,
        Inputs declared,
        Optional<StageRecord> last,
        Stage stage,
        boolean expunged,
        CacheKeys keys,
        Optional<CachedStage> cached) {
    static Situation of(PlannedSubproject subproject, DeclaredInputs reader, BuildCache cache) throws IOException {
        Sources sources =
                Sources.scan(subproject.source(), reader.probes().host().ignoredFolders());
        Inputs declared = reader.of(subproject, sources);
        Optional<StageRecord> last = StageRecord.read(subproject);
        boolean expunged = last.isEmpty() && Files.exists(subproject.folders().expungedMark());
        CacheKeys keys = new CacheKeys(cache, subproject, declared);
        return new Situation(
                sources,
                declared,
                last,
                Stage.scan(subproject, reader.hashes()),
                expunged,
                keys,
                cache.stage(keys, expunged));
    }

    /**
     * @param mayRestore false for a subproject of which only the build folder is wanted
     * @param failed the stores whose entry could not be restored
     */
    Decision decide(Probes probes, Scope scope, boolean mayRestore, Set<Store> failed) throws IOException {
        Optional<String> outdated = outdated(probes, scope);
        if (outdated.isEmpty()) {
            return new Decision.Keep(last.orElseThrow());
        }
        if (cached.isEmpty() || !mayRestore) {
            return new Decision.Build(outdated.get());
        }
        Optional<CacheHit> hit = cached.get().find(scope == Scope.DEPENDENCIES, failed);
        if (hit.isPresent()) {
            return new Decision.Restore(cached.get(), hit.get());
        }
        // Its own record says best why it must be built, if it has one.
        return new Decision.Build((last.isEmpty() ? cached.get().explainMiss() : outdated).orElse(outdated.get()));
    }

    private Optional<String> outdated(Probes probes, Scope scope) throws IOException {
        if (last.isEmpty()) {
            return Optional.of(expunged ? "it was expunged" : "not built before");
        }
        StageRecord record = last.get();
        Inputs earlier = record.inputs().filter(input -> !input.equals(Input.TRUST));
        Optional<String> changes = probes.withObserved(declared, earlier).describeChangesSince(earlier);
        if (changes.isPresent()) {
            return changes;
        } else if (!stage.digest().equals(record.facts().digest())) {
            return Optional.of("its stage was edited or removed");
        } else if (!record.facts().whole() && scope == Scope.ALL) {
            return Optional.of("only what its stage needs was built");
        }
        return record.observed() || probes.host().trustsUnobserved()
                ? Optional.empty()
                : Optional.of("its last build was not observed");
    }
}
