package dev.superbuild.scaffold;

import dev.superbuild.files.PathNames;
import dev.superbuild.scaffold.Command.Scope;
import dev.superbuild.scaffold.SourceTree.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lists the commands that a project may run, without running it. It follows {@code add_subdirectory}, {@code include},
 * {@code foreach} and the project's own functions, and takes every branch of an {@code if}.
 */
final class ProjectWalk {
    static final int MAX_STEPS = 500_000;
    private static final int MAX_NESTING = 100;

    private final SourceTree tree;
    private final Path top;
    private final List<Command> commands = new ArrayList<>();
    private final Set<Path> folders = new HashSet<>();
    private final Set<Object> running = new HashSet<>();
    private final Map<String, Routine> routines = new HashMap<>();
    private int steps;

    /** {@code folders} are those whose {@code CMakeLists.txt} was read, without links. */
    record Result(List<Command> commands, Set<Path> folders) {}

    private record Routine(boolean macro, List<String> parameters, List<Statement> body) {}

    private record Frame(Path folder, Variables variables, List<List<String>> guards, Scope scope, int nesting) {
        Frame inner(Variables innerVariables, List<List<String>> innerGuards) {
            return new Frame(folder, innerVariables, innerGuards, scope, nesting + 1);
        }
    }

    private ProjectWalk(SourceTree tree, Path top) {
        this.tree = tree;
        this.top = top;
    }

    static Result of(SourceTree tree, Path top) throws IOException {
        ProjectWalk walk = new ProjectWalk(tree, top);
        Variables variables = new Variables();
        variables.set("CMAKE_SOURCE_DIR", PathNames.text(top));
        walk.enter(new Frame(top, variables, List.of(), Scope.OWN, 0));
        return new Result(walk.commands, walk.folders);
    }

    private void enter(Frame frame) throws IOException {
        if (folders.add(frame.folder.toRealPath())) {
            frame.variables.set("CMAKE_CURRENT_SOURCE_DIR", PathNames.text(frame.folder));
            runFile(frame.folder.resolve(SourceTree.LISTS), frame);
        }
    }

    private void runFile(Path file, Frame frame) throws IOException {
        Path real = file.toRealPath();
        if (running.add(real)) {
            String outer = frame.variables.get("CMAKE_CURRENT_LIST_DIR");
            frame.variables.set("CMAKE_CURRENT_LIST_DIR", PathNames.parent(PathNames.text(file)));
            run(tree.statements(file), frame);
            frame.variables.set("CMAKE_CURRENT_LIST_DIR", outer);
            running.remove(real);
        }
    }

    private void run(List<Statement> statements, Frame frame) throws IOException {
        List<List<String>> guards = frame.guards;
        for (int i = 0; i < statements.size() && isWithinLimits(frame.nesting + guards.size()); i++) {
            Statement statement = statements.get(i);
            Command command = new Command(
                    statement.name(),
                    frame.variables.expand(statement.arguments()),
                    statement.position(),
                    frame.folder,
                    guards,
                    frame.scope);
            steps += command.arguments().size() / 10;
            List<List<String>> outer = guards.subList(0, Math.max(frame.guards.size(), guards.size() - 1));
            switch (command.name()) {
                case "if" -> guards = plus(guards, command.arguments());
                case "elseif", "else" -> guards = plus(outer, List.of());
                case "endif" -> guards = outer;
                case "function", "macro", "foreach" -> {
                    int end = endOfBlock(statements, i);
                    block(command, statements.subList(i + 1, end), frame.inner(frame.variables, guards));
                    i = end;
                }
                default -> execute(command, frame.inner(frame.variables, guards));
            }
        }
    }

    private boolean isWithinLimits(int nesting) {
        boolean within = ++steps <= MAX_STEPS && nesting <= MAX_NESTING;
        if (!within) {
            tree.warn(
                    tree.name(top.resolve(SourceTree.LISTS))
                            + " runs too many commands, or nests them too deeply, and was read in part. Check its dependencies.");
        }
        return within;
    }

    private static List<List<String>> plus(List<List<String>> guards, List<String> condition) {
        return Stream.concat(guards.stream(), Stream.of(condition)).toList();
    }

    private static int endOfBlock(List<Statement> statements, int start) {
        String opening = statements.get(start).name();
        String closing = "end" + opening;
        int depth = 0;
        for (int i = start; i < statements.size(); i++) {
            String name = statements.get(i).name();
            depth += name.equals(opening) ? 1 : name.equals(closing) ? -1 : 0;
            if (depth == 0) {
                return i;
            }
        }
        return statements.size();
    }

    private void block(Command head, List<Statement> body, Frame frame) throws IOException {
        if (!head.name().equals("foreach")) {
            routines.put(
                    head.argument(0).toLowerCase(Locale.ROOT),
                    new Routine(head.name().equals("macro"), head.from(1), body));
            return;
        }
        List<String> items = new ArrayList<>();
        if (head.argument(1).equals("IN")) {
            head.values("LISTS", "ITEMS"::equals).forEach(list -> items.addAll(frame.variables.list(list)));
            items.addAll(head.values("ITEMS", "LISTS"::equals));
        } else {
            items.addAll(head.from(1));
        }
        for (String item : items) {
            frame.variables.set(head.argument(0), item);
            run(body, frame);
        }
    }

    private void execute(Command command, Frame frame) throws IOException {
        commands.add(command);
        frame.variables.apply(command);
        Routine routine = routines.get(command.name());
        if (command.name().equals("add_subdirectory")) {
            addSubdirectory(command, frame);
        } else if (command.name().equals("include")) {
            include(command, frame);
        } else if (routine != null && running.add(command.name())) {
            call(routine, command, frame);
            running.remove(command.name());
        }
    }

    private void addSubdirectory(Command command, Frame frame) throws IOException {
        // A neighbour that is added under a condition is the fallback for a package that was not found.
        Optional<Path> folder = command.path(command.argument(0))
                .filter(SourceTree::hasLists)
                .filter(path -> path.startsWith(top) || command.guards().isEmpty());
        if (folder.isPresent()) {
            boolean nested = tree.statements(folder.get().resolve(SourceTree.LISTS)).stream()
                    .anyMatch(statement -> statement.name().equals("project"));
            Scope scope = command.arguments().contains("EXCLUDE_FROM_ALL")
                    ? Scope.EXCLUDED
                    : nested && frame.scope == Scope.OWN ? Scope.NESTED_PROJECT : frame.scope;
            enter(new Frame(folder.get(), frame.variables.copy(), frame.guards, scope, frame.nesting));
        }
    }

    private void include(Command command, Frame frame) throws IOException {
        String name = command.argument(0);
        Optional<Path> file = Stream.concat(
                        frame.variables.list("CMAKE_MODULE_PATH").stream().map(path -> path + "/" + name + ".cmake"),
                        Stream.of(name))
                .flatMap(path -> command.path(path).stream())
                .filter(Files::isRegularFile)
                .findFirst();
        if (file.isPresent()) {
            runFile(file.get(), frame);
        }
    }

    private void call(Routine routine, Command command, Frame frame) throws IOException {
        Variables variables = routine.macro ? frame.variables : frame.variables.copy();
        for (int i = 0; i < command.arguments().size(); i++) {
            variables.set("ARGV" + i, command.argument(i));
        }
        for (int i = 0; i < routine.parameters.size(); i++) {
            variables.set(routine.parameters.get(i), command.argument(i));
        }
        variables.set("ARGV", command.arguments());
        variables.set("ARGN", command.from(routine.parameters.size()));
        run(routine.body, frame.inner(variables, frame.guards));
    }
}
