package dev.superbuild.build;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.incremental.BuildFolder;
import dev.superbuild.build.steps.Configuration;
import dev.superbuild.cmake.DiscoverySettings;
import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.InstallRule;
import dev.superbuild.cmake.InstallRules;
import dev.superbuild.cmake.NinjaFiles;
import dev.superbuild.cmake.NinjaStatement;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the least that must be built for a subproject's stage to be whole, which leaves out most of its tests. */
final class StagingOutputs {
    private StagingOutputs() {}

    /** Nothing if that is everything, or cannot be told. */
    static Optional<List<String>> of(PlannedSubproject subproject, BuildFolder folder) throws IOException {
        Configuration configuration = folder.configuration();
        Optional<NinjaFiles> ninja = folder.ninja();
        if (ninja.isEmpty() || !subproject.install() || configuration.reads().installsByCode()) {
            return Optional.empty();
        }
        Set<String> installed = InstallRules.read(folder.path(), configuration.prefix()).stream()
                .map(InstallRule::source)
                .collect(toSet());
        Set<NinjaStatement> all = ninja.get().graph().targets(subproject.targets());
        List<String> needed = all.stream()
                .filter(statement -> statement.is(Edge.Kind.CUSTOM)
                        || copiesItself(statement)
                        || statement.outputs().stream()
                                .flatMap(PathNames::andParents)
                                .anyMatch(installed::contains))
                .map(NinjaStatement::output)
                .sorted()
                .toList();
        return needed.size() == all.size() ? Optional.empty() : Optional.of(needed);
    }

    private static boolean copiesItself(NinjaStatement statement) {
        String step = statement.variable("POST_BUILD");
        return step.length() > 1 && !DiscoverySettings.isDiscovery(step);
    }
}
