package dev.superbuild.build.cache;

import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.stage.Stage;
import dev.superbuild.build.stage.StageFacts;
import dev.superbuild.build.stage.StageRecord;
import dev.superbuild.cache.Store;
import dev.superbuild.cache.TreeArchive;
import dev.superbuild.diagnostics.Heartbeat;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** One subproject's dealings with the caches. */
public final class CachedStage {
    private final BuildCache cache;
    private final PlannedSubproject subproject;
    private final CacheKeys keys;
    private final boolean expunged;
    private final Path scratch;
    private final List<Shelf> shelves;

    /** A stage that is in place again. */
    public record Restored(StageRecord record, Stage stage) {}

    CachedStage(BuildCache cache, CacheKeys keys, boolean expunged) {
        this.cache = cache;
        this.keys = keys;
        this.expunged = expunged;
        subproject = keys.subproject();
        scratch = cache.work().newScratch();
        shelves = cache.records(keys, scratch).stream()
                .map(records -> new Shelf(records, keys))
                .toList();
    }

    private List<Shelf> toRestoreFrom() {
        return expunged ? List.of() : shelves;
    }

    /**
     * The nearest entry for the present inputs.
     *
     * @param partWillDo whether the stage of a build that left the tests out will do, which has not shown that they compile
     * @param failed the stores whose entry could not be restored
     */
    public Optional<CacheHit> find(boolean partWillDo, Set<Store> failed) throws IOException {
        for (Shelf shelf : toRestoreFrom()) {
            Optional<CacheHit> hit = failed.contains(shelf.store()) ? Optional.empty() : find(shelf, partWillDo);
            if (hit.isPresent()) {
                return hit;
            }
        }
        return Optional.empty();
    }

    private static Optional<CacheHit> find(Shelf shelf, boolean partWillDo) throws IOException {
        Optional<CacheHit> hit = shelf.find(true);
        return (hit.isEmpty() && partWillDo ? shelf.find(false) : hit)
                .filter(found -> shelf.store().has(shelf.archiveOf(found.entry)));
    }

    /** How the present inputs differ from those of the last entry. */
    public Optional<String> explainMiss() throws IOException {
        for (Shelf shelf : toRestoreFrom()) {
            Optional<String> difference = shelf.difference();
            if (difference.isPresent()) {
                return Optional.of(difference.get() + " since the last entry in "
                        + shelf.store().label());
            }
        }
        return Optional.empty();
    }

    /** Nothing if the entry is gone or damaged. */
    public Optional<Restored> restore(CacheHit hit) throws IOException {
        return Heartbeat.during("[" + subproject.name() + "] restore", cache.console(), () -> {
            Optional<Path> archive = cache.unpack(
                    hit.store(),
                    hit.shelf.archiveOf(hit.entry),
                    hit.entry.archive(),
                    subproject.folders().stage(),
                    scratch);
            Optional<Restored> restored = archive.isPresent() ? check(hit) : Optional.empty();
            if (restored.isPresent()) {
                handOn(
                        hit.entry,
                        archive.orElseThrow(),
                        scratch,
                        other -> !other.equals(hit.shelf) && !other.has(hit.entry));
            }
            return restored;
        });
    }

    private Optional<Restored> check(CacheHit hit) throws IOException {
        CacheEntry entry = hit.entry;
        Stage stage = Stage.scan(subproject, cache.hashes());
        if (!stage.digest().equals(entry.facts().digest())) {
            subproject.folders().owner().delete(subproject.folders().stage());
            hit.store()
                    .reject(
                            keys.entry(entry.facts().whole(), entry.discovered()),
                            "its files are not those that were staged");
            return Optional.empty();
        }
        StageFacts facts = entry.facts().withPaths(keys.portable()::localPath);
        return Optional.of(new Restored(new StageRecord(hit.inputs, facts, true), stage));
    }

    /** Stores a stage while the build goes on. Unless it is {@code fresh}, only a remote cache that lacks it gets it. */
    public void store(StageRecord record, Stage stage, boolean fresh) {
        List<TreeEntry> entries = stage.entries();
        if (!entries.stream().allMatch(TreeArchive::takes)) {
            if (fresh) {
                cache.console().info("[" + subproject.name() + "] not cached: no archive can hold one of its files");
            }
            return;
        }
        Predicate<Shelf> wants =
                shelf -> shelf.store().isWritable() && (fresh || shelf.store().isRemote());
        cache.work().pack(subproject.name(), () -> {
            if (shelves.stream().noneMatch(wants) || (!fresh && isInRemote(record))) {
                return;
            }

            Inputs discovered = keys.discovered(record, stage);
            StageFacts facts = record.facts().withPaths(keys.portable()::path);
            Path packed = cache.work().newScratch();
            TreeArchive archive = TreeArchive.pack(entries, packed, cache.threads());
            handOn(new CacheEntry(discovered, facts, archive), TreeArchive.packedIn(packed), packed, wants);
        });
    }

    private boolean isInRemote(StageRecord record) throws IOException {
        return find(shelves.getLast(), !record.facts().whole()).isPresent();
    }

    private void handOn(CacheEntry entry, Path archive, Path leftOver, Predicate<Shelf> wants) {
        cache.work().transfer(subproject.name(), () -> {
            for (Shelf shelf : shelves) {
                if (shelf.store().isWritable() && wants.test(shelf)) {
                    shelf.add(entry, archive);
                    if (expunged) {
                        shelf.supersede(entry);
                    }
                }
            }
            subproject.folders().owner().delete(leftOver);
        });
    }
}
