package dev.superbuild.build;

import dev.superbuild.build.steps.CompilerLauncher;
import dev.superbuild.plan.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What to build, and with what.
 *
 * @param ignoredFolders folders that are never sources, such as Maven's own output folder
 */
public record BuildRequest(
        Plan plan,
        int jobs,
        boolean keepGoing,
        Map<String, String> environment,
        List<Path> ignoredFolders,
        CompilerLauncher.Request launcher,
        Observing observing) {
    /**
     * Whether commands are observed, and what becomes of stages that are not.
     *
     * @param enabled whether commands are observed where that is possible
     * @param trustsUnobserved whether stages that were built without observation are kept, stored and restored
     * @param hostCache a folder for what all of the user's builds on this machine share, such as the observer
     */
    public record Observing(boolean enabled, boolean trustsUnobserved, Path hostCache) {}
}
