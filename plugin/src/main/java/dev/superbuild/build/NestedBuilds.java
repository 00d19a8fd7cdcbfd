package dev.superbuild.build;

import dev.superbuild.cmake.Edge;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.util.List;

/** Builds that a subproject starts itself, as a wrapped superbuild does, go by times alone. */
record NestedBuilds(PlannedSubproject subproject, BuildFolder folder) {

    /** Whether a source changed without getting a newer time, and a nested build may have read it. */
    boolean wouldMiss(List<Inputs.Change> changes) throws IOException {
        Configuration configuration = folder.record().details().configuration();
        if (configuration == null || folder.record().details().copiedSource()) {
            return false;
        }
        long lastStart = folder.lastStart();
        boolean hiddenEdit = changes.stream()
                .filter(change -> change.input().kind() == Input.Kind.SOURCE && !change.added())
                .map(change ->
                        folder.places().sources().entries().get(change.input().key()))
                .anyMatch(entry -> entry != null && entry.stat().modified() < lastStart);
        if (!hiddenEdit || folder.record().details().activity() == FolderRecord.Activity.CONFIGURING) {
            return hiddenEdit && !subproject.install();
        }
        return folder.tool().edges().stream()
                .anyMatch(edge -> edge.kind() == Edge.Kind.CUSTOM && Edge.startsBuild(edge.command()));
    }
}
