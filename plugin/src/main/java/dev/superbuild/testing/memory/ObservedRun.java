package dev.superbuild.testing.memory;

import dev.superbuild.testing.listing.CtestTest;
import dev.superbuild.testing.listing.Ties;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of the tests that are due in a build folder. It may take several runs of ctest. */
public final class ObservedRun {
    private final Witness witness;
    private final Recollection recollection;
    private final Launchers launchers;
    private final Trails trails;
    private List<Set<String>> groups = List.of();

    ObservedRun(Witness witness, Recollection recollection, Launchers launchers, Trails trails) {
        this.witness = witness;
        this.recollection = recollection;
        this.launchers = launchers;
        this.trails = trails;
    }

    /** The variables with which ctest starts these tests under the observer. */
    public Map<String, String> prepare(List<CtestTest> tests) throws IOException {
        return launchers.install(tests);
    }

    /**
     * Takes in what the tests have done, and returns those that must run next. These are the groups in which a test was hindered, or has turned out to share a file with a remembered one.
     */
    public List<CtestTest> review(Set<Integer> passed) throws IOException {
        Set<String> hindered = new HashSet<>();
        witness.site().watch().collectTests(footprint -> {
            CtestTest test = launchers.testOf(footprint);
            if (launchers.wasHindered(footprint, passed.contains(test.number()))) {
                hindered.add(test.name());
            }
            trails.add(test, footprint, launchers.premisesOf(footprint));
        });
        Ties ties = Ties.of(recollection.wanted);
        trails.tie(ties, Recollection.distinct(recollection.applying).toList());
        groups = ties.groups();
        Set<String> again = new HashSet<>();
        for (Set<String> group : groups) {
            long remembered =
                    group.stream().filter(recollection.applying::containsKey).count();
            if ((remembered > 0 && remembered < group.size()) || group.stream().anyMatch(hindered::contains)) {
                again.addAll(group);
            }
        }
        again.forEach(recollection.applying::remove);
        List<CtestTest> next = recollection.wanted.stream()
                .filter(test -> again.contains(test.name()))
                .toList();
        if (!trails.undo(next)) {
            witness.repairFolder();
        }
        return next;
    }

    /**
     * Remembers each group whose tests have all passed.
     *
     * @param passed by ctest's number
     */
    public void remember(Map<Integer, PassedTest> passed, Set<String> failed) throws IOException {
        Map<String, List<CtestTest>> ran = recollection.due().stream().collect(Collectors.groupingBy(CtestTest::name));
        List<Pass> fresh = new ArrayList<>();
        for (Set<String> group : groups) {
            List<CtestTest> tests = group.stream()
                    .sorted()
                    .flatMap(name -> ran.getOrDefault(name, List.of()).stream())
                    .toList();
            List<PassedTest> results = tests.stream()
                    .flatMap(test -> Stream.ofNullable(passed.get(test.number())))
                    .filter(result -> !witness.holdsSecret(result))
                    .toList();
            if (!tests.isEmpty() && results.size() == tests.size()) {
                trails.passOf(tests, results, recollection.circumstances).ifPresent(fresh::add);
            }
        }
        witness.keep(recollection, fresh, failed);
    }
}
