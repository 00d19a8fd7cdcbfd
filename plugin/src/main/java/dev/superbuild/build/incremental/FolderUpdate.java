package dev.superbuild.build.incremental;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.incremental.Invalidator.Repair;
import dev.superbuild.build.inputs.Bookkeeping;
import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Input.Kind;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Sources;
import dev.superbuild.build.inputs.Territory;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.build.steps.GitBoundary;
import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.cmake.Edge;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.Digest;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes a build folder from what its record says to a configured folder in which nothing stale is left. */
final class FolderUpdate {
    private static final Input OBSERVED = new Input(Kind.TOOLING, "whether it is observed");
    private static final Input PROGRAMS = new Input(Kind.TOOLING, "the dependencies on PATH");
    static final Input PACKAGES = new Input(Kind.SETTING, "the dependencies that commands can search");
    private static final Input LAUNCHER = new Input(Kind.SETTING, "superbuild.launcher");

    private final Workshop shop;
    private final FolderState state;
    private final Territory territory;
    private final Set<Input> changed = new HashSet<>();

    /** The files in the copy of the source that configure is about to change again. Their readers are compared after it. */
    private Set<String> undoneInCopy = Set.of();

    FolderUpdate(Workshop shop) {
        this.shop = shop;
        state = shop.state;
        territory = shop.watch.territory();
    }

    /** Finds out what has changed since the folder was last used. */
    void compare(Inputs declared, Sources sources) throws IOException {
        Inputs settings = settings(declared);
        List<Inputs.Change> changes = state.configuration == null ? List.of() : settings.changesSince(state.settings);
        state.settings = settings;
        state.spoiled |= changes.stream().anyMatch(change -> change.input().kind() == Kind.TOOLING);
        if (state.spoiled) {
            return;
        }
        recover();
        if (state.copiedSource) {
            syncCopy(sources);
        }
        changed.addAll(
                shop.ledger.refresh(input -> !territory.isInBuild(input.key()) && !undoneInCopy.contains(input.key())));
        for (Inputs.Change change : changes) {
            if (change.input().equals(PACKAGES) || (!shop.watch.isOn() && !isCompiled(change))) {
                // Nothing tells which commands this reaches.
                BuildGraph graph = shop.graph();
                state.commands.forEach((key, command) -> command.stale |= graph.edge(key)
                        .filter(edge -> edge.kind() != Edge.Kind.CUSTOM)
                        .isEmpty());
            } else if (change.input().kind() == Kind.SETTING) {
                shop.markStale(Set.of(Watch.CONFIGURE));
            }
        }
    }

    /** Without observation, any declared input may be one of configure's. */
    private Inputs settings(Inputs declared) {
        Inputs settings = declared.filter(input -> input.kind() == Kind.TOOLING
                || input.kind() == Kind.SETTING
                || (!shop.watch.isOn() && input.kind() != Kind.STEP));
        Function<List<String>, Digest> present = folders -> Digest.of(shop.places.prefixes().values().stream()
                .flatMap(prefix -> folders.stream().map(prefix::resolve))
                .filter(Files::isDirectory)
                .map(shop.path()::relativize)
                .toList()
                .toString());
        settings.put(OBSERVED, Digest.of(Boolean.toString(shop.watch.isOn())));
        settings.put(PROGRAMS, present.apply(List.of("bin")));
        settings.put(PACKAGES, present.apply(List.of("", "lib/pkgconfig", "lib64/pkgconfig", "share/pkgconfig")));
        settings.put(LAUNCHER, Digest.of(shop.tools.compilerLauncher().command().toString()));
        return settings;
    }

    private boolean isCompiled(Inputs.Change change) throws IOException {
        if (change.input().kind() != Kind.SOURCE || change.added() || change.removed()) {
            return false;
        }
        String path = PathNames.text(
                PathNames.resolve(shop.places.source(), change.input().key()));
        return shop.graph().edges().stream()
                .anyMatch(edge ->
                        edge.kind() == Edge.Kind.COMPILE && edge.inputs().contains(path));
    }

    /** Takes in the logs of a killed build, and undoes all else that has happened in the folder. */
    private void recover() throws IOException {
        boolean keepsItsWork =
                state.building && shop.files().filter(BuildFiles::survivesKills).isPresent();
        Set<String> recorded = Set.of();
        if (state.building && shop.watch.isOn()) {
            Ledger.Entry entry = shop.ledger.begin(shop.graph());
            shop.watch.collect(entry::add);
            entry.close();
            recorded = entry.ran();
            shop.markStale(keepsItsWork ? Set.of() : recorded);
        } else if (keepsItsWork) {
            state.snapshot = Snapshot.of(shop.path());
        }
        shop.products.sweep(recorded);
        state.building = false;
    }

    /** What a command wrote into the copy is undone with it. */
    private void syncCopy(Sources sources) throws IOException {
        Path copy = shop.places.source();
        Set<String> touched = sources.copyTo(shop.subproject.folders().owner(), copy).stream()
                .map(path -> PathNames.text(copy) + "/" + path)
                .collect(toSet());
        state.commands.values().forEach(command -> command.stale |= !Collections.disjoint(command.files, touched));
        CommandRecord configure = state.commands.get(Watch.CONFIGURE);
        if (configure != null && configure.stale) {
            undoneInCopy = configure.files.stream()
                    .filter(path -> PathNames.isWithin(path, PathNames.text(copy)))
                    .collect(toSet());
        }
        GitBoundary.lendRepository(shop.tools.plan(), shop.subproject);
    }

