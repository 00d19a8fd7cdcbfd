package dev.superbuild.build;

import dev.superbuild.build.cache.BuildCache;
import dev.superbuild.build.incremental.BuildFolders;
import dev.superbuild.build.inputs.Probes;
import dev.superbuild.build.stage.Stages;
import dev.superbuild.build.steps.Toolbox;
import dev.superbuild.sources.Fetcher;

/** What the story of a subproject is told with, the same for all subprojects of a session. */
record Services(Toolbox tools, Fetcher fetcher, DeclaredInputs inputs, BuildCache cache, BuildFolders folders) {
    Probes probes() {
        return inputs.probes();
    }

    Stages stages() {
        return tools.stages();
    }
}
