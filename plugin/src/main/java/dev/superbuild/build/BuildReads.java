package dev.superbuild.build;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.Mentions;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a finished build read, by its build tool's records. */
final class BuildReads {
    static final Set<String> GIT = Set.of("git", "GIT_EXECUTABLE");

    private static final Pattern FOR_THIS_GPU = Pattern.compile("(?<!-m)arch=native");

    private BuildReads() {}

    /** Declared inputs, headers, and the files that compile and link flags name, such as a linker script. */
    static Set<Input> inputs(List<Edge> edges, Places places, long since) throws IOException {
        Set<String> paths = new HashSet<>();
        edges.forEach(edge -> paths.addAll(edge.inputs()));
        Set<String> named = Mentions.absolutePathsOf(edges.stream().filter(edge -> edge.kind() != Edge.Kind.CUSTOM))
                .filter(places::isOnHost)
                .collect(toSet());
        Probes.notWrittenSince(since, named).forEach(paths::add);
        paths.addAll(SearchedFolders.candidates(edges, places));
        Set<Input> inputs = paths.stream()
                .flatMap(path -> places.inputAt(path).stream())
                .collect(Collectors.toCollection(HashSet::new));
        if (runsGit(edges, places.sources())) {
            inputs.add(Input.commitOf(places.sources().folder()));
        }
        edges.stream()
                .map(Edge::command)
                .distinct()
                .filter(command -> command.contains("=native") || command.contains("-xHost"))
                .forEach(command ->
                        inputs.add(FOR_THIS_GPU.matcher(command).find() ? Input.HOST_NAME : Input.PROCESSOR));
        return inputs;
    }

    private static boolean runsGit(List<Edge> edges, Sources sources) throws IOException {
        List<Edge> custom =
                edges.stream().filter(edge -> edge.kind() == Edge.Kind.CUSTOM).toList();
        if (custom.isEmpty()) {
            return false;
        }
        Scripts scripts = new Scripts(sources);
        for (Edge edge : custom) {
            if (scripts.mentionAny(edge.command(), GIT)) {
                return true;
            }
        }
        return false;
    }

    /** The libraries that were linked as {@code -lname}, which the linker looks for wherever it likes. */
    static List<Lookup> bareLibraries(List<Edge> edges) {
        return edges.stream()
                .filter(edge -> edge.kind() == Edge.Kind.LINK)
                .flatMap(edge -> Mentions.shellWords(edge.command()))
                .filter(word -> word.startsWith("-l"))
                .distinct()
                .map(word -> new Lookup(Lookup.Kind.LIBRARY, word.substring(2), ""))
                .toList();
    }
}
