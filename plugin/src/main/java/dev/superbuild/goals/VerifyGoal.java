package dev.superbuild.goals;

import dev.superbuild.archive.ArchiveFile;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.artifact.ReleaseFolder;
import dev.superbuild.artifact.ReleaseIndex;
import dev.superbuild.artifact.Wording;
import dev.superbuild.build.steps.CMakeBuild;
import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.Machine;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.plan.Planner;
import dev.superbuild.report.RunReport;
import dev.superbuild.verify.Findings;
import dev.superbuild.verify.StatedMachine;
import dev.superbuild.verify.Verifier;
import dev.superbuild.verify.VerifyRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks archives: those of this build, after packing them, or those in a given folder. */
public record VerifyGoal(ReadLimits limits) {

    public Findings run(Workspace workspace, PackageGoal packing) throws IOException {
        packing.run(workspace);
        Plan plan = workspace.plan();
        ReleaseFolder release = ReleaseFolder.read(plan.layout().archives());
        if (release.archives().isEmpty()) {
            throw new SuperbuildException(
                    "There is nothing to verify: this build packs no archive."
                            + "\n  The plan goal says why each artifact is left out. To check other archives, set superbuild.from.");
        }
        Stream<Path> folders = Stream.concat(
                Stream.of(plan.root(), plan.layout().directory(), plan.tree()),
                plan.subprojects().stream().map(PlannedSubproject::source));
        return check(workspace, release, List.of(plan), true, folders.map(PathNames::text));
    }

    /** Takes a workspace from {@link Workspace#useWithArchives}. */
    public Findings run(Workspace workspace, Path from) throws IOException {
        ReleaseFolder release = ReleaseFolder.read(from).requireArchives();
        return check(
                workspace,
                release,
                plansFor(release, workspace),
                !release.indexes().isEmpty(),
                Stream.of());
    }

    /** One for each target. What the user leaves open, the archives and their index say, and not the manifest. */
    private static List<Plan> plansFor(ReleaseFolder release, Workspace workspace) throws IOException {
        PlanRequest given = workspace.settings().request();
        Optional<Machine> machine =
                release.indexes().stream().map(ReleaseIndex::machine).findFirst();
        List<String> targets = release.archives().stream()
                .map(ArchiveFile::name)
                .filter(name -> !name.isGeneric())
                .map(ArchiveName::target)
                .distinct()
                .toList();
        List<Plan> plans = new ArrayList<>();
        for (String target : given.target().isPresent() || targets.isEmpty()
                ? List.of(workspace.plan().target())
                : targets) {
            PlanRequest request = given.forRelease(target, machine);
            plans.add(Planner.planForArchives(request, release.folder(), workspace.console()));
        }
        return plans;
    }

    /** Unless {@code machineKnown}, the plans' machine is a guess but for what the user gave. */
    private Findings check(
            Workspace workspace, ReleaseFolder release, List<Plan> plans, boolean machineKnown, Stream<String> folders)
            throws IOException {
        PlanRequest given = workspace.settings().request();
        Machine machine = plans.getFirst().machine();
        StatedMachine stated = new StatedMachine(
                Optional.of(machine.platform())
                        .filter(_ -> machineKnown || given.platform().isPresent()),
                Optional.of(machine.processor())
                        .filter(_ -> machineKnown || given.processor().isPresent()),
                given.processor().isPresent());
        List<String> ownFolders =
                Stream.concat(Stream.of(CMakeBuild.INSTALL_PREFIX), folders).toList();
        VerifyRequest request = new VerifyRequest(
                release, plans, stated, ownFolders, limits, workspace.settings().jobs());
        return workspace.memory().once(request, () -> {
            Findings findings =
                    workspace.timeline().time("Verification", () -> Verifier.verify(request, workspace.console()));
            workspace.report(report -> report.withFindings(findings));
            boolean failed = !findings.open().isEmpty();
            workspace
                    .console()
                    .finished(FinishedStep.withoutLogs(
                            "verify", failed, Wording.count(findings.open().size(), "finding")));
            findings.throwIfAny(RunReport.file(workspace.plan().layout()));
            new DownstreamChecks(workspace, release, limits).run(plans);
            return findings;
        });
    }
}
