package dev.superbuild.plan;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.diagnostics.Position;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.diagnostics.Spelling;
import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.manifest.CiSettings;
import dev.superbuild.manifest.Descriptor;
import dev.superbuild.manifest.Graph;
import dev.superbuild.manifest.VerifySettings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What one run builds and packs.
 *
 * @param tree where the descriptors' folders lie
 * @param targets the target families of a CI matrix
 * @param passEnv the variables that reach every command without being inputs
 * @param subprojects each after its dependencies
 * @param checks the downstream checks whose conditions hold
 * @param directories the place in the tree of every declared subproject
 * @param leftOut why each other subproject is not in the build
 * @param artifactsLeftOut why each other artifact is not packed
 * @param descriptors those of all artifacts, packed or not
 * @param providers for each lower-case package name, the subproject that says it provides it
 * @param tiers those that the named selections ask for; empty for all tests
 * @param secrets the values that it took in from outside the manifest and that are never shown
 */
public record Plan(
        Path root,
        Layout layout,
        Path tree,
        Machine machine,
        String target,
        List<String> targets,
        Map<String, Object> options,
        String buildType,
        boolean splitDebug,
        List<Glob> passEnv,
        List<PlannedSubproject> subprojects,
        List<PlannedSubproject> checks,
        Map<String, String> directories,
        Map<String, String> leftOut,
        List<PlannedArtifact> artifacts,
        Map<String, String> artifactsLeftOut,
        List<Descriptor> descriptors,
        Map<String, String> providers,
        VerifySettings verify,
        CiSettings ci,
        List<PlannedTestData> testData,
        List<String> tiers,
        Secrets secrets) {

    /** The graph of one kind of dependency. */
    public Graph graph(Function<PlannedSubproject, List<String>> edges) {
        Map<String, List<String>> graph = new LinkedHashMap<>();
        subprojects.forEach(subproject -> graph.put(subproject.name(), edges.apply(subproject)));
        return new Graph(graph);
    }

    /** The subprojects for which a descriptor names an output, or a folder in one. */
    public Set<String> described() {
        Set<String> reached = descriptors.stream()
                .flatMap(descriptor -> descriptor.folders().stream())
                .flatMap(folder -> PathNames.andParents(PathNames.text(tree) + "/" + folder))
                .collect(toSet());
        return subprojects.stream()
                .filter(subproject ->
                        subproject.outputs().stream().map(PathNames::text).anyMatch(reached::contains))
                .map(PlannedSubproject::name)
                .collect(toSet());
    }

    /** The same plan with just these subprojects and what they depend on, or with all if none is named. */
    public Plan only(List<String> part) {
        if (part.isEmpty()) {
            return this;
        }
        List<String> names = subprojects.stream().map(PlannedSubproject::name).toList();
        Problems problems = new Problems();
        part.stream()
                .filter(name -> !names.contains(name))
                .forEach(name -> problems.add(
                        Position.of("superbuild.part"),
                        "\"" + name + "\" is not a subproject of this build.",
                        Spelling.suggest(name, names)));
        problems.throwIfAny();
        Set<String> kept = graph(PlannedSubproject::dependencies).reachable(part);
        Map<String, String> others = new LinkedHashMap<>(leftOut);
        names.stream()
                .filter(name -> !kept.contains(name))
                .forEach(name -> others.put(name, "superbuild.part does not need it"));
        return new Plan(
                root,
                layout,
                tree,
                machine,
                target,
                targets,
                options,
                buildType,
                splitDebug,
                passEnv,
                subprojects.stream().filter(each -> kept.contains(each.name())).toList(),
                List.of(),
                directories,
                others,
                List.of(),
                artifactsLeftOut,
                descriptors,
                providers,
                verify,
                ci,
                testData,
                tiers,
                secrets);
    }
}
