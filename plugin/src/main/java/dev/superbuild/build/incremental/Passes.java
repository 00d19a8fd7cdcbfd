package dev.superbuild.build.incremental;

import dev.superbuild.build.inputs.Footprint;
import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.steps.Targets;
import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.NinjaFiles;
import dev.superbuild.cmake.NinjaGraph;
import dev.superbuild.cmake.NinjaStatement;
import dev.superbuild.diagnostics.SuperbuildException;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs the build tool until no command is left whose inputs have changed since it ran. */
final class Passes {
    /** Each further pass follows a dependency that the project does not declare. */
    private static final int MOST = 64;

    private final Workshop shop;
    private final FolderState state;
    private final String step;

    /** The commands that an earlier pass has left outdated. */
    private final Set<String> missedBefore = new HashSet<>();

    Passes(Workshop shop, String step) {
        this.shop = shop;
        this.state = shop.state;
        this.step = step;
    }

    /** False if the folder must be started afresh. */
    boolean run(Targets targets) throws IOException {
        for (int pass = 0; pass < MOST; pass++) {
            List<String> generators = generatorsToRunFirst(targets);
            Set<String> missed = generators.isEmpty() ? Set.of() : runOnce(new Targets.Outputs(generators), true);
            missed = missed.isEmpty() ? runOnce(targets, false) : missed;
            if (missed.isEmpty()) {
                return true;
            }
            // A command that writes something new each time outdates all its readers in every pass, so they run
            // together.
            if (!Collections.disjoint(missed, missedBefore)) {
                shop.markStale(missedBefore);
            }
            missedBefore.addAll(missed);
            if (!new FolderUpdate(shop).settle()) {
                return false;
            }
        }
        throw new SuperbuildException("The build of \"" + shop.subproject.name()
                + "\" does not settle: its commands keep changing what others of them read."
                + "\n  Give them the DEPENDS that they lack, or set superbuild.observe=false.");
    }

    /** A generator's products were removed, and everything that includes one would follow even if it comes back the same. */
    private List<String> generatorsToRunFirst(Targets targets) throws IOException {
        if (state.removed.isEmpty() || !(shop.files().orElse(null) instanceof NinjaFiles ninja)) {
            return List.of();
        }
        NinjaGraph graph = ninja.graph();
        Collection<String> goals = switch (targets) {
            case Targets.Outputs outputs -> outputs.paths();
            case Targets.Named named ->
                graph.targets(named.names()).stream()
                        .map(NinjaStatement::output)
                        .toList();
        };
        List<String> objects = graph.neededFor(goals).stream()
                .filter(statement -> statement.is(Edge.Kind.COMPILE))
                .map(NinjaStatement::output)
                .toList();
        return graph.neededFor(objects).stream()
                .filter(statement -> statement.is(Edge.Kind.CUSTOM) && state.removed.containsKey(statement.output()))
                .map(NinjaStatement::output)
                .toList();
    }

    /** Returns the commands that this has left outdated. A failure counts only if there is none, since one may be its cause. */
    private Set<String> runOnce(Targets targets, boolean restoreTimes) throws IOException {
        Instant start = Instant.now();
        shop.watch.clear();
        state.building = true;
        shop.save();
        Optional<SuperbuildException> failure = Optional.empty();
        try {
            shop.system.compile(
                    shop.configuration(),
                    shop.environments.forBuild(shop.graph()).through(shop.watch.eachCommand()),
                    step,
                    targets);
        } catch (SuperbuildException e) {
            if (shop.tools.children().isStopped()) {
                throw e;
            }
            failure = Optional.of(e);
        }
        if (restoreTimes) {
            shop.products.restoreTimes();
        } else {
            state.removed.clear();
        }
        Set<String> missed = record(start);
        state.built |=
                missed.isEmpty() && failure.isEmpty() && targets.equals(new Targets.Named(shop.subproject.targets()));
        shop.save();
        if (failure.isPresent()
                && (missed.isEmpty()
                        || state.commands.values().stream().anyMatch(command -> command.has(Trait.CUT_SHORT)))) {
            throw shop.explain(failure.get(), step);
        }
        return missed;
    }

    private Set<String> record(Instant start) throws IOException {
        shop.forgetGraph();
        BuildGraph graph = shop.graph();
        Snapshot now = Snapshot.of(shop.path());
        Ledger.Entry entry = shop.ledger.begin(graph);
        shop.watch.collect(entry::add);
        for (Edge edge : withoutLog(graph, now)) {
            Footprint footprint = Footprint.declared(edge.outputs().getFirst(), new Inputs());
            entry.add(shop.watch.isOn() ? footprint.blindTo("the observer left no log of a command") : footprint);
        }
        Set<String> missed = entry.close();
        state.snapshot = now;
        state.building = false;
        if (!entry.ran().isEmpty()) {
            shop.addWorkSince(start);
        }
        return missed;
    }

    /** The commands that have written an output, and of which no log tells. */
    private List<Edge> withoutLog(BuildGraph graph, Snapshot now) {
        Set<String> written = now.differencesFrom(state.snapshot).stream()
                .filter(now::has)
                .map(shop.watch.territory()::absolute)
                .collect(Collectors.toCollection(HashSet::new));
        if (shop.watch.isOn()) {
            state.commands.values().forEach(command -> {
                command.files.forEach(written::remove);
                command.folders.forEach(written::remove);
            });
        }
        return graph.edges().stream()
                .filter(edge -> written.contains(edge.outputs().getFirst()))
                .toList();
    }
}
