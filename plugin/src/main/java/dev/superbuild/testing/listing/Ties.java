package dev.superbuild.testing.listing;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.manifest.Graph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Which tests belong together, by their names. Fixtures and {@code DEPENDS} tie them, and the caller may add more. */
public final class Ties {
    private final Map<String, List<String>> edges = new TreeMap<>();
    private final Set<String> names = new HashSet<>();

    private Ties() {}

    public static Ties of(List<CtestTest> tests) {
        Ties ties = new Ties();
        for (CtestTest test : tests) {
            ties.names.add(test.name());
            ties.tie(test.name(), test.name());
            test.after().forEach(other -> ties.tie(test.name(), other));
            // A fixture stands in under a name that no test can have, since the tests that serve it may not be among
            // these.
            Stream.concat(test.requires().stream(), test.serves().stream())
                    .forEach(fixture -> ties.tie(test.name(), ";" + fixture));
        }
        return ties;
    }

    /** The chosen tests, and those that ctest adds to set up and clean up their fixtures, in the order of {@code all}. */
    public static List<CtestTest> withFixtures(List<CtestTest> chosen, List<CtestTest> all) {
        Map<String, List<CtestTest>> servers = new HashMap<>();
        all.forEach(test -> test.serves()
                .forEach(fixture ->
                        servers.computeIfAbsent(fixture, _ -> new ArrayList<>()).add(test)));
        BitSet numbers = new BitSet();
        for (Deque<CtestTest> open = new ArrayDeque<>(chosen); !open.isEmpty(); ) {
            CtestTest test = open.remove();
            numbers.set(test.number());
            test.requires()
                    .forEach(fixture -> open.addAll(Objects.requireNonNullElse(servers.remove(fixture), List.of())));
        }
        return all.stream().filter(test -> numbers.get(test.number())).toList();
    }

    public void tie(String one, String other) {
        edges.computeIfAbsent(one, _ -> new ArrayList<>()).add(other);
        edges.computeIfAbsent(other, _ -> new ArrayList<>()).add(one);
    }

    /** In an order that depends on names alone. */
    public List<Set<String>> groups() {
        Graph graph = new Graph(edges);
        Set<String> seen = new HashSet<>();
        List<Set<String>> groups = new ArrayList<>();
        for (String name : edges.keySet()) {
            if (!seen.contains(name)) {
                Set<String> group = graph.reachable(List.of(name));
                seen.addAll(group);
                groups.add(group.stream().filter(names::contains).collect(toSet()));
            }
        }
        return groups;
    }
}
