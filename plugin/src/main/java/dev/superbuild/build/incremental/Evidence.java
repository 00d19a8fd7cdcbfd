package dev.superbuild.build.incremental;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Input.Kind;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Probes;
import dev.superbuild.build.inputs.Sources;
import dev.superbuild.build.inputs.Territory;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.build.stage.Lookup;
import dev.superbuild.cmake.DeclaredDownload;
import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.Mentions;
import dev.superbuild.files.Digest;
import dev.superbuild.files.FileHashes;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a build folder's records say of the stage that was made from it. */
public final class Evidence {
    private static final String INCLUDE = "/include/";

    private final FolderState state;
    private final Territory territory;
    private final BuildGraph graph;
    private final boolean watched;

    Evidence(FolderState state, Watch watch, BuildGraph graph) {
        this.state = state;
        this.territory = watch.territory();
        this.graph = graph;
        this.watched = watch.isOn();
    }

    /** Why a command may have done more than was seen. */
    public Optional<String> blindSpot() {
        return state.commands.values().stream()
                .map(command -> command.blindSpot)
                .filter(reason -> !reason.isEmpty())
                .sorted()
                .findFirst();
    }

    public boolean isComplete() {
        return watched && blindSpot().isEmpty();
    }

    /**
     * The declared inputs, and all that the commands depended on beyond those.
     *
     * @param before the sources as they were when the declared inputs were taken
     */
    public Inputs inputs(Inputs declared, Sources before, Sources after, FileHashes hashes, Probes probes)
            throws IOException {
        Inputs inputs = declared.copy();
        Set<String> written = written().collect(toSet());
        Set<String> doubted = new HashSet<>();
        BitSet used = state.usedInputs();
        for (int number = used.nextSetBit(0); number >= 0; number = used.nextSetBit(number + 1)) {
            Input input = state.table.input(number);
            Digest value = state.table.value(number);
            Optional<String> source = input.kind().namesPath && input.kind() != Kind.COMMIT
                    ? territory.inSource(input.key())
                    : Optional.empty();
            if (source.isPresent()
                    && (source.get().isEmpty()
                            || before.entries().containsKey(source.get())
                            || value.equals(Inputs.ABSENT)
                            || after.entries().containsKey(source.get())
                            || value.equals(Inputs.UNSURE))) {
                source.filter(_ -> value.equals(Inputs.UNSURE)).ifPresent(doubted::add);
            } else if (!territory.isDerived(input.key()) || input.kind() == Kind.COMMIT) {
                inputs.put(input, value);
            }
        }
        for (String path : after.touchedSince(before)) {
            TreeEntry entry = after.entries().get(path);
            boolean ours =
                    written.stream().anyMatch(file -> territory.inSource(file).equals(Optional.of(path)))
                            && !doubted.contains(path);
            inputs.put(Kind.SOURCE, path, !ours ? Inputs.UNSURE : entry == null ? Inputs.ABSENT : hashes.of(entry));
        }
        for (String name : state.namedVariables) {
            Input variable = new Input(Kind.VARIABLE, name);
            inputs.put(variable, probes.valueOf(variable));
        }
        if (!isComplete()) {
            inputs.put(Input.TRUST, Probes.accepted());
        }
        return inputs;
    }

    private Stream<String> written() {
        return state.commands.values().stream()
                .flatMap(command -> command.files.stream())
                .filter(path -> !territory.isInBuild(path));
    }

    /** Why a clean build of the same inputs might give another stage, beyond a blind spot. */
    public Optional<String> doubt(Inputs inputs) throws IOException {
        Optional<String> written =
                written().filter(territory::isInCheckout).sorted().findFirst();
        if (written.isPresent()) {
            return Optional.of("it wrote to " + written.get() + ", in the checkout");
        }
        Optional<Input> unsure = inputs.keys().stream()
                .filter(input -> inputs.get(input).equals(Inputs.UNSURE))
                .findFirst();
        if (unsure.isPresent()) {
            return Optional.of(unsure.get() + " changed during the build");
        }
        if (state.commands.values().stream().anyMatch(command -> command.updatedInPlace)) {
            return Optional.of("a nested build was updated, and not made afresh");
        }
        if (any(Trait.NETWORK)) {
            return Optional.of("a command used the network, or cloned a repository");
        }
        return any(Trait.DOWNLOADS) ? unpinnedDownload() : Optional.empty();
    }

    private boolean any(Trait trait) {
        return state.commands.values().stream().anyMatch(command -> command.has(trait));
    }

    private Optional<String> unpinnedDownload() throws IOException {
        List<DeclaredDownload> downloads = requireNonNull(state.configuration).downloads();
        Set<String> tags = new HashSet<>();
        for (String path : state.snapshot.stamps().keySet()) {
            if (path.endsWith("/.git/packed-refs")) {
                TextFiles.read(PathNames.path(territory.absolute(path)))
                        .lines()
                        .filter(line -> line.contains(" refs/tags/"))
                        .forEach(line -> tags.add(line.split(" refs/tags/", 2)[1]));
            } else if (path.contains("/.git/refs/tags/")) {
                tags.add(path.split("/\\.git/refs/tags/", 2)[1]);
            }
        }
        return downloads.isEmpty()
                ? Optional.of("configure used the network, or cloned a repository")
                : downloads.stream()
                        .filter(download -> !download.isPinned(tags::contains))
                        .findFirst()
                        .map(download -> "its download " + download.name() + " names no digest, commit or tag");
    }

    /** What it looked for on the host: packages at configure, the headers that it compiled, and libraries by bare name. */
    public List<Lookup> lookups() {
        Set<Lookup> lookups =
                new LinkedHashSet<>(requireNonNull(state.configuration).lookups());
        graph.edges().stream()
                .filter(edge -> edge.kind() == Edge.Kind.LINK)
                .flatMap(edge -> Mentions.shellWords(edge.command()))
                .filter(word -> word.startsWith("-l"))
                .sorted()
                .forEach(word -> lookups.add(new Lookup(Lookup.Kind.LIBRARY, word.substring(2), "")));
        BitSet compiled = new BitSet();
        state.commands.forEach((key, command) -> {
            if (graph.edge(key).filter(edge -> edge.kind() == Edge.Kind.COMPILE).isPresent()) {
                IntStream.of(command.inputs).forEach(compiled::set);
            }
        });
        compiled.stream()
                .mapToObj(state.table::input)
                .filter(input -> input.kind() == Kind.FILE
                        && input.key().contains(INCLUDE)
                        && !territory.isInOutput(input.key())
                        && territory.inSource(input.key()).isEmpty())
                .map(Input::key)
                .sorted()
                .forEach(path -> lookups.add(new Lookup(
                        Lookup.Kind.HEADER, path.substring(path.lastIndexOf(INCLUDE) + INCLUDE.length()), path)));
        return List.copyOf(lookups);
    }
}
