package dev.superbuild.build.incremental;

import static java.util.Objects.requireNonNull;

import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.build.stage.Places;
import dev.superbuild.build.steps.BuildSystem;
import dev.superbuild.build.steps.CMakeBuild;
import dev.superbuild.build.steps.Configuration;
import dev.superbuild.build.steps.Toolbox;
import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts that work on one build folder, for as long as that folder is not started afresh. */
final class Workshop {
    final Toolbox tools;
    final PlannedSubproject subproject;
    final FolderState state;
    final Places places;
    final Watch watch;
    final BuildSystem system;
    final Ledger ledger;
    final Products products;
    final Environments environments;

    /** The time that configure and build commands have taken since the folder was opened or stored. */
    Duration work = Duration.ZERO;

    private @Nullable BuildGraph graph;

    Workshop(Toolbox tools, PlannedSubproject subproject, FolderState state, Places places, Watch watch) {
        this.tools = tools;
        this.subproject = subproject;
        this.state = state;
        this.places = places;
        this.watch = watch;
        system = new CMakeBuild(tools, subproject, places);
        ledger = new Ledger(state, watch);
        products =
                new Products(state, OwnedFolder.exclusive(subproject.folders().build()), watch.territory());
        environments = new Environments(tools, subproject, places, watch, state);
    }

    Path path() {
        return subproject.folders().build();
    }

    Configuration configuration() {
        return requireNonNull(state.configuration);
    }

    /** Nothing while the last configure has failed or not ended. */
    Optional<BuildFiles> files() {
        CommandRecord configure = state.commands.get(Watch.CONFIGURE);
        return configure == null || configure.has(Trait.FAILED) ? Optional.empty() : system.files(configuration());
    }

    BuildGraph graph() throws IOException {
        if (graph == null) {
            try {
                graph = BuildGraph.of(files());
            } catch (NoSuchFileException removedByHand) {
                graph = BuildGraph.EMPTY;
            }
        }
        return graph;
    }

    void forgetGraph() {
        graph = null;
    }

    void markStale(Set<String> keys) {
        keys.stream()
                .flatMap(key -> Stream.ofNullable(state.commands.get(key)))
                .forEach(command -> command.stale = true);
    }

    void addWorkSince(Instant start) {
        work = work.plus(Duration.between(start, Instant.now()));
    }

    void save() throws IOException {
        state.write(path());
    }

    /** Adds what observation may have to do with a step's failure. */
    SuperbuildException explain(SuperbuildException failure, String step) throws IOException {
        if (!watch.isOn() || tools.children().isStopped()) {
            return failure;
        }
        if (!Files.isExecutable(watch.observer().orElseThrow())
                || state.commands.values().stream().anyMatch(command -> command.has(Trait.CUT_SHORT))) {
            throw new ObserverFailure(failure);
        }
        if (!failure.getMessage().startsWith(step + " of ")) {
            return failure;
        }
        boolean usesSudo = state.commands.values().stream()
                .anyMatch(command -> command.has(Trait.FAILED) && command.has(Trait.PRIVILEGED));
        return new SuperbuildException(
                failure.getMessage()
                        + (usesSudo
                                ? "\n  An observed command cannot gain privileges. To allow that, set superbuild.observe=false."
                                : "\n  Most environment variables reach a build only if its own files name them. If it lacks one, add it to env or to [build] pass_env."),
                failure);
    }
}
