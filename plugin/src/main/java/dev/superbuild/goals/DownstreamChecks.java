package dev.superbuild.goals;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.archive.ArchiveName;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.artifact.ReleaseFolder;
import dev.superbuild.artifact.UnpackFilter;
import dev.superbuild.artifact.UnpackRequest;
import dev.superbuild.artifact.Unpacker;
import dev.superbuild.build.BuildSession;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.files.PathNames;
import dev.superbuild.manifest.Graph;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.testing.Suite;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.TestPolicy;
import dev.superbuild.testing.TestResult;
import dev.superbuild.testing.Tester;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Builds and tests each subproject with {@code consumes} against the archives, unpacked in a fresh folder. */
record DownstreamChecks(Workspace workspace, ReleaseFolder release, ReadLimits limits) {

    /** Takes a plan for each target. */
    void run(List<Plan> plans) throws IOException {
        List<TestResult> results = new ArrayList<>();
        for (Plan plan : plans) {
            results.addAll(run(plan));
            if (!results.isEmpty()) {
                workspace.report(report -> report.withTests(List.copyOf(results)));
                Tester.failures(results).throwIfAny();
            }
        }
    }

    private List<TestResult> run(Plan plan) throws IOException {
        Set<String> present = release.archives().stream()
                .map(archive -> archive.name().artifact())
                .collect(toSet());
        List<PlannedSubproject> checks = new ArrayList<>();
        for (PlannedSubproject check : plan.checks()) {
            Optional<String> absent = check.consumes().stream()
                    .filter(name -> !present.contains(name))
                    .findFirst();
            absent.ifPresentOrElse(
                    name -> workspace
                            .console()
                            .info("[" + check.name() + "] not run: there is no archive of \"" + name + "\""),
                    () -> checks.add(check));
        }
        if (checks.isEmpty()) {
            return List.of();
        }
        int jobs = workspace.settings().jobs();
        BuildSession session = workspace.session();
        if (!plan.subprojects().isEmpty() && checks.stream().anyMatch(check -> usesBuiltToolchain(plan, check))) {
            BuildGoal.build(workspace);
        }
        List<Suite> suites = OrderedWork.map(
                checks,
                jobs,
                check -> workspace
                        .timeline()
                        .time(
                                "Build of " + check.name(),
                                () -> Suite.of(session.buildDownstream(check, unpack(plan, check)))));
        return new Tester(
                        plan.ci(),
                        Optional.empty(),
                        jobs,
                        TestPolicy.DEFAULT,
                        workspace.timeline(),
                        workspace.console())
                .run(suites, TestChoice.ALL);
    }

    private static boolean usesBuiltToolchain(Plan plan, PlannedSubproject check) {
        return check.toolchain().arguments().stream()
                .anyMatch(argument -> argument.contains("=" + PathNames.text(plan.tree()) + "/"));
    }

    private Path unpack(Plan plan, PlannedSubproject check) throws IOException {
        Path sdk = check.folders().dist();
        check.folders().owner().vacate(sdk);
        String target = plan.target();
        List<String> targets = target.equals(ArchiveName.GENERIC) ? List.of() : List.of(target);
        UnpackRequest request = new UnpackRequest(
                new UnpackFilter(withNeeds(plan, check.consumes()), List.of(), targets),
                sdk,
                true,
                workspace.settings().request().strict(),
                limits,
                workspace.settings().jobs());
        Unpacker.unpack(List.of(release.catalog()), request, workspace.console());
        return sdk;
    }

    /** Somebody else's archives may have no index to say what they need. */
    private static List<String> withNeeds(Plan plan, List<String> artifacts) {
        Map<String, List<String>> needs = new HashMap<>();
        plan.artifacts().forEach(artifact -> needs.put(artifact.name(), artifact.needs()));
        return List.copyOf(new Graph(needs).reachable(artifacts));
    }
}
