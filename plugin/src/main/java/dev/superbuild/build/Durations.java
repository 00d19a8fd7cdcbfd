package dev.superbuild.build;

import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.StateFile;
import dev.superbuild.manifest.Graph;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.Plan;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How long each subproject has taken at most, from which the critical path follows. */
final class Durations {
    private static final long UNKNOWN_MILLIS = 1000;

    private final OwnedFolder owner;
    private final StateFile state;
    private final Map<String, Long> millis = new HashMap<>();

    Durations(Layout layout) throws IOException {
        owner = layout.owner();
        state = new StateFile(layout.state("durations"), 1);
        state.read(in -> {
            for (int left = in.readInt(); left > 0; left--) {
                millis.put(StateFile.readText(in), in.readLong());
            }
            return millis;
        });
    }

    /** For each subproject, the time from its start to the end of the longest chain that waits for it. */
    Map<String, Long> remaining(Plan plan, Graph dependents) {
        Map<String, Long> remaining = new HashMap<>();
        for (int i = plan.subprojects().size() - 1; i >= 0; i--) {
            String name = plan.subprojects().get(i).name();
            long after = dependents.edgesOf(name).stream()
                    .mapToLong(dependent -> remaining.getOrDefault(dependent, 0L))
                    .max()
                    .orElse(0);
            remaining.put(name, millis.getOrDefault(name, UNKNOWN_MILLIS) + after);
        }
        return remaining;
    }

    void record(Collection<SubprojectResult> results) throws IOException {
        List<SubprojectResult> built = results.stream()
                .filter(result -> result.outcome() == SubprojectResult.Outcome.BUILT)
                .toList();
        if (built.isEmpty()) {
            return;
        }
        built.forEach(result -> millis.merge(result.name(), result.duration().toMillis(), Math::max));
        state.write(owner, out -> {
            out.writeInt(millis.size());
            for (Map.Entry<String, Long> entry : millis.entrySet()) {
                StateFile.writeText(out, entry.getKey());
                out.writeLong(entry.getValue());
            }
        });
    }
}
