package dev.superbuild.build.incremental;

import dev.superbuild.build.inputs.Footprint;
import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Input.Kind;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Probes;
import dev.superbuild.build.inputs.Territory;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.cmake.Edge;
import dev.superbuild.files.Digest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Keeps a folder's records in step with what its commands were seen to do, and marks those whose inputs have changed. */
final class Ledger {
    private static final Pattern FOR_THIS_GPU = Pattern.compile("(?<!-m)arch=native");
    private static final Pattern DOWNLOAD_STEP = Pattern.compile(".*-(download|update\\w*)");

    private final FolderState state;
    private final Watch watch;
    private final Territory territory;
    private final Probes probes;

    Ledger(FolderState state, Watch watch) {
        this.state = state;
        this.watch = watch;
        territory = watch.territory();
        probes = watch.observations().probes();
    }

    /** Takes the present value of each input that {@code which} picks, and marks the commands of those that have changed. Returns these inputs. */
    List<Input> refresh(Predicate<Input> which) throws IOException {
        BitSet changed = update(state.usedInputs(), which);
        if (!changed.isEmpty()) {
            state.commands.values().forEach(command -> command.notice(changed));
        }
        return changed.stream().mapToObj(state.table::input).toList();
    }

    private BitSet update(BitSet numbers, Predicate<Input> which) throws IOException {
        BitSet changed = new BitSet();
        for (int number = numbers.nextSetBit(0); number >= 0; number = numbers.nextSetBit(number + 1)) {
            Input input = state.table.input(number);
            Digest value = which.test(input) ? probes.valueOf(input) : state.table.value(number);
            if (!value.equals(state.table.value(number))) {
                state.table.set(number, value);
                changed.set(number);
                noteVariable(input, value);
            }
        }
        return changed;
    }

    private void noteVariable(Input input, Digest value) {
        if (input.kind() == Kind.VARIABLE && !value.equals(Inputs.ABSENT)) {
            state.namedVariables.add(input.key());
        }
    }

    /** The records of one run of a step. */
    Entry begin(BuildGraph graph) {
        return new Entry(graph);
    }

    /** What a command read when it ran again, and which of that its compilers and linkers read. */
    private static final class Repetition {
        final int[] read;
        final int[] tracked;

        Repetition(int[] read, int[] tracked) {
            this.read = read;
            this.tracked = tracked;
        }
    }

    /** Takes in the footprints of one run of a step, and then finds the commands that this run has left outdated. */
    final class Entry {
        private final BuildGraph graph;
        private final Set<String> passed = Set.copyOf(state.namedVariables);
        private final BitSet known = state.usedInputs();
        private final Set<String> ran = new HashSet<>();
        private final Set<String> written = new HashSet<>();
        private final BitSet differing = new BitSet();
        private final BitSet unsure = new BitSet();

        /** The commands that ran with their earlier products in place. */
        private final Map<String, Repetition> repeated = new HashMap<>();

        private Entry(BuildGraph graph) {
            this.graph = graph;
        }

        Set<String> ran() {
            return ran;
        }

        void add(Footprint footprint) throws IOException {
            String key = graph.keyOf(footprint.command());
            Optional<Edge> edge = graph.edge(key);
            Inputs inputs = footprint.inputs();
            if (edge.isPresent()) {
                inputs = withThoseOf(edge.get(), footprint);
            } else if (key.equals(Watch.INSTALL)) {
                inputs = inputs.filter(input -> !territory.isInBuild(input.key()));
            }
            CommandRecord old = state.commands.get(key);
            CommandRecord command = old == null ? new CommandRecord() : old;
            if (old != null
                    && edge.filter(each -> each.kind() != Edge.Kind.CUSTOM).isPresent()) {
                state.staged = Inputs.ABSENT;
            }
            int[] numbers = number(inputs, command);
            int[] tracked = footprint.tracked().stream()
                    .mapToInt(input -> state.table.add(input, footprint.inputs().get(input)))
                    .toArray();
            if (old == null || graph.isPlain(key) || !watch.isOn()) {
                command.inputs = numbers;
            } else {
                repeated.put(key, new Repetition(numbers, tracked));
                command.stale |= footprint.traits().contains(Trait.APPENDS);
            }

            if (footprint.traits().contains(Trait.NESTED_BUILD)) {
                command.tracked = CommandRecord.union(command.tracked, tracked);
            }
            command.line = edge.map(BuildGraph::lineOf).orElse(0L);
            command.files.addAll(footprint.files());
            edge.ifPresent(each -> command.files.addAll(each.outputs()));
            command.folders.addAll(footprint.folders());
            command.traits.addAll(traitsOf(key, footprint));
            command.blindSpot = footprint.blindSpot();
            state.commands.put(key, command);
            ran.add(key);
            written.addAll(footprint.files());
        }

