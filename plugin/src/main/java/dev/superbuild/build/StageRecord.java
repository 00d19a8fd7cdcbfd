package dev.superbuild.build;

import dev.superbuild.files.StateFile;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a subproject's stage was made from. It is written only after success, and does not depend on the build folder.
 *
 * @param cacheable whether the inputs are known well enough for the stage to stand in for another build
 */
record StageRecord(Inputs inputs, StageFacts facts, boolean cacheable) {
    private static StateFile file(PlannedSubproject subproject) {
        return new StateFile(subproject.folders().state().resolve("stage"), 4);
    }

    static boolean exists(PlannedSubproject subproject) {
        return Files.exists(file(subproject).file());
    }

    static Optional<StageRecord> read(PlannedSubproject subproject) throws IOException {
        return file(subproject).read(in -> new StageRecord(Inputs.read(in), StageFacts.read(in), in.readBoolean()));
    }

    void write(PlannedSubproject subproject) throws IOException {
        file(subproject).write(subproject.folders().owner(), out -> {
            inputs.write(out);
            facts.write(out);
            out.writeBoolean(cacheable);
        });
    }

    /** What it looked for on the host, the headers that it read there included. */
    List<Lookup> lookups() {
        List<Lookup> lookups = new ArrayList<>(facts.lookups());
        for (Input input : inputs.keys()) {
            int at = input.kind() == Input.Kind.FILE ? input.key().lastIndexOf("/include/") : -1;
            if (at >= 0 && inputs.get(input) != Inputs.ABSENT) {
                lookups.add(
                        new Lookup(Lookup.Kind.HEADER, input.key().substring(at + "/include/".length()), input.key()));
            }
        }
        return lookups;
    }
}
