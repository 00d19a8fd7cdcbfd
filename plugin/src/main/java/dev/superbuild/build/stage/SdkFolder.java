package dev.superbuild.build.stage;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.TextFiles;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Keeps {@code dist/}, the whole SDK flattened, and the tree in step with the manifest. */
public record SdkFolder(Plan plan, Stages stages, Console console) {

    public void assemble() throws IOException {
        Problems contested = new Problems();
        Collection<Stage.Item> items = stages.flatten(
                shipped(),
                (first, second) -> contested.add(
                        "\"%s\" and \"%s\" stage different files as %s. dist/ has that of \"%1$s\"."
                                .formatted(first.owner(), second.owner(), first.path()),
                        ""));
        contested.report(false, console);
        Stages.link(items, plan.layout().owner(), plan.layout().sdk());
    }

    /** All but the tools that are only built with and that no descriptor names. */
    private List<String> shipped() {

        Set<String> buildOnly = new HashSet<>();
        plan.subprojects().forEach(subproject -> buildOnly.addAll(subproject.buildDeps()));
        Set<String> described = plan.described();
        buildOnly.addAll(stages.withRuntimeDeps(List.copyOf(buildOnly)));
        Set<String> shipped = stages.withRuntimeDeps(plan.subprojects().stream()
                .filter(subproject -> !buildOnly.contains(subproject.name()) || described.contains(subproject.name()))
                .map(PlannedSubproject::name)
                .toList());
        return plan.subprojects().stream()
                .map(PlannedSubproject::name)
                .filter(shipped::contains)
                .toList();
    }

    /** Removes the stage and dist of each subproject that the manifest no longer has in that directory. */
    public void pruneTree() throws IOException {
        Layout layout = plan.layout();
        Set<String> directories = new TreeSet<>(plan.directories().values());
        Path list = layout.state("directories");
        for (String old :
                Files.isRegularFile(list) ? TextFiles.read(list).lines().toList() : List.<String>of()) {
            if (!old.isEmpty() && !directories.contains(old)) {
                Layout.Folders folders = layout.of("", old);
                layout.owner().delete(folders.stage());
                layout.owner().delete(folders.dist());
            }
        }
        layout.owner().writeIfChanged(list, String.join("\n", directories));
    }
}
