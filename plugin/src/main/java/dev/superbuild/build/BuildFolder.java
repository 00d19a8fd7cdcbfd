package dev.superbuild.build;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.FolderRecord.Activity;
import dev.superbuild.build.Input.Kind;
import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.InstallRules;
import dev.superbuild.cmake.NinjaFiles;
import dev.superbuild.cmake.NinjaGraph;
import dev.superbuild.cmake.NinjaStatement;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;

/**
 * One subproject's build folder, and the record of what it has seen. Each step first writes down that it has begun,
 * so the next run knows what a killed one left.
 */
final class BuildFolder {
    private final BuildContext context;
    private final PlannedSubproject subproject;
    private final Path path;
    private final InputReader reader;
    private final Places places;
    private final BuildEnvironment environment;
    private final Set<Input> wasUnsure;
    private final Set<String> staleGenerators = new HashSet<>();
    private FolderRecord record;
    private Steps steps;

    BuildFolder(BuildContext context, PlannedSubproject subproject, Sources sources, FolderRecord record)
            throws IOException {
        this.context = context;
        this.subproject = subproject;
        this.record = record;
        path = subproject.folders().build();
        reader = new InputReader(context, subproject);
        places = new Places(context, subproject, sources, record.details().copiedSource());
        wasUnsure = record.inputs()
                .filter(input -> record.inputs().get(input) == Inputs.UNSURE)
                .keys();
        linkDependencies();
        GitBoundary.fence(context.plan(), subproject);
        environment = BuildEnvironment.of(context, subproject, places.prefixes().values(), places.foreignPrefixes());
        steps = new Steps(
                context.launcher(),
                environment.hidingOtherCopies(this::filesOfDependencies).site(places.source()));
    }

    /** Once the folder is configured, and again once it is built, more is known of what its commands must not find. */
    void refineEnvironment() throws IOException {
        steps = steps.at(environment
                .stoppingGitAt(GitBoundary.externalProjects(
                        path, record.details().products().keySet()))
                .hidingOtherCopies(this::ownFiles)
                .site(places.source()));
    }

    private List<Path> filesOfDependencies() {
        return subproject.dependencies().stream()
                .flatMap(name -> context.stages().dist(name).stream())
                .map(item -> item.entry().file())
                .toList();
    }

    private List<Path> ownFiles() throws IOException {
        List<Path> files = new ArrayList<>(filesOfDependencies());
        tool().edges().forEach(edge -> edge.outputs().forEach(output -> files.add(PathNames.path(output))));
        FileTrees.scan(path, entry -> !entry.path().equals(Hook.FOLDER)).forEach(entry -> files.add(entry.file()));
        return files;
    }

    Path path() {
        return path;
    }

    /** The guard of this folder alone. */
    OwnedFolder owner() {
        return OwnedFolder.exclusive(path);
    }

    Places places() {
        return places;
    }

    Steps steps() {
        return steps;
    }

    FolderRecord record() {
        return record;
    }

    Configuration configuration() {
        return requireNonNull(record.details().configuration());
    }

    void save(FolderRecord next) throws IOException {
        next.write(path);
        record = next;
    }

    /** The present by the file system's clock, which lags the system's and on a network share is another's. */
    long clock() throws IOException {
        owner().write(clockFile(), "now");
        return FileStat.of(clockFile()).changed();
    }

    /** When the latest step began. */
    long lastStart() throws IOException {
        return FileStat.following(clockFile()).map(FileStat::changed).orElse(0L);
    }

    private Path clockFile() {
        return path.resolve(Hook.FOLDER).resolve("clock");
    }

    private void linkDependencies() throws IOException {
        Path links = Places.links(subproject);
        Files.createDirectory(owner().vacate(links));
        for (Map.Entry<String, Path> prefix : places.prefixes().entrySet()) {
            context.stages().makeDist(prefix.getKey());
            Path dist = context.stages().folders(prefix.getKey()).dist();
            if (!prefix.getValue().equals(dist)) {
                Files.createSymbolicLink(prefix.getValue(), links.relativize(dist));
            }
        }
    }

    /** Makes the build tool run these commands again. */
    void rerun(BuildFiles files, List<Edge> stale) throws IOException {
        files.rerun(stale);
        stale.stream()
                .filter(edge -> edge.kind() == Edge.Kind.CUSTOM)
                .forEach(edge -> staleGenerators.add(edge.outputs().get(0)));
    }

    /** See {@link PathMaps#restoreWhereShipped}. */
    boolean restorePathMaps(Stage stage) throws IOException {
        Optional<BuildFiles> files = tool().files();
        return files.isPresent()
                && PathMaps.of(context.plan(), subproject, places.source())
                        .restoreWhereShipped(
                                files.get(),
                                InstallRules.read(path, configuration().prefix()),
                                stage.items().stream().map(Stage.Item::entry).toList());
    }

    Optional<NinjaFiles> ninja() {
        return tool().files().filter(NinjaFiles.class::isInstance).map(NinjaFiles.class::cast);
    }

    BuildTool tool() {
        return new BuildTool(context, subproject, configuration(), steps);
    }

