package dev.superbuild.goals;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.archive.ArchiveFolder;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.artifact.Coordinates;
import dev.superbuild.artifact.PackRequest;
import dev.superbuild.artifact.PackedArchive;
import dev.superbuild.artifact.Packer;
import dev.superbuild.artifact.ReleaseFile;
import dev.superbuild.artifact.Wording;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Builds, and then writes each component's archive, the index and the bill of materials. */
public record PackageGoal(ArchiveFormat format, Instant timestamp) {

    /** All that is attached to the project. */
    public record Release(List<PackedArchive> archives, List<ReleaseFile> records) {}

    public List<PackedArchive> run(Workspace workspace) throws IOException {
        return release(workspace).archives();
    }

    public Release release(Workspace workspace) throws IOException {
        BuildGoal.build(workspace);
        Plan plan = workspace.plan();
        if (workspace.settings().request().tree().isPresent()
                && plan.descriptors().isEmpty()) {
            throw new SuperbuildException("superbuild.tree: " + plan.tree()
                    + " has no folder named stage, and no descriptor names others.\n  Add an artifact-NAME.toml in "
                    + plan.root() + ".");
        }
        plan.artifactsLeftOut()
                .forEach((name, reason) -> workspace.console().info("Not packing " + name + ": " + reason));
        PackRequest request = new PackRequest(
                plan.tree(),
                stages(plan),
                plan.artifacts(),
                plan.descriptors(),
                plan.machine().platform(),
                workspace.settings().request().strict(),
                format,
                timestamp,
                workspace.settings().jobs(),
                new ArchiveFolder(
                        plan.layout().owner(),
                        plan.layout().archives(),
                        plan.layout().archiveState()));
        return workspace.memory().once(request, () -> {
            List<PackedArchive> archives =
                    workspace.timeline().time("Packing", () -> Packer.pack(request, workspace.console()));
            workspace.report(report -> report.withArchives(archives));
            warnOfWhatIsMissing(plan, archives, workspace.console());
            workspace
                    .console()
                    .finished(FinishedStep.withoutLogs("package", false, Wording.count(archives.size(), "archive")));
            return new Release(
                    archives,
                    ReleaseFile.write(plan, coordinates(workspace.settings().request()), archives));
        });
    }

    /** Another tool's tree may come without a manifest, and its stages are then known only by their name. */
    private static Set<String> stages(Plan plan) {
        Stream<String> stages = plan.directories().isEmpty()
                ? plan.descriptors().stream()
                        .flatMap(descriptor -> descriptor.folders().stream())
                        .flatMap(folder -> PathNames.andParents(folder)
                                .filter(path -> PathNames.fileName(path).equals(Layout.STAGE))
                                .limit(1))
                : plan.directories().values().stream().map(directory -> directory + "/" + Layout.STAGE);
        return stages.collect(toSet());
    }

    private static void warnOfWhatIsMissing(Plan plan, List<PackedArchive> archives, Console console)
            throws IOException {
        Set<String> accountedFor = new HashSet<>(plan.described());
        plan.subprojects().forEach(each -> accountedFor.addAll(each.dependencies()));
        for (PlannedSubproject subproject : plan.subprojects()) {
            if (!accountedFor.contains(subproject.name())
                    && !FileTrees.scan(
                                    subproject.folders().stage(),
                                    entry -> !entry.path().contains("/"))
                            .isEmpty()) {
                console.warn(
                        "%s: what \"%s\" staged is in no archive, since no descriptor names it.\n  Add [components.run.\"%s/stage\"], and its other components, to an artifact-NAME.toml."
                                .formatted(subproject.position(), subproject.name(), subproject.directory()));
            }
        }
        if (!archives.isEmpty() && archives.stream().allMatch(archive -> archive.files() == 0)) {
            console.warn(
                    "Every archive is empty.\n  Only what a project installs is packed: add install(TARGETS ...) to its CMakeLists.txt.");
        }
    }

    private static Coordinates coordinates(PlanRequest request) {
        UnaryOperator<String> property = name -> request.properties().get(name).orElse("unknown");
        return new Coordinates(
                property.apply("project.groupId"), request.projectName(), property.apply("project.version"));
    }
}
