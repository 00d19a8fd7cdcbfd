package dev.superbuild.build.stage;

import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.files.StateFile;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;

/**
 * What a subproject's stage was made from. It is written only after success, and does not depend on the build folder.
 *
 * @param cacheable whether the inputs are known well enough for the stage to stand in for another build
 */
public record StageRecord(Inputs inputs, StageFacts facts, boolean cacheable) {
    private static StateFile file(PlannedSubproject subproject) {
        return new StateFile(subproject.folders().state().resolve("stage"), 5);
    }

    public static boolean exists(PlannedSubproject subproject) {
        return Files.exists(file(subproject).file());
    }

    public static Optional<StageRecord> read(PlannedSubproject subproject) throws IOException {
        return file(subproject).read(in -> new StageRecord(Inputs.read(in), StageFacts.read(in), in.readBoolean()));
    }

    public void write(PlannedSubproject subproject) throws IOException {
        file(subproject).write(subproject.folders().owner(), out -> {
            inputs.write(out);
            facts.write(out);
            out.writeBoolean(cacheable);
        });
    }

    public boolean observed() {
        return !inputs.keys().contains(Input.TRUST);
    }
}
