package dev.superbuild.testing.memory;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.TestBed;
import dev.superbuild.files.Digest;
import dev.superbuild.testing.listing.CtestTest;
import dev.superbuild.testing.memory.TestRecord.Catalog;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the passes of one subproject's tests that still hold, and keeps new ones. */
public final class TestMemory {
    private final TestBed bed;
    private final RecordKeeper keeper;

    /** For a record of this very build, whose built files need not be there. */
    private final FactCheck withoutFolder;

    public TestMemory(TestBed bed) {
        this.bed = bed;
        keeper = new RecordKeeper(bed);
        withoutFolder = new FactCheck(bed.portable(), bed.observations().probes()::valueOf, bed::isBuilt);
    }

    TestBed bed() {
        return bed;
    }

    /** A test program may list other cases under other variables. */
    Digest build() throws IOException {
        return new Digest.Builder()
                .add(bed.build())
                .add(bed.observations().variablesOfTests())
                .build();
    }

    /** The tests that ctest would list, if that is known without a build folder. */
    public Optional<List<CtestTest>> tests() throws IOException {
        return currentRecord().flatMap(TestRecord::catalog).map(Catalog::tests);
    }

    private Optional<TestRecord> currentRecord() throws IOException {
        for (int number = 0; ; number++) {
            Optional<TestRecord> record = keeper.get(number, false);
            if (record.isEmpty() || isCurrent(record.get())) {
                return record;
            }
        }
    }

    private boolean isCurrent(TestRecord record) throws IOException {
        return record.catalog().isPresent()
                && record.catalog().get().build().equals(build())
                && withoutFolder.holdAll(List.of(record.catalog().get().premises()));
    }

    /**
     * With a {@code witness} there is a build folder, and the records of other builds count too.
     *
     * @param retest whether all wanted tests are to run anyway
     */
    public Recollection recall(
            List<CtestTest> wanted, Optional<Duration> timeout, Optional<Witness> witness, boolean retest)
            throws IOException {
        Recollection recollection = new Recollection(
                wanted,
                new Digest.Builder()
                        .add(timeout.toString())
                        .add(bed.observations().variablesOfTests())
                        .build());
        Optional<FactCheck> withFolder =
                witness.map(each -> new FactCheck(bed.portable(), each.site()::valueOf, _ -> false));
        for (int number = 0; !recollection.isComplete(); number++) {
            Optional<TestRecord> record = keeper.get(number, witness.isPresent());
            if (record.isEmpty()) {
                break;
            }
            Optional<FactCheck> check = isCurrent(record.get()) ? Optional.of(withoutFolder) : withFolder;
            for (Pass pass : check.isPresent() ? record.get().passes() : List.<Pass>of()) {
                recollection.add(pass, check.orElseThrow());
            }
            recollection.failed.addAll(record.get().failed());
            recollection.lateVariables.addAll(record.get().lateVariables());
        }
        if (retest) {
            recollection.applying.clear();
        }
        return recollection;
    }

    /** After a run without a build folder: hands what was found on to the stores that lack it. */
    public void share(Recollection recollection) throws IOException {
        Optional<Catalog> catalog = currentRecord().flatMap(TestRecord::catalog);
        keeper.save(recordOf(catalog, recollection, List.of(), Set.of()), false);
    }

    void keep(Optional<Catalog> catalog, Recollection recollection, List<Pass> fresh, Set<String> failed)
            throws IOException {
        TestRecord record = recordOf(catalog, recollection, fresh, failed);
        Optional<TestRecord> known = catalog.isPresent() ? currentRecord() : keeper.get(0, true);
        boolean news = !fresh.isEmpty()
                || known.isEmpty()
                || !known.get().failed().equals(record.failed())
                || !known.get().lateVariables().containsAll(record.lateVariables())
                || (catalog.isPresent()
                        && known.get().passes().size() < record.passes().size());
        keeper.save(record, news);
    }

    private static TestRecord recordOf(
            Optional<Catalog> catalog, Recollection recollection, List<Pass> fresh, Set<String> failedNow) {
        Set<String> wanted = recollection.wanted.stream().map(CtestTest::name).collect(toSet());
        List<Pass> passes = Stream.of(
                        fresh.stream(),
                        Recollection.distinct(recollection.applying),
                        Recollection.distinct(recollection.others)
                                .filter(pass -> Collections.disjoint(wanted, pass.names())))
                .flatMap(Function.identity())
                .toList();
        Set<String> failed = new HashSet<>(recollection.failed);
        passes.forEach(pass -> failed.removeAll(pass.names()));
        failed.addAll(failedNow);
        catalog.ifPresent(all ->
                failed.retainAll(all.tests().stream().map(CtestTest::name).collect(toSet())));
        return new TestRecord(catalog, passes, failed, Set.copyOf(recollection.lateVariables));
    }
}
