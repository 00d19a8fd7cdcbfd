package dev.superbuild.goals;

import dev.superbuild.artifact.ReleaseFolder;
import dev.superbuild.build.BuildRequest;
import dev.superbuild.build.BuildSession;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.DiscreetConsole;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.diagnostics.Timeline;
import dev.superbuild.files.OutputFolder;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.plan.Planner;
import dev.superbuild.process.JobBudget;
import dev.superbuild.report.RunReport;
import dev.superbuild.sources.SourceAccess;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A goal's turn in the output folder: its plan, and the steps that goals share. */
public final class Workspace {
    private final Settings settings;
    private final Plan plan;
    private final RunMemory memory;
    private final JobBudget budget;
    private final Console console;

    /** What a goal does with its turn. */
    @FunctionalInterface
    public interface Goal<T> {
        T run(Workspace workspace) throws IOException;
    }

    private Workspace(Settings settings, Plan plan, RunMemory memory, JobBudget budget, Console console) {
        this.settings = settings;
        this.plan = plan;
        this.memory = memory;
        this.budget = budget;
        this.console = new DiscreetConsole(console, plan.secrets());
    }

    /** Plans, waits for the output folder, and runs the goal there. */
    public static <T> T use(Settings settings, RunMemory memory, JobBudget budget, Console console, Goal<T> goal)
            throws IOException {
        Plan plan = planOrReport(
                settings,
                memory,
                console,
                () -> Planner.plan(settings.request(), console).only(settings.part()));
        return new Workspace(settings, plan, memory, budget, console)
                .enter(settings.request().tree(), goal);
    }

    /** Like {@link #use}, for a goal that builds nothing and reads a folder of archives. */
    public static <T> T useWithArchives(
            Path folder, Settings settings, RunMemory memory, JobBudget budget, Console console, Goal<T> goal)
            throws IOException {
        Plan plan = planOrReport(settings, memory, console, () -> {
            ReleaseFolder.requireFolder(folder);
            return Planner.planForArchives(settings.request(), folder, console);
        });
        return new Workspace(settings, plan, memory, budget, console).enter(Optional.of(folder), goal);
    }

    /** Like {@link #use}, for a goal that needs only the places of all subprojects, with or without their sources. */
    public static <T> T useFolders(Settings settings, RunMemory memory, JobBudget budget, Console console, Goal<T> goal)
            throws IOException {
        Plan plan = planOrReport(settings, memory, console, () -> Planner.planFolders(settings.request(), console));
        return new Workspace(settings, plan, memory, budget, console)
                .enter(settings.request().tree(), goal);
    }

    private static Plan planOrReport(
            Settings settings, RunMemory memory, Console console, RunMemory.Step<Plan> planning) throws IOException {
        try {
            return planning.run();
        } catch (IOException | RuntimeException e) {
            reportFailure(e, settings.request(), memory, console);
            throw e;
        }
    }

    /** Reports the failure of a goal that had no turn, unless that is done or the output folder is somebody else's. */
    public static void reportFailure(Exception failure, PlanRequest request, RunMemory memory, Console console) {
        Layout layout = request.layout();
        if (memory.journal.tellsOf(failure)
                || request.projectFolder().startsWith(layout.directory())
                || !isOurs(
                        layout, request.manifestFile(), request.tree().stream().toList())) {
            return;
        }
        try {
            OutputFolder.use(layout.directory(), memory.id, console, uninterrupted -> {
                memory.beginTurn(uninterrupted, request, Optional.empty());
                memory.journal.failGoal(failure, console);
                return failure;
            });
        } catch (IOException e) {
            RunJournal.cannotWrite(e, console);
        }
    }

    private <T> T enter(Optional<Path> tree, Goal<T> goal) throws IOException {
        Path directory = plan.layout().directory();
        if (!isOurs(
                plan.layout(),
                plan.root(),
                Stream.concat(tree.stream(), Stream.of(settings.sources().cache()))
                        .toList())) {
            throw new SuperbuildException("superbuild.directory: " + directory
                    + (directory.toString().contains(";")
                            ? " has a semicolon, which CMake cannot use."
                            : " holds files that are not the plugin's.")
                    + "\n  Name a new or empty folder.");
        }
        return OutputFolder.use(directory, memory.id, console, uninterrupted -> {
            memory.beginTurn(uninterrupted, settings.request(), Optional.of(plan));
            T result;
            try {
                result = runDiscreetly(goal);
            } catch (IOException | RuntimeException e) {
                memory.journal.failGoal(e, console);
                throw e;
            }
            memory.journal.endGoal();
            return result;
        });
    }

    private <T> T runDiscreetly(Goal<T> goal) throws IOException {
        try (Closeable turn = memory::endTurn) {
            return goal.run(this);
        } catch (SuperbuildException failure) {
            throw plan.secrets().hide(failure);
        } catch (IOException failure) {
            throw plan.secrets().hide(SuperbuildException.of(failure));
        }
    }

    /**
     * Goals overwrite and prune what is in the output folder, so it must be one that they have used before, or empty.
     *
     * @param named folders that the user has named for this run, and may keep there
     */
    private static boolean isOurs(Layout layout, Path source, List<Path> named) {
        Path directory = layout.directory();
        // The mark is looked for last, since another run may be making it.
        boolean inUse = Stream.of(Objects.requireNonNullElse(directory.toFile().list(), new String[0]))
                        // The top of a new volume has this folder.
                        .filter(name -> !name.equals("lost+found"))
                        .anyMatch(
                                name -> named.stream().noneMatch(folder -> folder.startsWith(directory.resolve(name))))
                && !OutputFolder.isMarked(directory);
        return !inUse && !source.startsWith(directory) && !directory.toString().contains(";");
    }

    public Plan plan() {
        return plan;
    }

    public Settings settings() {
        return settings;
    }

    public Console console() {
        return console;
    }

    /** The session of this Maven run, which an earlier goal with the same settings may have begun. */
    BuildSession session() throws IOException {
        BuildRequest request = buildRequest();
        if (memory.session.filter(session -> session.request().equals(request)).isEmpty()) {
            memory.endTurn();
            memory.session = Optional.of(newSession(settings.sources()));
        }
        memory.session.orElseThrow().resume();
        return memory.session.orElseThrow();
    }

    BuildSession newSession(SourceAccess sources) throws IOException {
        if (!plan.testData().isEmpty()) {
            TestDataGoal.expandUsed(this);
        }
        return BuildSession.open(buildRequest(), sources, settings.caches(), memory.id, budget, console);
    }

    private BuildRequest buildRequest() {
        return new BuildRequest(
                plan,
                settings.jobs(),
                settings.keepGoing(),
                settings.request().environment(),
                settings.ignoredFolders(),
                settings.launcher(),
                settings.observing());
    }

    Timeline timeline() {
        return memory.journal.timeline();
    }

    RunMemory memory() {
        return memory;
    }

    void report(UnaryOperator<RunReport> update) throws IOException {
        memory.journal.update(update);
    }
}
