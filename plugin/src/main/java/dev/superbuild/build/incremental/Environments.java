package dev.superbuild.build.incremental;

import dev.superbuild.build.inputs.Watch;
import dev.superbuild.build.stage.Places;
import dev.superbuild.build.steps.BuildEnvironment;
import dev.superbuild.build.steps.GitBoundary;
import dev.superbuild.build.steps.Toolbox;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The environments in which one build folder's commands and tests run. */
final class Environments {
    private final Toolbox tools;
    private final PlannedSubproject subproject;
    private final Places places;
    private final Watch watch;
    private final FolderState state;
    private @Nullable Steps last;

    Environments(Toolbox tools, PlannedSubproject subproject, Places places, Watch watch, FolderState state) {
        this.tools = tools;
        this.subproject = subproject;
        this.places = places;
        this.watch = watch;
        this.state = state;
    }

    /** Without observation nobody knows which variables matter, so all of them pass. */
    Steps forBuild(BuildGraph graph) throws IOException {
        return steps(
                graph,
                name -> !watch.isOn()
                        || !watch.observations().needsNaming(name)
                        || state.namedVariables.contains(name));
    }

    /** ctest sees every variable. The observer withholds from each test those that it does not name. */
    Steps forTests(BuildGraph graph) throws IOException {
        return steps(graph, name -> true);
    }

    private Steps steps(BuildGraph graph, Predicate<String> passes) throws IOException {
        Steps.Site site = BuildEnvironment.of(
                        tools, subproject, places.prefixes().values(), places.foreignPrefixes(), passes)
                .stoppingGitAt(GitBoundary.externalProjects(
                        subproject.folders().build(), state.snapshot.stamps().keySet()))
                .hidingOtherCopies(() -> ownFiles(graph))
                .site(places.source());
        last = last == null ? new Steps(tools.launcher(), site) : last.at(site);
        return last;
    }

    private List<Path> ownFiles(BuildGraph graph) {
        Stream<Path> ofDependencies = subproject.dependencies().stream()
                .flatMap(name -> tools.stages().dist(name).stream())
                .map(item -> item.entry().file());
        Stream<String> made = Stream.concat(
                graph.edges().stream().flatMap(edge -> edge.outputs().stream()),
                state.snapshot.stamps().keySet().stream().map(watch.territory()::absolute));
        return Stream.concat(ofDependencies, made.map(PathNames::path)).toList();
    }
}
