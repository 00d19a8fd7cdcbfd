package dev.superbuild.goals;

import dev.superbuild.build.BuildRequest;
import dev.superbuild.build.steps.CompilerLauncher;
import dev.superbuild.cache.Caches;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.JobBudget;
import dev.superbuild.sources.SourceAccess;
import java.nio.file.Path;
import java.util.List;

/**
 * All that a goal is told.
 *
 * @param ignoredFolders folders that are never sources, such as Maven's own output folder
 * @param part the subprojects that this job of a split build is for; empty for a whole build
 */
public record Settings(
        PlanRequest request,
        int jobs,
        boolean keepGoing,
        List<Path> ignoredFolders,
        SourceAccess sources,
        Caches caches,
        CompilerLauncher.Request launcher,
        BuildRequest.Observing observing,
        List<String> part) {
    public Settings {
        checkJobs(jobs);
    }

    Settings withRequest(PlanRequest other) {
        return new Settings(other, jobs, keepGoing, ignoredFolders, sources, caches, launcher, observing, part);
    }

    /** Whether this run is to test the subproject. In a split build, its dependencies are other jobs' business. */
    boolean tests(PlannedSubproject subproject) {
        return part.isEmpty() || part.contains(subproject.name());
    }

    public static int checkJobs(int jobs) {
        if (jobs < 1 || jobs > JobBudget.MAX_JOBS) {
            throw new SuperbuildException(
                    "superbuild.jobs is " + jobs + ".\n  Give a number from 1 to " + JobBudget.MAX_JOBS + ".");
        }
        return jobs;
    }
}
