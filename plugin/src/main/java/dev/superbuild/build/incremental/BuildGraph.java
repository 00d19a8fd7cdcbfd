package dev.superbuild.build.incremental;

import dev.superbuild.build.inputs.Watch;
import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.cmake.Edge;
import dev.superbuild.files.Fingerprint;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The commands that a build folder's files declare. It is empty for a generator whose files are not understood. */
final class BuildGraph {
    static final BuildGraph EMPTY = new BuildGraph(List.of(), UnaryOperator.identity());

    private final Map<String, Edge> byFirstOutput = new HashMap<>();
    private final Set<String> outputs = new HashSet<>();
    private final UnaryOperator<String> outputsByName;

    private BuildGraph(List<Edge> edges, UnaryOperator<String> outputsByName) {
        this.outputsByName = outputsByName;
        for (Edge edge : edges) {
            byFirstOutput.put(edge.outputs().getFirst(), edge);
            outputs.addAll(edge.outputs());
        }
    }

    static BuildGraph of(Optional<BuildFiles> files) throws IOException {
        if (files.isEmpty()) {
            return EMPTY;
        }
        List<Edge> edges = files.get().edges();
        return new BuildGraph(edges, files.get().outputsByName(edges));
    }

    Collection<Edge> edges() {
        return byFirstOutput.values();
    }

    /** The key of a command's record, for the name that it ran under. */
    String keyOf(String name) {
        return name.equals(Watch.CONFIGURE) || name.equals(Watch.INSTALL) ? name : outputsByName.apply(name);
    }

    Optional<Edge> edge(String key) {
        return Optional.ofNullable(byFirstOutput.get(key));
    }

    boolean isOutput(String path) {
        return outputs.contains(path);
    }

    /** Whether the command only compiles or links, so that what an earlier run of it left cannot affect the next. */
    boolean isPlain(String key) {
        return edge(key)
                .filter(edge -> edge.kind() != Edge.Kind.CUSTOM && !edge.hasExtraSteps())
                .isPresent();
    }

    static long lineOf(Edge edge) {
        return new Fingerprint().add(edge.command()).addAll(edge.outputs()).value();
    }
}
