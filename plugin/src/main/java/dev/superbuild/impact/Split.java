package dev.superbuild.impact;

import static java.util.Objects.requireNonNull;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.manifest.Graph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Cuts one build into waves of parts. A part depends only on parts of earlier waves.
 *
 * @param width the most parts in a wave
 * @param waves the most waves; a workflow has a step for each, so the number cannot follow from the graph
 */
public record Split(int width, int waves) {
    private static final int MOST = 256;

    /** The subprojects of one job, and the names of the parts that it waits for. Waves count from 1. */
    public record Part(String name, int wave, List<String> subprojects, List<String> needs) {}

    public Split {
        if (width < 1 || width > MOST || waves < 1 || waves > MOST) {
            throw new SuperbuildException(
                    "superbuild.split is %d, and superbuild.waves is %d.\n  Give numbers from 1 to %d."
                            .formatted(width, waves, MOST));
        }
    }

    public List<Part> of(Graph dependencies) {
        List<String> order = dependencies.order();
        Map<String, Integer> levels = new HashMap<>();
        order.forEach(name -> levels.put(
                name,
                dependencies.edgesOf(name).stream()
                        .mapToInt(below -> 1 + requireNonNull(levels.get(below)))
                        .max()
                        .orElse(0)));
        int depth = 1 + levels.values().stream().max(Integer::compare).orElse(0);
        Map<Integer, List<String>> byWave = order.stream()
                .collect(Collectors.groupingBy(
                        name -> 1 + requireNonNull(levels.get(name)) * Math.min(waves, depth) / depth,
                        TreeMap::new,
                        Collectors.toList()));
        List<Part> parts = new ArrayList<>();
        Map<String, String> owners = new HashMap<>();
        byWave.forEach((wave, members) -> {
            int number = 0;
            for (List<String> share : shares(groups(members, dependencies))) {
                String name = wave + "." + ++number;
                List<String> needs = share.stream()
                        .flatMap(member -> dependencies.edgesOf(member).stream())
                        .filter(owners::containsKey)
                        .map(below -> requireNonNull(owners.get(below)))
                        .distinct()
                        .sorted()
                        .toList();
                share.forEach(member -> owners.put(member, name));
                parts.add(new Part(name, wave, share, needs));
            }
        });
        return parts;
    }

    /** Subprojects of one wave that are linked must be built by one job. */
    private static List<Set<String>> groups(List<String> members, Graph dependencies) {
        Map<String, List<String>> links = new LinkedHashMap<>();
        members.forEach(name -> links.put(name, new ArrayList<>()));
        for (String name : members) {
            dependencies.edgesOf(name).stream().filter(links::containsKey).forEach(below -> {
                requireNonNull(links.get(name)).add(below);
                requireNonNull(links.get(below)).add(name);
            });
        }
        List<Set<String>> groups = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (String name : members) {
            if (!seen.contains(name)) {
                groups.add(new Graph(links).reachable(List.of(name)));
                seen.addAll(groups.getLast());
            }
        }
        return groups;
    }

    /** The largest group first, each to the job that has least. */
    private List<List<String>> shares(List<Set<String>> groups) {
        List<List<String>> shares = Stream.<List<String>>generate(ArrayList::new)
                .limit(Math.min(width, groups.size()))
                .toList();
        groups.stream()
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .forEach(group -> Collections.min(shares, Comparator.comparingInt(List::size))
                        .addAll(group));
        return shares;
    }
}
