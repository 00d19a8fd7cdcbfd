package dev.superbuild.build;

import dev.superbuild.plan.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What to build, and with what.
 *
 * @param configureOnly build only the stages that other subprojects depend on, and only configure the rest
 * @param ignoredFolders folders that are never sources, such as Maven's own output folder
 */
public record BuildRequest(
        Plan plan,
        int jobs,
        boolean keepGoing,
        boolean configureOnly,
        Map<String, String> environment,
        List<Path> ignoredFolders,
        CompilerLauncher.Request launcher) {}
