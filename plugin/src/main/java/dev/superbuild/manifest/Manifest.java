package dev.superbuild.manifest;

import dev.superbuild.diagnostics.Position;
import dev.superbuild.files.Glob;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A {@code superbuild.toml} and the descriptors that it finds, before any condition or replacement is applied.
 *
 * @param root the folder that its paths are relative to
 * @param options each a Boolean, a String or a Long
 */
public record Manifest(
        Path root,
        Build build,
        Map<String, Object> options,
        Map<String, Subproject> subprojects,
        Map<String, Artifact> artifacts,
        List<Descriptor> descriptors,
        Map<String, Toolchain> toolchains,
        VerifySettings verify,
        CiSettings ci,
        List<TestData> testData) {

    /** With a descriptor that claims nothing for each artifact that is named here and has none. */
    public Manifest withImpliedDescriptors() {
        Map<String, Descriptor> all = new LinkedHashMap<>();
        descriptors.forEach(descriptor -> all.put(descriptor.name(), descriptor));
        artifacts.forEach((name, artifact) ->
                all.putIfAbsent(name, claimingNothing(name, artifact.position, artifact.expectations)));
        subprojects.values().stream()
                .flatMap(subproject -> subproject.consumes().stream())
                .forEach(name ->
                        all.putIfAbsent(name.value(), claimingNothing(name.value(), name.position(), List.of())));
        return new Manifest(
                root,
                build,
                options,
                subprojects,
                artifacts,
                List.copyOf(all.values()),
                toolchains,
                verify,
                ci,
                testData);
    }

    private static Descriptor claimingNothing(String name, Position position, List<Expectation> expectations) {
        List<Descriptor.Component> components = expectations.stream()
                .map(Expectation::component)
                .distinct()
                .map(component -> new Descriptor.Component(component, Set.of(), List.of()))
                .toList();
        return new Descriptor(name, position, components, List.of(), List.of());
    }

    /** The {@code [build]} table. */
    public record Build(
            Optional<Text> type,
            Optional<Text> target,
            List<Text> targets,
            Optional<Text> toolchain,
            List<Text> cmakeArgs,
            List<Text> descriptors,
            boolean splitDebug,
            List<Glob> passEnv) {
        static final Build DEFAULTS = new Build(
                Optional.empty(),
                Optional.empty(),
                List.of(),
                Optional.empty(),
                List.of(),
                List.of(),
                false,
                List.of());
    }

    /** One {@code [artifacts.NAME]} table. */
    public record Artifact(Position position, boolean targetSpecific, List<Expectation> expectations) {}
}
