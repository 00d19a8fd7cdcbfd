package dev.superbuild.cmake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.files.FileStat;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.Glob;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.process.Jobserver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A build folder of a Ninja generator. */
public record NinjaFiles(Path folder, String mainFile) implements BuildFiles {
    private static final String GATE = "eval \"$$" + Jobserver.GATE
            + "$GATE_WIDTH\"; superbuild_command=$COMMAND_NAME; eval \"$$SUPERBUILD_OBSERVE\"; ";
    private static final Pattern RULE_COMMAND = Pattern.compile("(?m)^  command = (?!eval )(.+)$");

    private OwnedFolder owner() {
        return OwnedFolder.exclusive(folder);
    }

    public NinjaGraph graph() throws IOException {
        return new NinjaGraph(folder, mainFile, new AbsolutePaths(folder));
    }

    @Override
    public List<Edge> edges() throws IOException {
        AbsolutePaths paths = new AbsolutePaths(folder);
        Map<String, List<String>> headers = NinjaDeps.read(folder.resolve(".ninja_deps"), paths);
        Map<String, String> commands = new HashMap<>();
        List<Edge> edges = new ArrayList<>();
        for (NinjaStatement statement : new NinjaGraph(folder, mainFile, paths).statements()) {
            if (statement.kind().isEmpty()) {
                continue;
            }
            List<String> inputs = new ArrayList<>(statement.inputs());
            inputs.addAll(headers.getOrDefault(statement.output(), List.of()));
            String depfile = statement.variable("depfile").replace("\"", "");
            if (!depfile.isEmpty() && Files.isRegularFile(PathNames.resolve(folder, depfile))) {
                MakeRule.parse(TextFiles.read(PathNames.resolve(folder, depfile)))
                        .forEach(rule -> rule.prerequisites().forEach(path -> inputs.add(paths.of(path))));
            }
            String command = commands.computeIfAbsent(statement.command(), Function.identity());
            edges.add(new Edge(statement.kind().get(), statement.outputs(), inputs, command));
        }
        return edges;
    }

    /** The arguments that make Ninja build just these outputs. They go through a file, as there may be thousands. */
    public List<String> argumentsFor(String name, Collection<String> outputs) throws IOException {
        String prefix = PathNames.text(folder) + "/";
        String list = outputs.stream()
                .map(path -> path.startsWith(prefix) ? path.substring(prefix.length()) : path)
                .map(path -> " " + path.replaceAll("[$ :]", "\\$$0"))
                .collect(joining());
        String file = Hook.FOLDER + "/" + name + ".ninja";
        owner().write(folder.resolve(file), "include " + mainFile + "\nbuild superbuild-chosen: phony" + list + "\n");
        return List.of("--target", "superbuild-chosen", "--", "-f", file);
    }

    static String withoutGate(String command) {
        String opening = GATE.replace("$$", "$") + "( ";
        return command.startsWith(opening)
                ? command.substring(opening.length(), command.length() - " )".length())
                : command;
    }

    /** Ninja runs a command that its log does not list. The outputs stay, so an unchanged one stops the cascade. */
    @Override
    public void rerun(Collection<Edge> edges) throws IOException {
        Path log = folder.resolve(".ninja_log");
        if (edges.isEmpty() || !Files.exists(log)) {
            return;
        }
        Set<String> outputs =
                edges.stream().flatMap(edge -> edge.outputs().stream()).collect(toSet());
        AbsolutePaths paths = new AbsolutePaths(folder);
        Predicate<String> keep = line -> {
            String[] fields = line.split("\t", -1);
            return line.startsWith("#") || (fields.length == 5 && !outputs.contains(paths.of(fields[3])));
        };
        owner().write(log, TextFiles.read(log).lines().filter(keep).collect(joining("\n", "", "\n")));
    }

    @Override
    public boolean survivesKills() {
        return true;
    }

    @Override
    public UnaryOperator<String> outputsByName(List<Edge> edges) {
        Map<String, String> outputs = new HashMap<>();
        edges.forEach(edge ->
                outputs.put(nameOf(edge.outputs().getFirst()), edge.outputs().getFirst()));
        return name -> outputs.getOrDefault(name, name);
    }

    /** Short, and in no need of quotes. It does not depend on where the build folder lies. */
    private String nameOf(String output) {
        return Long.toHexString(Fingerprint.of(output.replace(PathNames.text(folder), "")))
                + (output.endsWith(".o") ? ".o" : "");
    }

    /** The gate lets a Ninja without a jobserver client share one budget with others. */
    @Override
    public void instrument() throws IOException {
        if (!FileStat.POSIX) {
            return;
        }
        editLines((output, line) -> line.startsWith("build ") && !line.contains(": phony")
                ? line + "\n  COMMAND_NAME = " + nameOf(output)
                : line.startsWith("  COMMAND = ") && Edge.startsBuild(line)
                        ? line + "\n  GATE_WIDTH = " + Jobserver.WIDE
                        : line);
        // The subshell keeps a command's "exec" or "trap" from losing the job that the outer shell holds.
        owner().rewrite(
                        folder.resolve("CMakeFiles/rules.ninja"),
                        rules -> RULE_COMMAND
                                .matcher(rules)
                                .replaceAll("  command = " + Matcher.quoteReplacement(GATE) + "( $1 )"));
    }

    @Override
    public boolean editFlags(Set<String> objectFolders, UnaryOperator<String> edit) throws IOException {
        return editLines((output, line) ->
                line.startsWith("  FLAGS = ") && objectFolders.contains(UnshippedCode.objectFolderOf(output))
                        ? edit.apply(line)
                        : line);
    }

    /** {@code edit} takes the first output of a statement, and one of its lines that was read as Latin-1. */
    private boolean editLines(BinaryOperator<String> edit) throws IOException {
        AbsolutePaths paths = new AbsolutePaths(folder);
        List<String> files = new ArrayList<>(FileTrees.find(folder, new Glob("CMakeFiles/*.ninja"), entry -> true));
        files.add(mainFile);
        boolean changed = false;
        for (String name : files) {
            changed |= owner().rewrite(PathNames.resolve(folder, name), text -> {
                StringBuilder edited = new StringBuilder(text.length());
                String output = "";
                for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
                    String line = lines.next();
                    if (line.startsWith("build ")) {
                        output = paths.of(NinjaGraph.words(new String(line.getBytes(ISO_8859_1), UTF_8))
                                .get(1));
                    }
                    edited.append(edit.apply(output, line)).append('\n');
                }
                return edited.toString();
            });
        }
        return changed;
    }
}
