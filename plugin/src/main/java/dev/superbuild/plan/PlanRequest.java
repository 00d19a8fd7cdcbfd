package dev.superbuild.plan;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the user asked for, beyond the manifest.
 *
 * @param tree another tool's finished tree, if that is to be packed instead of building
 *
 * @param java empty unless the project has Java sources
 */
public record PlanRequest(
        String projectName,
        Path projectFolder,
        Optional<Path> manifest,
        Layout layout,
        Optional<Path> tree,
        Choice choice,
        List<String> selections,
        Map<String, String> options,
        Optional<String> target,
        Optional<String> platform,
        Optional<String> processor,
        boolean strict,
        Map<String, String> environment,
        ProjectProperties properties,
        Optional<JavaSide> java) {

    public static final String DEFAULT_MANIFEST = "superbuild.toml";

    PlanRequest withTree(Path other, Choice otherChoice) {
        return new PlanRequest(
                projectName,
                projectFolder,
                manifest,
                layout,
                Optional.of(other),
                otherChoice,
                selections,
                options,
                target,
                platform,
                processor,
                strict,
                environment,
                properties,
                java);
    }

    /** The same request for other selections and another target. */
    public PlanRequest forJob(List<String> jobSelections, Optional<String> jobTarget) {
        return new PlanRequest(
                projectName,
                projectFolder,
                manifest,
                layout,
                tree,
                choice,
                jobSelections,
                options,
                jobTarget,
                platform,
                processor,
                strict,
                environment,
                properties,
                java);
    }

    /** The same request for one target of a release. The release's machine fills in what the user left open. */
    public PlanRequest forRelease(String releaseTarget, Optional<Machine> machine) {
        return new PlanRequest(
                projectName,
                projectFolder,
                manifest,
                layout,
                tree,
                choice,
                selections,
                options,
                Optional.of(releaseTarget),
                platform.or(() -> machine.map(Machine::platform)),
                processor.or(() -> machine.map(Machine::processor)),
                strict,
                environment,
                properties,
                java);
    }

    /** Where the manifest is, if there is one. */
    public Path manifestFile() {
        return manifest.orElse(projectFolder.resolve(DEFAULT_MANIFEST));
    }

    /** The names to build and to leave out. With no artifacts and no subprojects, everything is built. */
    public record Choice(List<String> artifacts, List<String> subprojects, List<String> disabled) {
        public static final Choice EVERYTHING = new Choice(List.of(), List.of(), List.of());

        public boolean isExplicit() {
            return !artifacts.isEmpty() || !subprojects.isEmpty();
        }
    }
}
