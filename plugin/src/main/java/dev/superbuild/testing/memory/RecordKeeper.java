package dev.superbuild.testing.memory;

import dev.superbuild.build.TestBed;
import dev.superbuild.build.cache.CachedResults;
import dev.superbuild.files.StateFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads and writes one subproject's records: the last in the output folder, and their generations in the caches. */
final class RecordKeeper {
    private static final int VERSION = 1;

    /** Each shard or tier of one build may have added a record of its own. */
    private static final int MOST_OF_BUILD = 16;

    private static final int MOST_OF_OTHER_BUILDS = 3;

    private final TestBed bed;
    private final StateFile state;
    private final List<TestRecord> read = new ArrayList<>();
    private final Deque<Source> unopened = new ArrayDeque<>();
    private Iterator<TestRecord> open = Collections.emptyIterator();

    @FunctionalInterface
    private interface Opener {
        Stream<TestRecord> get() throws IOException;
    }

    private record Source(boolean ofThisBuild, Opener records) {}

    RecordKeeper(TestBed bed) {
        this.bed = bed;
        state = new StateFile(bed.subproject().folders().state().resolve("tests"), VERSION);
        unopened.add(new Source(true, () -> state.read(TestRecord::read).stream()));
        List<CachedResults.Place> places =
                bed.isExpunged() ? List.of() : bed.cached().places();
        places.forEach(place ->
                unopened.add(new Source(true, () -> place.ofBuild().last(MOST_OF_BUILD, TestRecord::read))));
        places.forEach(place ->
                unopened.add(new Source(false, () -> place.latest().last(MOST_OF_OTHER_BUILDS, TestRecord::read))));
    }

    /** The records are numbered from the nearest and newest. None is fetched before it is asked for. */
    Optional<TestRecord> get(int number, boolean ofAnyBuild) throws IOException {
        while (read.size() <= number) {
            if (open.hasNext()) {
                read.add(open.next());
            } else if (!unopened.isEmpty() && (ofAnyBuild || unopened.element().ofThisBuild)) {
                open = unopened.remove().records.get().iterator();
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(read.get(number));
    }

    /** Unless the record has {@code news}, only a store that knows nothing of this build gets it. */
    void save(TestRecord record, boolean news) throws IOException {
        if (news) {
            if (holdsSecret(record)) {
                bed.subproject().folders().owner().delete(state.file());
                return;
            }
            state.write(bed.subproject().folders().owner(), record::write);
        }
        bed.cached().update(place -> {
            if (news || (record.catalog().isPresent() && place.ofBuild().isEmpty() && !holdsSecret(record))) {
                place.ofBuild().append(record::write);
                place.latest().append(record::write);
            }
        });
    }

    private boolean holdsSecret(TestRecord record) throws IOException {
        return bed.secrets().findIn(StateFile.encode(VERSION, record::write)).isPresent();
    }
}
