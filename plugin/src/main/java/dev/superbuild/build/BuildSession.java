package dev.superbuild.build;

import static java.util.Objects.requireNonNull;

import dev.superbuild.build.SubprojectResult.Outcome;
import dev.superbuild.build.cache.BuildCache;
import dev.superbuild.build.cache.CacheWork;
import dev.superbuild.build.cache.SecretSearch;
import dev.superbuild.build.checks.HostUse;
import dev.superbuild.build.checks.MissingPackage;
import dev.superbuild.build.incremental.BuildFolders;
import dev.superbuild.build.inputs.Anchors;
import dev.superbuild.build.inputs.Hashes;
import dev.superbuild.build.inputs.Observations;
import dev.superbuild.build.inputs.Observer;
import dev.superbuild.build.inputs.Probes;
import dev.superbuild.build.stage.SdkFolder;
import dev.superbuild.build.stage.Stage;
import dev.superbuild.build.stage.Stages;
import dev.superbuild.build.steps.CompilerLauncher;
import dev.superbuild.build.steps.Detections;
import dev.superbuild.build.steps.DownstreamBuild;
import dev.superbuild.build.steps.Prerequisites;
import dev.superbuild.build.steps.Toolbox;
import dev.superbuild.build.steps.Workbench;
import dev.superbuild.cache.Caches;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.diagnostics.Timeline;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Children;
import dev.superbuild.process.JobBudget;
import dev.superbuild.process.Launcher;
import dev.superbuild.process.Programs;
import dev.superbuild.process.Shell;
import dev.superbuild.sources.Fetcher;
import dev.superbuild.sources.SourceAccess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * All building that the goals of one Maven run do in one output folder. A later goal goes on from where an earlier one
 * stopped. The caller has the output folder to itself from {@link #resume} to {@link #pause}.
 */
public final class BuildSession {
    private final BuildRequest request;
    private final Services services;
    private final Hashes hashes;
    private final Map<String, SubprojectTask> tasks = new ConcurrentHashMap<>();
    private Optional<Scope> reached = Optional.empty();
    /** The subprojects whose stage was made again from the build for their tests. */
    private final Set<String> restaged = new HashSet<>();

    private List<SubprojectResult> results = List.of();
    private boolean paused;

    private BuildSession(BuildRequest request, Services services, Hashes hashes) {
        this.request = request;
        this.services = services;
        this.hashes = hashes;
    }

    /** {@code run} is the same for all modules of one Maven run. */
    public static BuildSession open(
            BuildRequest request, SourceAccess sources, Caches caches, long run, JobBudget budget, Console console)
            throws IOException {
        Plan plan = request.plan();
        Layout layout = plan.layout();
        Map<String, String> environment = request.environment();
        BuildRequest.Observing observing = request.observing();
        Path cmake = Programs.find("cmake", environment)
                .orElseThrow(() -> new SuperbuildException(
                        "cmake is not on PATH.\n  Install CMake 3.24 or later, or add its folder to PATH."));
        CompilerLauncher compilerLauncher =
                CompilerLauncher.of(request.launcher(), plan.root(), environment, request.jobs());
        Anchors anchors = new Anchors(plan);
        Hashes hashes = Hashes.load(layout, observing.hostCache());
        Probes probes = new Probes(
                plan,
                new Probes.Host(environment, request.ignoredFolders(), observing.trustsUnobserved()),
                anchors,
                hashes);
        CacheWork cacheWork = new CacheWork(caches, layout, request.jobs(), console);
        cacheWork.prepare();
        Launcher launcher = new Launcher(
                new Children(layout.owner(), layout.state("running")),
                budget.open(request.jobs(), compilerLauncher.remoteJobs()),
                new Shell(plan.secrets()),
                console);
        Toolbox tools = new Toolbox(
                plan,
                environment,
                cmake,
                Programs.find("ninja", environment).isPresent(),
                launcher,
                compilerLauncher,
                new Detections(),
                new Stages(plan));
        Observer observer = new Observer(observing.enabled(), observing.hostCache(), layout, environment, launcher);
        Services services = new Services(
                tools,
                new Fetcher(sources, plan.root(), run, environment, hashes.ofProject(), launcher),
                new DeclaredInputs(tools, anchors, probes, hashes.ofProject()),
                new BuildCache(
                        caches,
                        cacheWork,
                        anchors,
                        probes,
                        hashes.ofProject(),
                        new SecretSearch(plan, environment),
                        launcher.budget().jobs(),
                        console),
                new BuildFolders(tools, observer, new Observations(probes, plan.passEnv()), anchors));
        return new BuildSession(request, services, hashes);
    }

    public BuildRequest request() {
        return request;
    }

    /** Whether {@link #stage} has nothing left to do. */
    public boolean hasStaged(Scope scope) {
        return reached.equals(Optional.of(scope));
    }

    /** The result of each subproject, in the plan's order. A failure's reason is its whole message. */
    public List<SubprojectResult> stage(Scope scope) throws IOException {
        if (!hasStaged(scope)) {
            results = run(scope);
            reached = Optional.of(scope).filter(_ -> results.stream().allMatch(SubprojectResult::succeeded));
        }
        return results;
    }

    private List<SubprojectResult> run(Scope scope) throws IOException {
        Plan plan = request.plan();
        services.cache().work().awaitPacking();
        services.probes().forgetAll();
        Prerequisites.check(services.tools());
        sdk().pruneTree();
        Durations durations = new Durations(plan.layout());
        Scheduler scheduler =
                new Scheduler(services.tools(), services.cache().caches().hasRemote(), request.keepGoing(), durations);
        Map<String, SubprojectResult> outcomes = scheduler.run(subproject -> {
            SubprojectTask task = new SubprojectTask(
                    services, subproject, scope, scope == Scope.ALL || scheduler.isNeededByAnother(subproject.name()));
            tasks.put(subproject.name(), task);
            return task;
        });
        durations.record(outcomes.values());
        checkHostUse(outcomes);
        if (scope == Scope.ALL && outcomes.values().stream().allMatch(SubprojectResult::succeeded)) {
            for (String name : outcomes.keySet()) {
                if (scheduler.isNeededByAnother(name)) {
                    services.stages().makeDistIfOutdated(name);
                }
            }
            sdk().assemble();
        }
        return List.copyOf(outcomes.values());
    }

    private SdkFolder sdk() {
        return new SdkFolder(request.plan(), services.stages(), services.tools().console());
    }

    private void checkHostUse(Map<String, SubprojectResult> outcomes) throws IOException {
        HostUse hostUse = new HostUse(request.plan(), services.stages());
        for (PlannedSubproject subproject : request.plan().subprojects()) {
            SubprojectResult result = requireNonNull(outcomes.get(subproject.name()));
            if (result.outcome() == Outcome.FAILED) {
                outcomes.put(
                        subproject.name(),
                        result.failed(new MissingPackage(request.plan(), services.stages(), hostUse)
                                .explain(subproject, result.reason())));
            } else if (result.succeeded()) {
                Problems problems =
                        hostUse.check(subproject, storyOf(subproject).lookups());
                if (!problems.isEmpty()) {
                    outcomes.put(subproject.name(), result.failed(problems.toString()));
                    services.tools()
                            .console()
                            .finished(FinishedStep.withoutLogs(
                                    "dependencies of " + subproject.name(), true, problems.toString()));
                }
            }
        }
    }

    private SubprojectBuild storyOf(PlannedSubproject subproject) {
        return requireNonNull(tasks.get(subproject.name())).story();
    }

    /** After {@link #stage}: the subproject's build folder, which is configured now if it is gone or out of date. */
    public ConfiguredFolder configured(PlannedSubproject subproject) throws IOException {
        services.cache().work().awaitPacking();
        return new ConfiguredFolder(
                services.tools(), subproject, storyOf(subproject).folder(), Optional.empty());
    }

    /** After {@link #stage}. Nothing if the user has turned observation off, since no test is remembered then. */
    public Optional<TestBed> testBed(PlannedSubproject subproject) {
        return request.observing().enabled() ? Optional.of(storyOf(subproject).bed()) : Optional.empty();
    }

    /**
     * After {@link #stage}: builds all that the tests of these subprojects need, and sees to it that what is staged comes
     * from the same build. Returns nothing if that has changed a stage, since all that depends on it is then made again.
     */
    public Optional<List<ConfiguredFolder>> buildForTests(List<PlannedSubproject> subprojects, Timeline timeline)
            throws IOException {
        services.cache().work().awaitPacking();
        OrderedWork.map(
                subprojects,
                request.jobs(),
                subproject -> timeline.time("Build for the tests of " + subproject.name(), () -> {
                    storyOf(subproject).folder().buildAll();
                    return subproject;
                }));
        List<ConfiguredFolder> folders = new ArrayList<>();
        for (PlannedSubproject subproject : subprojects) {
            SubprojectBuild story = storyOf(subproject);
            results = results.stream()
                    .map(result -> result.resumedIf(result.name().equals(subproject.name()) && story.resumed()))
                    .toList();
            // A project that links anew in every build would never agree with its stage.
            boolean install = story.testsAnotherBuild() && (restaged.add(subproject.name()) || story.wasRestored());
            if (install
                    ? timeline.time("Staging of " + subproject.name(), () -> story.adoptTestedBuild(true))
                    : story.adoptTestedBuild(false)) {
                timeline.time("Build of what depends on " + subproject.name(), () -> stageAgain(Scope.ALL));
                return Optional.empty();
            }
            folders.add(new ConfiguredFolder(services.tools(), subproject, story.folder(), story.discovered()));
        }
        services.cache().work().awaitPacking();
        return Optional.of(folders);
    }

    /** What each subproject's last {@link #stage} gave, with what has been done for tests since. */
    public List<SubprojectResult> results() {
        return results;
    }

    private List<SubprojectResult> stageAgain(Scope scope) throws IOException {
        Iterator<SubprojectResult> earlier = results.iterator();
        results = run(scope).stream()
                .map(result -> result.following(earlier.next()))
                .toList();
        SubprojectResult.throwFailures(results);
        return results;
    }

    /** After {@link #stage}: false if the subproject is known to have no test, and so needs no build folder for any. */
    public boolean mayHaveTests(PlannedSubproject subproject) {
        return storyOf(subproject).mayHaveTests();
    }

    /** Runs tests once the stages are safe in the cache, and then repairs what they did to stages and dists. */
    public <T> T whileTesting(JobBudget.Work<T> tests) throws IOException {
        services.cache().work().awaitPacking();
        T result = tests.run();
        if (reached.isPresent()) {
            repair(reached.get());
        }
        return result;
    }

    private void repair(Scope scope) throws IOException {
        Stages stages = services.stages();
        List<PlannedSubproject> staged = request.plan().subprojects().stream()
                .filter(subproject -> stages.has(subproject.name()))
                .toList();
        for (PlannedSubproject subproject : staged) {
            storyOf(subproject).afterTests();
            if (!Stage.scan(subproject, hashes.ofProject())
                    .digest()
                    .equals(stages.stage(subproject.name()).digest())) {
                services.tools()
                        .console()
                        .warn("A test changed what \"" + subproject.name() + "\" has staged, so that is made again.");
                stageAgain(scope);
                return;
            }
        }
        for (PlannedSubproject subproject : staged) {
            stages.repairDist(subproject.name());
        }
        if (scope == Scope.ALL) {
            sdk().assemble();
        }
    }

    /** Instead of {@link #stage}: what it would do with each subproject. */
    public List<Forecast> forecast() throws IOException {
        return Forecast.of(services);
    }

    /** Configures and builds a downstream check in an empty folder, against nothing but the SDK in {@code sdk}. */
    public Workbench buildDownstream(PlannedSubproject check, Path sdk) throws IOException {
        return new DownstreamBuild(services.tools(), services.fetcher(), check, sdk).build();
    }

    public void resume() {
        if (paused) {
            paused = false;
            services.tools().budget().reopen();
        }
    }

    /** Finishes the cache's work, and gives up all that another run may need. */
    public void pause(Timeline timeline) throws IOException {
        if (!paused) {
            paused = true;
            try (JobBudget.Account budget = services.tools().budget();
                    Children children = services.tools().children()) {
                services.cache().work().finish(timeline);
                hashes.save(services.tools().console());
            }
        }
    }
}