    /** Removes what is stale, and configures if need be. False if only an empty folder will do. */
    boolean settle() throws IOException {
        while (true) {
            boolean anyStale =
                    state.commands.values().stream().anyMatch(command -> command.stale || command.awaited.length > 0);
            Repair repair =
                    Invalidator.decide(state, anyStale && !state.spoiled ? shop.graph() : BuildGraph.EMPTY, territory);
            switch (repair) {
                case Repair.Reconfigure(Set<String> commands) -> configure(commands);
                case Repair.Rerun(Set<String> commands) -> {
                    if (anyStale) {
                        discard(commands);
                    }
                    return true;
                }
                case Repair.Wipe _ -> {
                    return false;
                }
            }
        }
    }

    private void discard(Set<String> stale) throws IOException {
        state.built &= stale.equals(Set.of(Watch.INSTALL));
        state.staged = Inputs.ABSENT;
        shop.products.rememberTimes(stale, shop.graph());
        rerun(state.commands.entrySet().stream()
                .filter(command -> stale.contains(command.getKey()) || command.getValue().awaited.length > 0)
                .map(Map.Entry::getKey));
        shop.products.discard(stale);
        state.snapshot = Snapshot.of(shop.path());
        shop.save();
    }

    private void rerun(Stream<String> keys) throws IOException {
        BuildGraph graph = shop.graph();
        List<Edge> edges = keys.flatMap(key -> graph.edge(key).stream()).toList();
        Optional<BuildFiles> files = shop.files();
        if (files.isPresent() && !edges.isEmpty()) {
            files.get().rerun(edges);
        }
    }

    private void configure(Set<String> stale) throws IOException {
        Optional<ConfigureStep.Downloads> downloads = downloads();
        if (downloads.isEmpty()) {
            state.spoiled = true;
            return;
        }
        boolean hadCommands = state.commands.keySet().stream().anyMatch(key -> !key.equals(Watch.CONFIGURE));
        Set<String> folders = state.commands.getOrDefault(Watch.CONFIGURE, new CommandRecord()).folders;
        discard(stale);
        int named = state.namedVariables.size();
        shop.forgetGraph();
        Instant start = Instant.now();
        Optional<SuperbuildException> failure = new ConfigureStep(
                        state, shop.system, shop.watch, shop.ledger, shop.products)
                .run(shop.environments.forBuild(BuildGraph.EMPTY), downloads.get(), folders);
        shop.addWorkSince(start);
        changed.clear();
        // Such a project would find its own build among its sources, so it gets a copy without it.
        if (failure.isEmpty() && shop.configuration().reachesOutput() && !state.copiedSource) {
            state.needsCopy = true;
            state.spoiled = true;
        }
        if (failure.isEmpty() && hadCommands && !state.spoiled) {
            compareCommands();
            // New makefiles know nothing of what the old ones were told.
            rerun(stale.stream().filter(key -> !territory.isInBuild(key)));
        }
        shop.save();
        if (failure.isPresent() && state.namedVariables.size() == named) {
            throw shop.explain(failure.get(), "configure");
        }
    }

    /** Marks the commands that are gone or have another command line, and those that read a file which has changed here. */
    void compareCommands() throws IOException {
        BuildGraph graph = shop.graph();
        state.commands.forEach((key, command) -> command.stale |= !key.equals(Watch.CONFIGURE)
                && graph.edge(key).map(BuildGraph::lineOf).orElse(0L) != command.line);
        Set<String> toCome = new HashSet<>(state.removed.keySet());
        shop.ledger.refresh(input -> undoneInCopy.contains(input.key())
                || (territory.isInBuild(input.key()) && !toCome.contains(input.key()) && !graph.isOutput(input.key())));
    }

    /** Nothing if there are downloads of which it is not known what they were made from. */
    private Optional<ConfigureStep.Downloads> downloads() {
        CommandRecord last = state.commands.get(Watch.CONFIGURE);
        if ((last != null && last.has(Trait.EDITS_DOWNLOAD))
                || state.snapshot.stamps().keySet().stream().noneMatch(Bookkeeping::isDownload)) {
            return Optional.of(ConfigureStep.Downloads.NONE);
        }
        if (last == null) {
            return Optional.empty();
        }
        Inputs inputs = new Inputs();
        IntStream.of(last.inputs).forEach(number -> inputs.put(state.table.input(number), state.table.value(number)));
        Set<Input> awaited = changed.stream()
                .filter(input ->
                        inputs.keys().contains(input) && (input.kind() == Kind.FILE || input.kind() == Kind.COMMIT))
                .filter(input -> !territory.isInDependency(input.key()))
                .collect(toSet());
        return Optional.of(new ConfigureStep.Downloads(
                inputs,
                awaited,
                last.traits.stream()
                        .filter(trait -> trait == Trait.DOWNLOADS || trait == Trait.NETWORK)
                        .collect(toSet())));
    }
}
