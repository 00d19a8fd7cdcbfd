package dev.superbuild.testing.memory;

import dev.superbuild.files.Digest;
import dev.superbuild.testing.listing.CtestTest;
import dev.superbuild.testing.listing.Ties;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the records say of the tests of one run. Records are taken in from the nearest, and the first pass of a test counts. */
public final class Recollection {
    final List<CtestTest> wanted;
    final Digest circumstances;

    /** By the name of each test that need not run. */
    final Map<String, Pass> applying = new HashMap<>();

    /** Likewise, for the passes that hold and are of no use to this run. */
    final Map<String, Pass> others = new HashMap<>();

    final Set<String> failed = new HashSet<>();

    final Set<LateVariable> lateVariables = new HashSet<>();

    private final Map<String, List<Digest>> definitions;
    private final Map<String, Set<String>> groups = new HashMap<>();

    Recollection(List<CtestTest> wanted, Digest circumstances) {
        this.wanted = wanted;
        this.circumstances = circumstances;
        definitions = wanted.stream()
                .collect(Collectors.groupingBy(
                        CtestTest::name, Collectors.mapping(CtestTest::definition, Collectors.toList())));
        Ties.of(wanted).groups().forEach(group -> group.forEach(name -> groups.put(name, group)));
    }

    void add(Pass pass, FactCheck check) throws IOException {
        Set<String> names = pass.names();

        Map<String, Pass> place = applies(pass, names) ? applying : others;
        if (names.stream()
                        .noneMatch(
                                name -> failed.contains(name) || applying.containsKey(name) || place.containsKey(name))
                && check.holdAll(pass.facts())) {
            names.forEach(name -> place.put(name, pass));
        }
    }

    /** The same tests must be about to run, with no other that is tied to them. */
    private boolean applies(Pass pass, Set<String> names) {
        Map<String, List<Digest>> passed = pass.tests().stream()
                .collect(Collectors.groupingBy(
                        PassedTest::name, Collectors.mapping(PassedTest::definition, Collectors.toList())));
        Set<Set<String>> tied = Collections.newSetFromMap(new IdentityHashMap<>());
        names.forEach(name -> tied.add(groups.getOrDefault(name, Set.of())));
        return pass.circumstances().equals(circumstances)
                && definitions.entrySet().containsAll(passed.entrySet())
                && tied.stream().allMatch(names::containsAll);
    }

    public boolean isComplete() {
        return applying.size() == definitions.size();
    }

    /** The tests that must run. */
    public List<CtestTest> due() {
        return wanted.stream()
                .filter(test -> !applying.containsKey(test.name()))
                .toList();
    }

    public List<PassedTest> remembered() {
        return distinct(applying).flatMap(pass -> pass.tests().stream()).toList();
    }

    /** Each pass once. */
    static Stream<Pass> distinct(Map<String, Pass> byName) {
        return byName.entrySet().stream()
                .filter(entry -> entry.getValue().tests().getFirst().name().equals(entry.getKey()))
                .map(Map.Entry::getValue);
    }
}
