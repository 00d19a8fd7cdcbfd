package dev.superbuild.goals;

import dev.superbuild.artifact.ReleaseFolder;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OutputFolder;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.Planner;
import dev.superbuild.process.JobBudget;
import dev.superbuild.report.RunReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;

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
        this.console = console;
    }

    /** Plans, waits for the output folder, and runs the goal there. */
    public static <T> T use(Settings settings, RunMemory memory, JobBudget budget, Console console, Goal<T> goal)
            throws IOException {
        Plan plan = Planner.plan(settings.request(), console).only(settings.part());
        checkIsOurs(plan, settings.request().tree());
        return enter(new Workspace(settings, plan, memory, budget, console), goal);
    }

    /** Like {@link #use}, for a goal that builds nothing and reads a folder of archives. */
    public static <T> T useWithArchives(
            Path folder, Settings settings, RunMemory memory, JobBudget budget, Console console, Goal<T> goal)
            throws IOException {
        ReleaseFolder.requireFolder(folder);
        Plan plan = Planner.planForArchives(settings.request(), folder, console);
        checkIsOurs(plan, Optional.of(folder));
        return enter(new Workspace(settings, plan, memory, budget, console), goal);
    }

    /** Like {@link #use}, for a goal that needs only the places of all subprojects, with or without their sources. */
    public static <T> T useFolders(Settings settings, RunMemory memory, JobBudget budget, Console console, Goal<T> goal)
            throws IOException {
        Plan plan = Planner.planFolders(settings.request(), console);
        checkIsOurs(plan, settings.request().tree());
        return enter(new Workspace(settings, plan, memory, budget, console), goal);
    }

    private static <T> T enter(Workspace workspace, Goal<T> goal) throws IOException {
        return OutputFolder.use(
                workspace.plan.layout().directory(), workspace.memory.id, workspace.console, uninterrupted -> {
                    if (!uninterrupted) {
                        workspace.memory.forget();
                    }
                    return goal.run(workspace);
                });
    }

    /** Goals prune the folders below the output folder, so these must not be somebody else's. */
    private static void checkIsOurs(Plan plan, Optional<Path> tree) {
        Path directory = plan.layout().directory();
        boolean inUse = !OutputFolder.isMarked(directory)
                && plan.layout().all().stream()
                        .filter(folder ->
                                tree.filter(given -> given.startsWith(folder)).isEmpty())
                        .anyMatch(Files::exists);
        if (inUse || plan.root().startsWith(directory) || directory.toString().contains(";")) {
            throw new SuperbuildException("superbuild.directory: " + directory
                    + (directory.toString().contains(";")
                            ? " has a semicolon, which CMake cannot use."
                            : " holds files that are not the plugin's.")
                    + "\n  Name a new or empty folder.");
        }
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

    RunMemory memory() {
        return memory;
    }

    JobBudget budget() {
        return budget;
    }

    void report(UnaryOperator<RunReport> update) throws IOException {
        memory.report = update.apply(memory.report);
        memory.report.write(plan.layout());
    }
}
