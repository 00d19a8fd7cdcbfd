package dev.superbuild.testing.memory;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.incremental.TestSite;
import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Input.Kind;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Probes;
import dev.superbuild.build.inputs.TestFootprint;
import dev.superbuild.cmake.TestLaunchers;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.testing.listing.CtestListing;
import dev.superbuild.testing.listing.CtestTest;
import dev.superbuild.testing.listing.Invocation;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts each test under the observer, with those of the user's variables that it is known to name. */
final class Launchers {
    private final TestSite site;
    private final CtestListing listing;
    private final List<CtestTest> all;
    private final PlannedSubproject subproject;
    private final Recollection recollection;
    private final Set<String> withheld;
    private final Map<String, Set<String>> namedByProgram = new HashMap<>();

    /** By the number of each test that has been started. */
    private final Map<Integer, Set<String>> kept = new HashMap<>();

    private final BitSet unobserved = new BitSet();

    Launchers(
            TestSite site,
            CtestListing listing,
            List<CtestTest> all,
            PlannedSubproject subproject,
            Recollection recollection) {
        this.recollection = recollection;
        this.site = site;
        this.listing = listing;
        this.all = all;
        this.subproject = subproject;
        withheld = Set.copyOf(site.watch().observations().withheldFromTests());
    }

    /** Returns the variables with which ctest starts these tests that way. */
    Map<String, String> install(List<CtestTest> due) throws IOException {
        Set<Integer> numbers = due.stream().map(CtestTest::number).collect(toSet());
        Map<String, Integer> namesakes = new HashMap<>();
        TestLaunchers launchers = new TestLaunchers();
        for (CtestTest test : all) {
            int earlier = namesakes.merge(test.name(), 1, Integer::sum) - 1;
            if (numbers.contains(test.number()) && !unobserved.get(test.number())) {
                Invocation invocation = listing.invocationOf(test);
                if (!invocation.command().isEmpty()) {
                    launchers.add(test.name(), earlier, words(test, invocation));
                }
            }
        }
        site.watch().clear();
        Map<String, String> variables = new HashMap<>(site.watch().testVariables());
        variables.putAll(launchers.install(site.watch().build()));
        return variables;
    }

    private List<String> words(CtestTest test, Invocation invocation) throws IOException {
        if (!kept.containsKey(test.number())) {
            kept.put(test.number(), foreseen(invocation));
            withheld.stream()
                    .filter(variable -> recollection.lateVariables.contains(new LateVariable(test.name(), variable)))
                    .forEach(keptFor(test)::add);
        }
        List<String> passed = Stream.of(
                        keptFor(test), invocation.set(), subproject.env().keySet())
                .flatMap(Collection::stream)
                .filter(withheld::contains)
                .toList();
        return Stream.concat(
                        site.watch().testLauncher(Integer.toString(test.number()), passed).stream(),
                        Stream.of(invocation.command().getFirst()))
                .toList();
    }

    /** Each variable that shows only when the test has run costs another run. */
    private Set<String> foreseen(Invocation invocation) throws IOException {
        String program = invocation.command().getFirst();
        if (!namedByProgram.containsKey(program)) {
            namedByProgram.put(program, withheldOf(site.watch().variablesNamedBy("", site.withLibraries(program))));
        }
        List<String> files = invocation.command().stream()
                .skip(1)
                .filter(word -> word.startsWith("/") && new File(word).isFile())
                .toList();
        Set<String> names = withheldOf(site.watch().variablesNamedBy(String.join(" ", invocation.command()), files));
        names.addAll(namedByProgram.getOrDefault(program, Set.of()));
        invocation.modified().stream().filter(withheld::contains).forEach(names::add);
        return names;
    }

    private Set<String> withheldOf(Inputs inputs) {
        return withheld.stream()
                .filter(name -> inputs.keys().contains(new Input(Kind.VARIABLE, name)))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private Set<String> keptFor(CtestTest test) {
        return kept.computeIfAbsent(test.number(), _ -> new HashSet<>());
    }

    /** The test whose log this is. */
    CtestTest testOf(TestFootprint footprint) {
        return all.get(Integer.parseInt(footprint.name()) - 1);
    }

    /**
     * Whether the test lacked a variable that it names, or may have been hindered by the observer. The next time it then gets the
     * variable, or runs without the observer.
     */
    boolean wasHindered(TestFootprint footprint, boolean passed) {
        CtestTest test = testOf(footprint);
        // With WILL_FAIL, a test passes by failing.
        boolean clean = passed && !footprint.traits().contains(Trait.FAILED);
        boolean hindered = footprint.traits().contains(Trait.PRIVILEGED)
                || (!clean && footprint.traits().contains(Trait.INTERRUPTED));
        unobserved.set(test.number(), hindered);
        Set<String> named = withheldOf(footprint.inputs());
        listing.invocationOf(test).set().forEach(named::remove);
        named.removeAll(subproject.env().keySet());
        named.removeAll(keptFor(test));
        keptFor(test).addAll(named);
        recollection.lateVariables.addAll(named.stream()
                .map(variable -> new LateVariable(test.name(), variable))
                .toList());
        return !named.isEmpty() || hindered;
    }

    /** What the test depends on without having read it: what ctest asks for, and the variables that it was given or may be. */
    Inputs premisesOf(TestFootprint footprint) throws IOException {
        CtestTest test = testOf(footprint);
        Invocation invocation = listing.invocationOf(test);
        Inputs inputs = site.watch().variablesNamedBy(String.join(" ", invocation.command()), List.of());
        Probes probes = site.watch().observations().probes();
        List<Input> further = new ArrayList<>();
        Stream.concat(
                        keptFor(test).stream(),
                        invocation.modified().stream().filter(site.watch().observations()::needsNaming))
                .forEach(name -> further.add(new Input(Kind.VARIABLE, name)));
        Stream.concat(Stream.of(""), invocation.required().stream())
                .map(path -> PathNames.resolve(site.watch().build().resolve(PathNames.path(invocation.folder())), path)
                        .normalize())
                .forEach(path -> further.add(new Input(Kind.PROBE, PathNames.text(path))));
        if (footprint.inputs().keys().stream()
                .anyMatch(input ->
                        input.kind().namesPath && site.watch().territory().isAtHome(input.key()))) {
            further.add(new Input(Kind.VARIABLE, "HOME"));
        }
        for (Input input : further) {
            inputs.put(input, probes.valueOf(input));
        }
        return inputs;
    }
}
