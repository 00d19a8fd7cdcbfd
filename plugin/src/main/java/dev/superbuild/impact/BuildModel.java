package dev.superbuild.impact;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.ConfiguredFolder;
import dev.superbuild.cmake.DeclaredTest;
import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.InstallRule;
import dev.superbuild.cmake.Mentions;
import dev.superbuild.cmake.NinjaFiles;
import dev.superbuild.cmake.NinjaGraph;
import dev.superbuild.cmake.NinjaStatement;
import dev.superbuild.files.PathNames;
import dev.superbuild.includes.Reads;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One Ninja build, indexed by what each command reads or names. It does not depend on any change. */
final class BuildModel {
    final ConfiguredFolder folder;
    final NinjaGraph graph;
    final CompileScan scan;
    final Index<NinjaStatement> readers = new Index<>();

    /** Link and custom commands, by the absolute paths in them. */
    final Index<NinjaStatement> commandsByPath = new Index<>();

    /** Link and custom commands, by the file names in them. */
    final Index<NinjaStatement> commandsByName = new Index<>();

    /** Compilations, by the absolute paths in their flags and definitions. */
    final Index<NinjaStatement> definitionsByPath = new Index<>();

    /** Commands whose inputs are not all known. */
    final List<NinjaStatement> unsure = new ArrayList<>();

    final Index<InstallRule> installRules = new Index<>();
    private final RealPaths real;
    private final Map<String, List<String>> pathsByFlag = new HashMap<>();

    BuildModel(ConfiguredFolder folder, NinjaFiles ninja, RealPaths real, int threads) throws IOException {
        this.folder = folder;
        this.real = real;
        graph = ninja.graph();
        scan = CompileScan.of(folder, graph, threads);
        Map<String, Set<String>> pathsByCommand = new HashMap<>();
        for (NinjaStatement statement : graph.statements()) {
            if (statement.kind().isPresent()) {
                statement.inputs().forEach(input -> addReader(input, statement));
                String command = statement.command();
                boolean compiles = statement.is(Edge.Kind.COMPILE);
                (compiles ? definitionsByPath : commandsByPath)
                        .addAll(pathsByCommand.computeIfAbsent(command, _ -> pathsIn(statement)), statement);
                if (!compiles) {
                    commandsByName.addAll(namesIn(statement), statement);
                }
            }
        }
        addDiscoveredInputs(ninja);
        addUnsureCompilations();
        folder.installRules().forEach(rule -> installRules.add(real.of(rule.source()), rule));
    }

    private void addReader(String input, NinjaStatement statement) {
        readers.add(input, statement);
        if (graph.makerOf(input).isEmpty() && !real.of(input).equals(input)) {
            readers.add(real.of(input), statement);
        }
    }

    /** A folder counts in a definition or a command of the project's own. Other flags name folders only to search. */
    private Set<String> pathsIn(NinjaStatement statement) {
        String own = statement.variable("COMMAND") + " " + statement.variable("PRE_LINK") + " "
                + statement.variable("POST_BUILD");
        Stream<String> inFlags = Mentions.shellWords(statement.command())
                .flatMap(word -> pathsByFlag.computeIfAbsent(word, BuildModel::pathsInFlag).stream());
        return Stream.concat(Mentions.absolutePaths(own), inFlags)
                .flatMap(path -> Stream.of(path, real.of(path)))
                .collect(toSet());
    }

    private static List<String> pathsInFlag(String flag) {
        return Mentions.pathsInWord(flag)
                .filter(path -> flag.startsWith("-D") || !Files.isDirectory(PathNames.path(path)))
                .toList();
    }

    private static Set<String> namesIn(NinjaStatement statement) {
        String steps = statement.is(Edge.Kind.CUSTOM)
                ? statement.command()
                : statement.variable("POST_BUILD") + " " + statement.variable("LINK_FLAGS");
        Stream<String> bareLibraries =
                Mentions.names(statement.variable("LINK_LIBRARIES")).filter(word -> word.startsWith("-l"));
        return Stream.concat(Mentions.names(steps), bareLibraries).collect(toSet());
    }

    /** A custom command with a dependency file tells what it reads only once it has run. */
    private void addDiscoveredInputs(NinjaFiles ninja) throws IOException {
        List<NinjaStatement> discovering = graph.statements().stream()
                .filter(statement -> statement.is(Edge.Kind.CUSTOM)
                        && !statement.variable("depfile").isEmpty())
                .toList();
        if (!discovering.isEmpty()) {
            Map<String, Edge> edges = new HashMap<>();
            ninja.edges().forEach(edge -> edges.put(edge.outputs().getFirst(), edge));
            for (NinjaStatement statement : discovering) {
                List<String> inputs =
                        requireNonNull(edges.get(statement.output())).inputs();
                inputs.forEach(input -> addReader(input, statement));
                if (inputs.size() == statement.inputs().size()) {
                    unsure.add(statement);
                }
            }
        }
    }

    /** A header in the build folder that nothing is said to make may come from any custom command that runs before. */
    private void addUnsureCompilations() {
        String prefix = PathNames.text(folder.path()) + "/";
        Map<List<String>, Boolean> waitsForCommand = new HashMap<>();
        Predicate<String> undeclared = path -> path.startsWith(prefix)
                && !path.startsWith(prefix + Hook.FOLDER)
                && !path.startsWith(prefix + "_deps/")
                && graph.makerOf(path).isEmpty()
                && !folder.wasWrittenByConfigure(path.substring(prefix.length()));
        List<String> strays = scan.files().stream().filter(undeclared).toList();
        for (int i = 0; i < scan.statements().size(); i++) {
            Reads reads = scan.reads().get(i);
            NinjaStatement statement = scan.statements().get(i);
            Optional<String> doubt = reads.unsure();
            if (doubt.isEmpty() && waitsForCommand.computeIfAbsent(statement.after(), this::waitsForCommand)) {
                doubt = Stream.concat(
                                reads.unresolved().stream().filter(undeclared),
                                strays.stream().filter(reads::touches))
                        .findFirst()
                        .map(path -> "no command declares " + path);
            }
            doubt.ifPresent(why -> {
                unsure.add(statement);
                folder.launcher().console().debug("Any change selects " + statement.output() + ": " + why);
            });
        }
    }

    private boolean waitsForCommand(List<String> awaited) {
        return graph.neededFor(awaited).stream().anyMatch(statement -> statement.is(Edge.Kind.CUSTOM));
    }

    /** The compilations that read the file, or looked for a header in its place. */
    List<NinjaStatement> includers(String path) {
        List<NinjaStatement> includers = new ArrayList<>();
        for (int i = 0; i < scan.statements().size(); i++) {
            if (scan.reads().get(i).touches(path)) {
                includers.add(scan.statements().get(i));
            }
        }
        return includers;
    }

    /** Like {@link #includers}, but quick for a file that is compiled itself. */
    List<NinjaStatement> compilersOf(String path) {
        return readers.has(path) ? readers.get(path) : includers(path);
    }

    /** Whether a command reads the file, as opposed to a test at run time. */
    boolean isRead(String path) {
        return readers.get(path).stream().anyMatch(statement -> !statement.isSymlink())
                || scan.files().contains(path);
    }

    List<TestUses> usesOf(List<DeclaredTest> tests) throws IOException {
        return new TestUses.Reader(folder, graph, real).readAll(tests);
    }
}