        private Inputs withThoseOf(Edge edge, Footprint footprint) throws IOException {
            List<Input> further = new ArrayList<>();
            boolean custom = edge.kind() == Edge.Kind.CUSTOM;
            boolean unseen = !watch.isOn() || (!custom && footprint.traits().contains(Trait.LAUNCHED));
            for (String path : edge.inputs()) {
                if (unseen || (custom && !territory.isInBuild(path))) {
                    further.addAll(watch.inputsAt(path));
                }
            }
            if (watch.isOn() && !graph.isPlain(edge.outputs().getFirst())) {
                further.addAll(watch.variablesNamedBy(edge.command(), List.of()).keys());
            }
            if (edge.command().contains("=native") || edge.command().contains("-xHost")) {
                further.add(FOR_THIS_GPU.matcher(edge.command()).find() ? Input.HOST_NAME : Input.PROCESSOR);
            }
            Inputs inputs = footprint.inputs();
            for (Input input : further) {
                if (!inputs.keys().contains(input)) {
                    inputs.put(input, probes.valueOf(input));
                }
            }
            // The build tool itself links again when an object changes.
            if (!custom) {
                edge.inputs().stream()
                        .filter(graph::isOutput)
                        .forEach(path -> inputs.keys().remove(new Input(Kind.FILE, path)));
            }
            return inputs;
        }

        private int[] number(Inputs inputs, CommandRecord command) {
            int[] numbers = new int[inputs.keys().size()];
            int count = 0;
            for (Input input : inputs.keys()) {
                Digest value = inputs.get(input);
                int number = state.table.add(input, value);
                numbers[count++] = number;
                if (value.equals(Inputs.UNSURE)) {
                    unsure.set(number);
                } else if (!known.get(number)) {
                    state.table.set(number, value);
                } else if (!value.equals(state.table.value(number))) {
                    differing.set(number);
                }
                if (input.kind() == Kind.VARIABLE && !value.equals(Inputs.ABSENT) && !passed.contains(input.key())) {
                    noteVariable(input, value);
                    command.stale = true;
                }
            }
            return numbers;
        }

        private Set<Trait> traitsOf(String key, Footprint footprint) {
            Set<Trait> traits = EnumSet.noneOf(Trait.class);
            traits.addAll(footprint.traits());
            if (!key.equals(Watch.CONFIGURE) && traits.removeAll(Set.of(Trait.DOWNLOADS, Trait.NETWORK))) {
                traits.add(DOWNLOAD_STEP.matcher(key).matches() ? Trait.DOWNLOADS : Trait.NETWORK);
            }
            return traits;
        }

        /**
         * Returns the commands that must run again, because this run has changed what they read or has shown that they
         * need a variable. One that ran without its earlier products is taken to have run in its turn.
         */
        Set<String> close() throws IOException {
            BitSet changed = update(known, input -> territory.isInBuild(input.key()) || written.contains(input.key()));
            changed.or(update(differing, input -> true));
            Set<String> missed = new HashSet<>();
            state.commands.forEach((key, command) -> {
                Repetition again = repeated.get(key);
                if (key.equals(Watch.CONFIGURE) && !ran.contains(key)) {
                    // A build that rewrites what configure reads would never settle, so that waits for the next run.
                    IntStream.of(command.inputs).filter(changed::get).forEach(unsure::set);
                } else if (again != null) {
                    command.notice(changed);
                    command.stale |= !CommandRecord.containsAll(again.tracked, command.awaited);
                    command.updatedInPlace |= command.awaited.length > 0;
                    command.awaited = new int[0];
                    command.inputs = CommandRecord.union(
                            command.inputs,
                            IntStream.of(again.read)
                                    .filter(number -> !isOwn(command, number))
                                    .toArray());
                } else if (!ran.contains(key) && !changed.isEmpty() && command.notice(changed)) {
                    missed.add(key);
                }
                if (ran.contains(key) && command.stale) {
                    missed.add(key);
                }
                if (ran.contains(key) && (command.has(Trait.FAILED) || command.has(Trait.CUT_SHORT))) {
                    command.stale = true;
                }
            });
            unsure.stream().forEach(number -> state.table.set(number, Inputs.UNSURE));
            return missed;
        }

        private boolean isOwn(CommandRecord command, int number) {
            String path = state.table.input(number).key();
            return territory.isInBuild(path) && (command.files.contains(path) || command.folders.contains(path));
        }
    }
}
