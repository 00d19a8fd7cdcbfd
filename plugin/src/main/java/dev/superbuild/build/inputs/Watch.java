package dev.superbuild.build.inputs;

import static java.util.stream.Collectors.joining;

import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.MakeFiles;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Puts one subproject's commands under the observer, and reads their logs. Without an observer it changes nothing. */
public record Watch(Optional<Path> observer, Path build, Territory territory, Observations observations) {
    /** The name under which configure runs. Those of build commands are chosen by their build files. */
    public static final String CONFIGURE = "configure";

    public static final String INSTALL = "install";

    static final String LOGS = "SUPERBUILD_OBSERVED";
    static final String COMMAND = BuildFiles.COMMAND_VARIABLE;

    /** Takes the footprints one at a time, since together they may not fit in memory. */
    @FunctionalInterface
    public interface Receiver<T> {
        void accept(T footprint) throws IOException;
    }

    public boolean isOn() {
        return observer.isPresent();
    }

    /** Observes a step as one command of this name. */
    public UnaryOperator<Command> whole(String name) {
        return command -> observer.map(program -> command.withArguments(
                                Stream.concat(Stream.of(program.toString()), command.arguments().stream())
                                        .toList())
                        .withVariables(Map.of(LOGS, logs().toString(), COMMAND, name)))
                .orElse(command);
    }

    /** Observes each command of a build tool by itself. */
    public UnaryOperator<Command> eachCommand() throws IOException {
        if (observer.isPresent()) {
            Files.createSymbolicLink(
                    OwnedFolder.exclusive(build).vacate(build.resolve(MakeFiles.OBSERVER_LINK)), observer.get());
        }
        return command -> observer.map(program -> command.withVariables(BuildFiles.variablesToObserveWith(program))
                        .withVariables(Map.of(LOGS, logs().toString())))
                .orElse(command);
    }

    /** Hands over what has run since the logs were last {@linkplain #clear cleared}. */
    public void collect(Receiver<Footprint> receiver) throws IOException {
        Valuation valuation = new Valuation(territory, observations);
        read(false, conduct -> receiver.accept(valuation.ofCommand(conduct)));
    }

    /** Likewise, for the tests that were started {@linkplain #testLauncher through the observer}. */
    public void collectTests(Receiver<TestFootprint> receiver) throws IOException {
        Valuation valuation = new Valuation(territory, observations);
        read(true, conduct -> receiver.accept(valuation.ofTest(conduct)));
    }

    private void read(boolean tests, Receiver<Conduct> receiver) throws IOException {
        Resolver resolver = new Resolver(observations.systemPaths);
        for (TreeEntry log : isOn() ? FileTrees.scan(logs(), TreeEntry::isFile) : List.<TreeEntry>of()) {
            List<Access> accesses = Access.readAll(log.file());
            if (!accesses.isEmpty()
                    && !BuildFiles.isHousekeeping(accesses.getFirst().path())) {
                receiver.accept(new Interpreter(territory, observations, resolver, tests).read(accesses));
            }
        }
    }

    /** The words before a test's own command. Of the {@linkplain #testVariables withheld} variables, it gets those that are kept. */
    public List<String> testLauncher(String name, Collection<String> kept) {
        return List.of(PathNames.text(observer.orElseThrow()), "--test", PathNames.text(logs()), name, listed(kept));
    }

    /** For the program that starts the tests. */
    public Map<String, String> testVariables() {
        return Map.of("SUPERBUILD_WITHHELD", listed(observations.withheldFromTests()));
    }

    private static String listed(Collection<String> variables) {
        return variables.stream().collect(joining("=", "=", "="));
    }

    /** The variables that a command line names, and those that are named in these files, as far as they are the project's. */
    public Inputs variablesNamedBy(String line, Collection<String> files) throws IOException {
        Inputs variables = new Inputs();
        new Valuation(territory, observations)
                .addVariables(files.stream().filter(territory::isOfTheProject).toList(), variables);
        for (String name : VariableNames.inText(line)) {
            if (observations.needsNaming(name)) {
                variables.put(
                        Input.Kind.VARIABLE, name, observations.probes.valueOf(new Input(Input.Kind.VARIABLE, name)));
            }
        }
        return variables;
    }

    /** For a file that a command is only said to have read: the file, and the links that lead to it. */
    public List<Input> inputsAt(String path) throws IOException {
        Resolver.Resolved resolved = path.startsWith("/")
                ? new Resolver(observations.systemPaths).resolve(path)
                : new Resolver.Resolved(path, List.of(), null);
        return Stream.concat(
                        Stream.of(new Input(Input.Kind.FILE, resolved.path())),
                        resolved.links().stream().map(link -> new Input(Input.Kind.LINK, link)))
                .filter(input -> !territory.isIgnored(input.key()))
                .toList();
    }

    public void clear() throws IOException {
        OwnedFolder owner = OwnedFolder.exclusive(build);
        owner.createFolder(owner.vacate(logs()));
    }

    private Path logs() {
        return build.resolve(Hook.FOLDER).resolve("observed");
    }
}
