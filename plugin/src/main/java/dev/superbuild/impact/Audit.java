package dev.superbuild.impact;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.NinjaStatement;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.includes.Reads;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares what the analysis foresaw with Ninja's own record of a finished build. */
record Audit(SubprojectModel model, BuildModel build) {

    /** Adds each miss, and returns a line on what was compared. */
    String run(Problems misses) throws IOException {
        Map<String, Reads> foreseen = new HashMap<>();
        for (int i = 0; i < build.scan.statements().size(); i++) {
            foreseen.put(
                    build.scan.statements().get(i).output(), build.scan.reads().get(i));
        }
        Set<String> unsure = build.unsure.stream().map(NinjaStatement::output).collect(toSet());
        List<Edge> edges = model.folder.ninja().orElseThrow().edges();
        long compared = 0;
        for (Edge edge : edges) {
            String output = edge.outputs().getFirst();
            Reads reads = foreseen.get(output);
            Set<String> declared = Set.copyOf(
                    build.graph.makerOf(output).map(NinjaStatement::inputs).orElse(List.of()));
            for (String input :
                    unsure.contains(output) || edge.kind() == Edge.Kind.CUSTOM ? List.<String>of() : edge.inputs()) {
                compared++;
                if (!declared.contains(input)
                        && (reads == null || !(reads.touches(input) || reads.touches(model.realPath(input))))) {
                    misses.add(
                            "Audit of \"%s\": %s read %s, which the analysis did not foresee."
                                    .formatted(model.name(), output, input),
                            "A change of that file could miss a test. List it in the subproject's inputs, and report this.");
                }
            }
        }
        return "audited %d inputs of %d commands; %d are always selected"
                .formatted(compared, edges.size(), unsure.size());
    }
}