    /** Builds the targets, or all if there are none, and returns the libraries that were linked by bare name. */
    List<Lookup> build(String step, List<String> targets, Inputs declared) throws IOException {
        return build(
                step,
                BuildTool.withTargets(List.of(), targets),
                graph -> graph.targets(targets).stream()
                        .map(NinjaStatement::output)
                        .toList(),
                Activity.BUILT,
                declared);
    }

    /** Likewise for some files of a Ninja build. */
    List<Lookup> buildOutputs(String step, Collection<String> outputs, Inputs declared) throws IOException {
        return build(
                step,
                ninja().orElseThrow().argumentsFor("chosen", outputs),
                graph -> outputs,
                record.details().activity(),
                declared);
    }

    private List<Lookup> build(
            String step,
            List<String> what,
            Function<NinjaGraph, Collection<String>> goals,
            Activity afterwards,
            Inputs declared)
            throws IOException {
        refineEnvironment();
        long since = clock();
        save(record.during(Activity.BUILDING, since));
        List<Edge> edges;
        try {
            edges = new BuildPasses(this, tool(), new GeneratedFiles(this, context.hashes()), step)
                    .run(what, goals, staleGenerators);
        } catch (SuperbuildException failure) {
            if (!context.children().isStopped()) {
                settle(tool().edges(), since, declared);
            }
            throw failure;
        }
        settle(edges, since, declared);
        save(record.during(afterwards, 0));
        return BuildReads.bareLibraries(edges);
    }

    /** Does what a killed build could not: records what it read, and distrusts what it may have half written. */
    void recover() throws IOException {
        long since = record.details().since();
        BuildTool tool = tool();
        List<Edge> edges = tool.edges();
        Optional<BuildFiles> files = tool.files();
        if (files.isPresent()) {
            List<Edge> partial = new ArrayList<>();
            for (Edge edge : edges) {
                if (files.get().trustsPartialOutput(edge)
                        && Probes.notWrittenSince(since, edge.outputs()).count()
                                < edge.outputs().size()) {
                    partial.add(edge);
                }
            }
            files.get().rerun(partial);
        }
        Inputs inputs = record.inputs().copy();
        discover(BuildReads.inputs(edges, places, since), inputs, since);
        places.sources().entries().values().stream()
                .filter(entry -> !entry.isFolder() && entry.stat().changed() >= since)
                .forEach(entry -> inputs.put(Kind.SOURCE, entry.path(), Inputs.UNSURE));
        save(record.idle(inputs, configuration(), record.details().products(), outputsOf(edges)));
    }

    private void settle(List<Edge> edges, long since, Inputs declared) throws IOException {
        Set<Input> read = BuildReads.inputs(edges, places, since);
        Inputs inputs = record.inputs()
                .filter(input -> !input.kind().discovered
                        || read.contains(input)
                        || declared.keys().contains(input)
                        || configuration().reads().contains(input)
                        || configuration().watches().contains(input));
        discover(read, inputs, since);
        noteTouchedSources(edges, inputs);
        save(record.idle(inputs, configuration(), record.details().products(), outputsOf(edges)));
    }

    /** Adds the inputs that are new. One that changed after {@code since} may have been read before or after. */
    void discover(Set<Input> found, Inputs inputs, long since) throws IOException {
        for (Input input : found) {
            if (input.kind().discovered && !inputs.keys().contains(input) && reader.probe(input, inputs) >= since) {
                inputs.put(input, Inputs.UNSURE);
            }
        }
    }

    /**
     * A source that changed under the build is built again next time, whatever it holds then. But only once, or a
     * project that rewrites its own sources would never be up to date.
     */
    private void noteTouchedSources(List<Edge> edges, Inputs inputs) throws IOException {
        Sources after = Sources.scan(subproject.source(), context.request());
        SortedSet<String> touched = after.touchedSince(places.sources());
        if (touched.isEmpty()) {
            return;
        }
        Set<String> generated =
                edges.stream().flatMap(edge -> edge.outputs().stream()).collect(toSet());
        for (String file : touched) {
            Input input = new Input(Kind.SOURCE, file);
            TreeEntry entry = after.entries().get(file);
            if (entry != null && generated.contains(PathNames.text(entry.file()))) {
                inputs.put(input, context.hashes().of(entry));
            } else if (entry != null && inputs.keys().contains(input) && !wasUnsure.contains(input)) {
                inputs.put(input, Inputs.UNSURE);
            }
        }
        context.console()
                .warn("[%s] %s changed in %s during the build.%s"
                        .formatted(
                                subproject.name(),
                                touched.stream().limit(5).collect(joining(", "))
                                        + (touched.size() > 5 ? " and more" : ""),
                                subproject.source(),
                                record.details().copiedSource()
                                        ? ""
                                        : " If the project writes there itself, set copy_source = true."));
    }

    /** Those in this folder, relative to it. */
    Set<String> outputsOf(List<Edge> edges) {
        String prefix = PathNames.text(path) + "/";
        return edges.stream()
                .flatMap(edge -> edge.outputs().stream())
                .filter(output -> output.startsWith(prefix))
                .map(output -> output.substring(prefix.length()))
                .collect(toSet());
    }
}
