package dev.superbuild.build.steps;

import dev.superbuild.build.stage.Lookup;
import dev.superbuild.cmake.DeclaredDownload;
import java.util.List;

/**
 * What a successful configure decided.
 *
 * @param reachesOutput whether it lists, copies or installs a folder that holds the output folder
 */
public record Configuration(
        String generator,
        String buildTool,
        String buildType,
        String prefix,
        String objcopy,
        ConfigureReads reads,
        List<DeclaredDownload> downloads,
        List<Lookup> lookups,
        boolean reachesOutput) {}
