package dev.superbuild.build.cache;

import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.cache.CacheFile;
import dev.superbuild.cache.Store;
import dev.superbuild.cache.TreeArchive;
import dev.superbuild.diagnostics.Heartbeat;
import dev.superbuild.files.Digest;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.PlannedSubproject;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One subproject's stored build folders. They are full of absolute paths, so each serves only its own place. */
public final class CachedFolder {
    /** How many of the newest folders of a store are compared. */
    private static final int CANDIDATES = 8;

    /** What restoring is reckoned to take, and how many times that a folder must save. */
    private static final long NANOS_PER_BYTE = 5;

    private static final long NANOS_PER_FILE = 100_000;
    private static final int LEAST_GAIN = 3;

    private final BuildCache cache;
    private final CacheKeys keys;
    private final PlannedSubproject subproject;
    private final String buildType;
    private final boolean expunged;
    private @Nullable List<Series> series;

    /** Lists a folder's entries for packing. */
    @FunctionalInterface
    public interface Contents {
        List<TreeEntry> list() throws IOException;
    }

    /** Checks a folder that was just unpacked, and takes it over. Returns what is wrong with it. */
    @FunctionalInterface
    public interface Adoption {
        Optional<String> adopt() throws IOException;
    }

    private record Entry(Sketch sketch, TreeArchive archive) {
        static Entry read(DataInputStream in) throws IOException {
            return new Entry(Sketch.read(in), TreeArchive.read(in));
        }

        void write(DataOutputStream out) throws IOException {
            sketch.write(out);
            archive.write(out);
        }
    }

    private record Candidate(Series series, Entry entry) {}

    CachedFolder(BuildCache cache, CacheKeys keys, String buildType, boolean expunged) {
        this.cache = cache;
        this.keys = keys;
        this.buildType = buildType;
        this.expunged = expunged;
        subproject = keys.subproject();
    }

    /** A folder does not outlast a change of tooling, of which its place is a part. */
    private synchronized List<Series> series() {
        if (series == null) {
            Digest key = keys.key(
                    keys.here()
                            .filter(input -> input.kind() == Input.Kind.TOOLING)
                            .digest(),
                    buildType);
            series = cache.records(keys, cache.work().newScratch()).stream()
                    .map(records -> new Series(records, subproject.name(), key, "folder.zst"))
                    .toList();
        }
        return series;
    }

    /** Puts the folder in place whose inputs are nearest to the present ones. Returns the store that it came from. */
    public Optional<Store> restore(Adoption adoption) throws IOException {
        for (Candidate candidate : expunged ? List.<Candidate>of() : nearestFirst()) {
            if (candidate.series.store().has(archiveOf(candidate.entry))) {
                return Heartbeat.during(
                        "[" + subproject.name() + "] restore", cache.console(), () -> restore(candidate, adoption));
            }
        }
        return Optional.empty();
    }

    /** Of those that are as near, the nearer store's comes first, and then the newer. */
    private List<Candidate> nearestFirst() {
        Sketch present = Sketch.of(keys.here());
        List<Candidate> candidates = new ArrayList<>();
        for (Series each : series()) {
            each.last(CANDIDATES, Entry::read).forEach(entry -> candidates.add(new Candidate(each, entry)));
        }
        candidates.sort(Comparator.comparingInt(candidate -> candidate.entry.sketch.distanceTo(present)));
        return candidates;
    }

    private Optional<Store> restore(Candidate candidate, Adoption adoption) throws IOException {
        Store store = candidate.series.store();
        CacheFile file = archiveOf(candidate.entry);
        Path scratch = cache.work().newScratch();
        Path build = cache.work().owner().vacate(subproject.folders().build());
        Optional<Path> archive = cache.unpack(store, file, candidate.entry.archive, build, scratch);
        if (archive.isEmpty()) {
            return Optional.empty();
        }
        Optional<String> fault = adoption.adopt();
        if (fault.isPresent()) {
            store.reject(file, fault.get());
            return Optional.empty();
        }
        handOn(candidate.entry, archive.get(), scratch, other -> store.isRemote() && !other.isRemote());
        return Optional.of(store);
    }

    /** Stores the folder while the build goes on, if restoring it is clearly cheaper than the {@code work} that it saves. */
    public void store(Contents contents, Inputs inputs, Duration work) {
        if (cache.caches().stores().stream().noneMatch(Store::isWritable)) {
            return;
        }
        cache.work().pack(subproject.name(), () -> {
            List<TreeEntry> entries = contents.list();
            long bytes = entries.stream()
                    .mapToLong(entry -> entry.isFile() ? entry.stat().size() : 0)
                    .sum();
            if (work.toNanos() < LEAST_GAIN * (bytes * NANOS_PER_BYTE + entries.size() * NANOS_PER_FILE)) {
                return;
            }
            Optional<String> obstacle = obstacle(entries, bytes, inputs);
            if (obstacle.isPresent()) {
                cache.console().info("[" + subproject.name() + "] its build folder is not cached: " + obstacle.get());
                return;
            }
            Path scratch = cache.work().newScratch();
            Entry entry = new Entry(Sketch.of(keys.here()), TreeArchive.pack(entries, scratch, cache.threads()));
            handOn(entry, TreeArchive.packedIn(scratch), scratch, _ -> true);
        });
    }

    private Optional<String> obstacle(List<TreeEntry> entries, long bytes, Inputs inputs) throws IOException {
        if (bytes > cache.caches().mostFolderBytes()) {
            return Optional.of("it is larger than superbuild.cache.folder.size");
        }
        if (!entries.stream()
                .allMatch(entry -> TreeArchive.takes(entry) && (!entry.isFile() || Files.isReadable(entry.file())))) {
            return Optional.of("no archive can hold one of its files");
        }
        return cache.secrets().ofBuild(inputs).findIn(entries).map(name -> "it holds the value of " + name);
    }

    private void handOn(Entry entry, Path archive, Path leftOver, Predicate<Store> wants) {
        cache.work().transfer(subproject.name(), () -> {
            for (Series each : series()) {
                Store store = each.store();
                if (store.isWritable() && wants.test(store) && store.put(archiveOf(entry), archive)) {
                    each.append(entry::write);
                }
            }
            cache.work().owner().delete(leftOver);
        });
    }

    private CacheFile archiveOf(Entry entry) {
        return entry.archive.file(subproject.name(), CacheFile.OF_FOLDER);
    }
}
