package dev.superbuild.scaffold;

import static java.util.Objects.requireNonNull;

import dev.superbuild.manifest.Graph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Matches what each subproject looks for with what the others offer. The result has no cycle. */
final class Dependencies {
    private final Map<String, Candidate> subprojects;
    private final List<Edge> kept = new ArrayList<>();
    private final List<Edge> cut = new ArrayList<>();
    private final Map<String, List<Search>> fromHost = new HashMap<>();
    private final Map<Offers.Query, NavigableMap<Offers.Fit, List<String>>> answers = new HashMap<>();

    /** {@code rivals} are the other subprojects that answer the search equally well. */
    record Edge(String from, String to, Search search, Offers.Fit fit, List<String> rivals) {}

    Dependencies(Map<String, Candidate> subprojects) {
        this.subprojects = subprojects;
        List<Edge> edges = new ArrayList<>();
        subprojects.forEach((name, candidate) ->
                candidate.searches().forEach(search -> match(name, search).ifPresent(edges::add)));
        // The surest go in first, so that a cycle is cut where it is weakest.
        edges.sort(Comparator.comparing((Edge edge) -> !edge.search.firm())
                .thenComparing(Edge::fit)
                .thenComparing(edge -> edge.search.kind()));
        Map<String, List<String>> targets = new HashMap<>();
        Set<List<String>> seen = new HashSet<>();
        for (Edge edge : edges) {
            if (!seen.add(List.of(edge.from, edge.to))) {
                continue;
            }
            if (new Graph(targets).reachable(List.of(edge.to)).contains(edge.from)) {
                cut.add(edge);
            } else {
                kept.add(edge);
                targets.computeIfAbsent(edge.from, from -> new ArrayList<>()).add(edge.to);
            }
        }
    }

    private Optional<Edge> match(String seeker, Search search) {
        Map.Entry<Offers.Fit, List<String>> best =
                answers.computeIfAbsent(Offers.Query.of(search), this::answer).firstEntry();
        if (best == null && !WellKnown.isTool(search)) {
            fromHost.computeIfAbsent(seeker, _ -> new ArrayList<>()).add(search);
        }
        if (best == null || best.getValue().contains(seeker)) {
            return Optional.empty();
        }
        Path folder = folderOf(seeker);
        List<String> nearestFirst = best.getValue().stream()
                .sorted(Comparator.comparingInt(
                        name -> folder.relativize(folderOf(name)).getNameCount()))
                .toList();
        return Optional.of(new Edge(
                seeker, nearestFirst.getFirst(), search, best.getKey(), nearestFirst.subList(1, nearestFirst.size())));
    }

    private NavigableMap<Offers.Fit, List<String>> answer(Offers.Query query) {
        NavigableMap<Offers.Fit, List<String>> byFit = new TreeMap<>();
        subprojects.forEach((name, candidate) -> candidate
                .offers()
                .fit(query)
                .ifPresent(fit ->
                        byFit.computeIfAbsent(fit, _ -> new ArrayList<>()).add(name)));
        return byFit;
    }

    private Path folderOf(String name) {
        return requireNonNull(subprojects.get(name)).folder();
    }

    boolean isEmpty() {
        return kept.isEmpty();
    }

    List<Edge> of(String subproject) {
        return from(subproject, kept);
    }

    /** The dependencies that would close a cycle. */
    List<Edge> cutFrom(String subproject) {
        return from(subproject, cut);
    }

    /** The searches that no subproject answers. */
    List<Search> leftToHost(String subproject) {
        return fromHost.getOrDefault(subproject, List.of());
    }

    private static List<Edge> from(String subproject, List<Edge> edges) {
        return edges.stream()
                .filter(edge -> edge.from.equals(subproject))
                .sorted(Comparator.comparing(Edge::to))
                .toList();
    }
}
