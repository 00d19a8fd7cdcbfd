package dev.superbuild.build;

import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;

/**
 * A subproject's stage beside its present inputs.
 *
 * @param outdated why the stage will not do; empty if it is up to date
 * @param expunged whether the user has asked for a real build
 */
record StageCheck(
        Sources sources,
        Inputs declared,
        Optional<StageRecord> last,
        Stage stage,
        Optional<String> outdated,
        boolean expunged) {
    static StageCheck of(BuildContext context, PlannedSubproject subproject) throws IOException {
        InputReader reader = new InputReader(context, subproject);
        Sources sources = Sources.scan(subproject.source(), context.request());
        Inputs declared = reader.declared(sources);
        Optional<StageRecord> last = StageRecord.read(subproject);
        Stage stage = Stage.scan(subproject, context.hashes());
        if (last.isEmpty()) {
            boolean expunged = Files.exists(subproject.folders().expungedMark());
            return new StageCheck(
                    sources,
                    declared,
                    last,
                    stage,
                    Optional.of(expunged ? "it was expunged" : "not built before"),
                    expunged);
        }
        Optional<String> outdated = reader.withDiscovered(declared, last.get().inputs())
                .describeChangesSince(last.get().inputs());
        StageFacts facts = last.get().facts();
        if (outdated.isEmpty() && stage.digest() != facts.digest()) {
            outdated = Optional.of("its stage was edited or removed");
        } else if (outdated.isEmpty() && !facts.whole() && !context.request().configureOnly()) {
            outdated = Optional.of("only what its stage needs was built");
        }
        return new StageCheck(sources, declared, last, stage, outdated, false);
    }
}
