package dev.superbuild.build.cache;

import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.cache.CacheFile;
import dev.superbuild.cache.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One subproject's stages in one store(). */
record Shelf(Records records, CacheKeys keys) {
    Store store() {
        return records.store();
    }

    Optional<CacheHit> find(boolean whole) throws IOException {
        for (Iterator<Inputs> lists = lists(whole).iterator(); lists.hasNext(); ) {
            CacheKeys.Probed now = keys.probe(lists.next());
            Optional<CacheEntry> entry =
                    records.read(keys.entry(whole, now.portable()), in -> CacheEntry.read(in, now.portable()));
            if (entry.isPresent()) {
                return Optional.of(new CacheHit(this, entry.get(), now.local()));
            }
        }
        return Optional.empty();
    }

    /** How the present inputs differ from those of the last entry, or of one with the same declared inputs. */
    Optional<String> difference() throws IOException {
        Optional<Inputs> last = records.read(keys.last(), Inputs::read);
        Optional<String> difference = last.isPresent() ? differenceFrom(last.get()) : Optional.empty();
        Optional<Inputs> list =
                difference.isPresent() ? Optional.empty() : records.read(keys.list(true, 0), Inputs::read);
        return list.isPresent() ? differenceFrom(keys.declared().with(list.get())) : difference;
    }

    private Optional<String> differenceFrom(Inputs earlier) throws IOException {
        Inputs discovered = earlier.filter(input -> input.kind().observed || input.equals(Input.PLACE));
        return keys.declared()
                .with(keys.probe(discovered).portable())
                .describeChangesSince(earlier)
                .map(keys.portable()::readable);
    }

    boolean has(CacheEntry entry) {
        return store().has(keys.entry(entry.facts().whole(), entry.discovered())) && store().has(archiveOf(entry));
    }

    CacheFile archiveOf(CacheEntry entry) {
        return entry.archive().file(keys.subproject().name(), "");
    }

    /** After a real build in spite of a hit: makes each list that still leads to an old entry lead to the new one. */
    void supersede(CacheEntry entry) throws IOException {
        for (boolean whole : entry.facts().whole() ? List.of(true, false) : List.of(false)) {
            List<Inputs> lists = lists(whole).toList();
            for (int number = 0; number < lists.size(); number++) {
                CacheFile old = keys.entry(whole, keys.probe(lists.get(number)).portable());
                if (store().has(old)) {
                    records.write(keys.list(whole, number), entry.discovered()::write);
                    records.write(keys.entry(whole, entry.discovered()), entry::write);
                }
            }
        }
    }

    /** Each file goes in before the one that leads to it. */
    void add(CacheEntry entry, Path archive) throws IOException {
        boolean whole = entry.facts().whole();
        if ((store().has(archiveOf(entry)) || store().put(archiveOf(entry), archive))
                && records.write(keys.entry(whole, entry.discovered()), entry::write)) {
            List<Inputs> lists = lists(whole).toList();
            if (lists.stream()
                    .noneMatch(list -> list.keys().equals(entry.discovered().keys()))) {
                int number = lists.size() < CacheKeys.LISTS
                        ? lists.size()
                        : ThreadLocalRandom.current().nextInt(CacheKeys.LISTS);
                records.write(keys.list(whole, number), entry.discovered()::write);
            }
            records.write(keys.last(), keys.declared().with(entry.discovered())::write);
        }
    }

    /** A Maven repository cannot be listed, so they are numbered. */
    private Stream<Inputs> lists(boolean whole) {
        return IntStream.range(0, CacheKeys.LISTS)
                .mapToObj(number -> records.read(keys.list(whole, number), Inputs::read))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow);
    }
}
