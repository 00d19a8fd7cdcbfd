package dev.superbuild.build;

import static java.util.Objects.requireNonNull;

import dev.superbuild.build.SubprojectResult.Outcome;
import dev.superbuild.cache.Caches;
import dev.superbuild.cmake.Hook;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileHashes;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Children;
import dev.superbuild.process.JobBudget;
import dev.superbuild.process.Launcher;
import dev.superbuild.process.Programs;
import dev.superbuild.process.Shell;
import dev.superbuild.sources.Fetcher;
import dev.superbuild.sources.SourceAccess;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Builds a plan's subprojects, and then offers their build folders. The caller has the output folder to itself. */
public final class Builder implements Closeable {
    /** The prefix that every subproject is configured with. */
    public static final String INSTALL_PREFIX = Configurer.PREFIX;

    private final BuildContext context;
    private final Map<String, SubprojectBuild> builds = new ConcurrentHashMap<>();

    /** {@code run} is the same for all goals of one Maven run. */
    public Builder(
            BuildRequest request, SourceAccess sources, Caches caches, long run, JobBudget budget, Console console)
            throws IOException {
        Plan plan = request.plan();
        Path cmake = Programs.find("cmake", request.environment())
                .orElseThrow(() -> new SuperbuildException(
                        "cmake is not on PATH.\n  Install CMake 3.24 or later, or add its folder to PATH."));
        CompilerLauncher compilerLauncher = CompilerLauncher.of(request);
        Anchors anchors = new Anchors(plan);
        CacheWork cacheWork = new CacheWork(caches, request, console);
        FileHashes hashes = new FileHashes(plan.layout().state("hashes"));
        Launcher launcher = new Launcher(
                new Children(plan.layout().owner(), plan.layout().state("running")),
                budget.open(request.jobs(), compilerLauncher.remoteJobs()),
                new Shell(plan.secrets()),
                console);
        context = new BuildContext(
                request,
                cmake,
                Programs.find("ninja", request.environment()).isPresent(),
                Fingerprint.of(Hook.code()),
                plan.graph(PlannedSubproject::dependencies),
                hashes,
                new Probes(request.environment(), hashes, anchors),
                new Detections(),
                new Stages(plan),
                new Fetcher(sources, plan.root(), run, request.environment(), hashes, launcher),
                anchors,
                caches,
                cacheWork,
                compilerLauncher,
                launcher);
    }

    /** The result of each subproject, in the plan's order. A failure's reason is its whole message. */
    public List<SubprojectResult> build() throws IOException {
        Prerequisites.check(context);
        SdkFolder sdk = new SdkFolder(context);
        sdk.pruneTree();
        Durations durations = new Durations(context.plan().layout());
        Scheduler scheduler = new Scheduler(context, durations);
        Map<String, SubprojectResult> results = scheduler.run(subproject -> {
            SubprojectBuild build = new SubprojectBuild(
                    context,
                    subproject,
                    !context.request().configureOnly() || scheduler.isNeededByAnother(subproject.name()));
            builds.put(subproject.name(), build);
            return build;
        });
        durations.record(results.values());
        checkHostUse(results);
        if (!context.request().configureOnly() && results.values().stream().allMatch(SubprojectResult::succeeded)) {
            for (String name : results.keySet()) {
                if (scheduler.isNeededByAnother(name)) {
                    context.stages().makeDistIfOutdated(name);
                }
            }
            sdk.assemble();
        }
        return List.copyOf(results.values());
    }

    /** After {@link #build}: the subproject's build folder, which is configured now if it is gone or out of date. */
    public ConfiguredFolder configured(PlannedSubproject subproject) throws IOException {
        return requireNonNull(builds.get(subproject.name())).configured();
    }

    /** After {@link #build}: false if the subproject is known to have no test, and so needs no build folder for any. */
    public boolean mayHaveTests(PlannedSubproject subproject) {
        return requireNonNull(builds.get(subproject.name())).mayHaveTests();
    }

    /** Instead of {@link #build}: what it would do with each subproject. */
    public List<Forecast> forecast() throws IOException {
        return Forecast.of(context);
    }

    /** Configures and builds a downstream check in an empty folder, against nothing but the SDK in {@code sdk}. */
    public Workbench buildDownstream(PlannedSubproject check, Path sdk) throws IOException {
        return new DownstreamBuild(context, check, sdk).build();
    }

    private void checkHostUse(Map<String, SubprojectResult> results) throws IOException {
        HostUse hostUse = new HostUse(context);
        for (PlannedSubproject subproject : context.plan().subprojects()) {
            SubprojectResult result = requireNonNull(results.get(subproject.name()));
            SubprojectBuild build = builds.get(subproject.name());
            if (result.outcome() == Outcome.FAILED) {
                String message = new MissingPackage(context, hostUse).explain(subproject, result.reason());
                results.put(subproject.name(), result.failed(message));
            } else if (build != null && result.succeeded()) {
                Problems problems = hostUse.check(subproject, build.lookups());
                if (!problems.isEmpty()) {
                    results.put(subproject.name(), result.failed(problems.toString()));
                    context.console()
                            .finished(FinishedStep.withoutLogs(
                                    "dependencies of " + subproject.name(), true, problems.toString()));
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (JobBudget.Account budget = context.budget();
                Children children = context.children();
                CacheWork cacheWork = context.cacheWork()) {
            context.hashes().save(context.plan().layout().owner());
        }
    }
}
