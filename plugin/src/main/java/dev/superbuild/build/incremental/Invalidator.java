package dev.superbuild.build.incremental;

import static java.util.Objects.requireNonNull;

import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Territory;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.cmake.Edge;
import dev.superbuild.files.PathNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out what must be redone, given the commands that are stale. It does none of it. */
final class Invalidator {
    private final FolderState state;
    private final BuildGraph graph;
    private final Territory territory;
    private final Set<String> stale = new HashSet<>();
    private final Set<String> mayRun = new HashSet<>();
    private final Deque<String> open = new ArrayDeque<>();
    private final Map<String, List<String>> writers = new HashMap<>();
    private final Map<String, List<String>> readers = new HashMap<>();

    /** The least that is sure to give what a clean build would. */
    sealed interface Repair {
        /** Start again in an empty folder. */
        record Wipe() implements Repair {}

        /** Remove the products of these commands, configure among them, and configure again. */
        record Reconfigure(Set<String> commands) implements Repair {}

        /** Remove the products of these commands, so that they run again. There may be none. */
        record Rerun(Set<String> commands) implements Repair {}
    }

    private Invalidator(FolderState state, BuildGraph graph, Territory territory) {
        this.state = state;
        this.graph = graph;
        this.territory = territory;
    }

    static Repair decide(FolderState state, BuildGraph graph, Territory territory) {
        if (state.spoiled) {
            return new Repair.Wipe();
        }
        Set<String> stale = new Invalidator(state, graph, territory).spread();
        if (stale.stream()
                .anyMatch(key -> !key.equals(Watch.CONFIGURE)
                        && requireNonNull(state.commands.get(key)).has(Trait.EDITS_DOWNLOAD))) {
            return new Repair.Wipe();
        }
        return stale.contains(Watch.CONFIGURE) || !state.commands.containsKey(Watch.CONFIGURE)
                ? new Repair.Reconfigure(stale)
                : new Repair.Rerun(stale);
    }

    /**
     * A file is made afresh only if all who write it run again. And a custom command that reads what may change would
     * be started by the build tool with its old products in place, so these go beforehand.
     */
    private Set<String> spread() {
        state.commands.forEach((key, command) -> {
            if (command.stale) {
                markStale(key);
            } else if (command.awaited.length > 0) {
                markMayRun(key);
            }
        });
        if (!open.isEmpty()) {
            index();
        }
        while (!open.isEmpty()) {
            String key = open.remove();
            for (String file : requireNonNull(state.commands.get(key)).files) {
                if (stale.contains(key)) {
                    writers.getOrDefault(file, List.of()).forEach(this::markStale);
                }
                // Most of what configure writes comes back the same, and it is compared before anything is built.
                if (!key.equals(Watch.CONFIGURE)) {
                    readers.getOrDefault(file, List.of()).forEach(this::markReader);
                }
            }
        }
        return stale;
    }

    private void index() {
        BitSet made = new BitSet();
        for (int number = 0; number < state.table.size(); number++) {
            Input input = state.table.input(number);
            made.set(number, input.kind() == Input.Kind.FILE && territory.isInBuild(input.key()));
        }
        state.commands.forEach((key, command) -> {
            command.files.stream()
                    .filter(territory::isInBuild)
                    .forEach(file -> writers.computeIfAbsent(file, _ -> new ArrayList<>())
                            .add(key));
            Stream<String> declared = graph.edge(key).filter(edge -> edge.kind() != Edge.Kind.CUSTOM).stream()
                    .flatMap(edge -> edge.inputs().stream())
                    .filter(graph::isOutput);
            Stream.concat(
                            declared,
                            IntStream.of(command.inputs)
                                    .filter(made::get)
                                    .mapToObj(
                                            number -> state.table.input(number).key()))
                    .forEach(file -> readers.computeIfAbsent(file, _ -> new ArrayList<>())
                            .add(key));
        });
        shareMovedFolders();
    }

    /** A command that moved a folder into place has written each file in it, and removing the folder removes them all. */
    private void shareMovedFolders() {
        Map<String, List<String>> own = new HashMap<>();
        writers.forEach((file, keys) -> own.put(file, List.copyOf(keys)));
        own.forEach((file, keys) -> PathNames.andParents(PathNames.parent(file))
                .takeWhile(territory::isInBuild)
                .filter(own::containsKey)
                .forEach(folder -> {
                    requireNonNull(writers.get(file)).addAll(requireNonNull(own.get(folder)));
                    requireNonNull(writers.get(folder)).addAll(keys);
                }));
    }

    private void markReader(String key) {
        if (graph.isPlain(key) || requireNonNull(state.commands.get(key)).has(Trait.NESTED_BUILD)) {
            markMayRun(key);
        } else {
            markStale(key);
        }
    }

    private void markStale(String key) {
        if (stale.add(key)) {
            mayRun.add(key);
            open.add(key);
        }
    }

    private void markMayRun(String key) {
        if (mayRun.add(key)) {
            open.add(key);
        }
    }
}
