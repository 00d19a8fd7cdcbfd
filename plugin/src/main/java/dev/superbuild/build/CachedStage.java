package dev.superbuild.build;

import dev.superbuild.cache.StageArchive;
import dev.superbuild.cache.Store;
import dev.superbuild.diagnostics.Heartbeat;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** One subproject's dealings with the caches. */
final class CachedStage {
    private final BuildContext context;
    private final PlannedSubproject subproject;
    private final CacheKeys keys;
    private final StageCheck check;
    private final Path scratch;
    private final List<Shelf> shelves;

    /** A stage that is in place again, and where it came from. */
    record Restored(StageRecord record, Stage stage, Store store) {}

    private CachedStage(BuildContext context, PlannedSubproject subproject, StageCheck check) {
        this.context = context;
        this.subproject = subproject;
        keys = new CacheKeys(context, subproject, check.declared());
        this.check = check;
        scratch = context.cacheWork().scratch().resolve(subproject.name());
        shelves = context.caches().stores().stream()
                .map(store -> new Shelf(store, keys, scratch))
                .toList();
    }

    /** Nothing without a cache, and for a wrapped superbuild, whose results are part of its build folder. */
    static Optional<CachedStage> of(BuildContext context, PlannedSubproject subproject, StageCheck check) {
        return context.caches().stores().isEmpty() || !subproject.install()
                ? Optional.empty()
                : Optional.of(new CachedStage(context, subproject, check));
    }

    private List<Shelf> toRestoreFrom() {
        return check.expunged() ? List.of() : shelves;
    }

    /** The nearest entry that would be restored. */
    Optional<Shelf.Hit> find() throws IOException {
        for (Shelf shelf : toRestoreFrom()) {
            Optional<Shelf.Hit> hit = find(shelf).filter(found -> shelf.has(found.entry()));
            if (hit.isPresent()) {
                return hit;
            }
        }
        return Optional.empty();
    }

    /** A build that left the tests out has not shown that they compile, so its stage serves only a run that does the same. */
    private Optional<Shelf.Hit> find(Shelf shelf) throws IOException {
        Optional<Shelf.Hit> hit = shelf.find(true);
        return hit.isEmpty() && context.request().configureOnly() ? shelf.find(false) : hit;
    }

    /** Why the stage must be built. Its own record says that best, if it has one. */
    String explainMiss() throws IOException {
        if (check.last().isEmpty()) {
            for (Shelf shelf : toRestoreFrom()) {
                Optional<String> difference = shelf.difference();
                if (difference.isPresent()) {
                    return difference.get() + " since the last entry in "
                            + shelf.store().label();
                }
            }
        }
        return check.outdated().orElseThrow();
    }

    Optional<Restored> restore() throws IOException {
        return Heartbeat.during("[" + subproject.name() + "] restore", context.console(), this::restoreNearest);
    }

    private Optional<Restored> restoreNearest() throws IOException {
        for (Shelf shelf : toRestoreFrom()) {
            Optional<Shelf.Hit> hit = find(shelf);
            Optional<Path> archive = hit.flatMap(found -> shelf.store().get(shelf.archiveOf(found.entry()), scratch));
            Optional<Restored> restored =
                    archive.isPresent() ? unpack(hit.orElseThrow(), archive.get()) : Optional.empty();
            if (restored.isPresent()) {
                CacheEntry entry = hit.orElseThrow().entry();
                handOn(entry, archive.get(), other -> !other.equals(shelf) && !other.has(entry));
                return restored;
            }
        }
        return Optional.empty();
    }

    private Optional<Restored> unpack(Shelf.Hit hit, Path archive) throws IOException {
        CacheEntry entry = hit.entry();
        Store store = hit.shelf().store();
        Optional<String> damage;
        try {
            damage = entry.archive()
                    .unpack(
                            archive,
                            subproject.folders().owner(),
                            subproject.folders().stage(),
                            scratch,
                            context.cacheWork().reader(),
                            context.budget().jobs());
        } catch (NoSuchFileException evicted) {
            return Optional.empty();
        } catch (AccessDeniedException denied) {
            damage = Optional.of(SuperbuildException.of(denied).getMessage());
        }
        if (damage.isPresent()) {
            store.reject(hit.shelf().archiveOf(entry), damage.get());
            return Optional.empty();
        }
        Stage stage = Stage.scan(subproject, context.hashes());
        if (stage.digest() != entry.facts().digest()) {
            subproject.folders().owner().delete(subproject.folders().stage());
            store.reject(
                    keys.entry(entry.facts().whole(), entry.discovered()), "its files are not those that were staged");
            return Optional.empty();
        }
        StageFacts facts = entry.facts().withPaths(path -> context.anchors().absolute(path, subproject));
        return Optional.of(new Restored(new StageRecord(hit.inputs(), facts, true), stage, store));
    }

    /** Stores a stage while the build goes on. Unless it is {@code fresh}, only a remote cache that lacks it gets it. */
    void store(StageRecord record, Stage stage, boolean fresh) {
        List<TreeEntry> entries = stage.items().stream().map(Stage.Item::entry).toList();
        if (!record.cacheable() || !entries.stream().allMatch(StageArchive::takes)) {
            if (fresh) {
                context.console()
                        .info(
                                "[" + subproject.name() + "] not cached: "
                                        + (record.cacheable()
                                                ? "no archive can hold one of its files"
                                                : "an input changed during the build, or its generator does not tell what was read"));
            }
            return;
        }
        Predicate<Shelf> wants =
                shelf -> shelf.store().isWritable() && (fresh || shelf.store().isRemote());
        context.cacheWork().pack(subproject.name(), () -> {
            if (shelves.stream().noneMatch(wants) || (!fresh && isInRemote())) {
                return;
            }
            Inputs discovered = keys.discovered(record, stage);
            StageFacts facts = record.facts()
                    .withPaths(
                            path -> context.anchors().anchored(path, subproject).orElse(path));
            StageArchive archive =
                    StageArchive.pack(entries, scratch, context.budget().jobs());
            handOn(new CacheEntry(discovered, facts, archive), StageArchive.packedIn(scratch), wants);
        });
    }

    private boolean isInRemote() throws IOException {
        Shelf remote = shelves.get(shelves.size() - 1);
        return find(remote).filter(hit -> remote.has(hit.entry())).isPresent();
    }

    private void handOn(CacheEntry entry, Path archive, Predicate<Shelf> wants) {
        context.cacheWork().transfer(subproject.name(), () -> {
            for (Shelf shelf : shelves) {
                if (shelf.store().isWritable() && wants.test(shelf)) {
                    shelf.add(entry, archive);
                    if (check.expunged()) {
                        shelf.supersede(entry);
                    }
                }
            }
            subproject.folders().owner().delete(scratch);
        });
    }
}
