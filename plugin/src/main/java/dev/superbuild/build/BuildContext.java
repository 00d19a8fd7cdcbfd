package dev.superbuild.build;

import dev.superbuild.cache.Caches;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.files.FileHashes;
import dev.superbuild.manifest.Graph;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Children;
import dev.superbuild.process.JobBudget;
import dev.superbuild.process.Launcher;
import dev.superbuild.sources.Fetcher;
import java.nio.file.Path;

/** What all subprojects of one run share. */
record BuildContext(
        BuildRequest request,
        Path cmake,
        boolean hasNinja,
        long hookCode,
        Graph dependencies,
        FileHashes hashes,
        Probes probes,
        Detections detections,
        Stages stages,
        Fetcher fetcher,
        Anchors anchors,
        Caches caches,
        CacheWork cacheWork,
        CompilerLauncher compilerLauncher,
        Launcher launcher) {

    Plan plan() {
        return request.plan();
    }

    Console console() {
        return launcher.console();
    }

    Children children() {
        return launcher.children();
    }

    JobBudget.Account budget() {
        return launcher.budget();
    }

    int jobsOf(PlannedSubproject subproject) {
        return Math.min(budget().jobs(), subproject.jobs().orElse(Integer.MAX_VALUE));
    }
}
