package dev.superbuild.scaffold;

import dev.superbuild.diagnostics.Position;
import dev.superbuild.files.PathNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a project needs in order to build as it was checked out.
 *
 * @param arguments for configure, each with its reason
 * @param writesToSource the command that changes the source folder, if a copy of the folder would build
 */
record Adjustments(Map<String, String> arguments, Optional<Position> writesToSource) {
    private static final Pattern FALSE = Pattern.compile("(?i)|0|OFF|NO|FALSE|N");
    private static final Pattern DISPENSABLE = Pattern.compile("(?i).*(TEST|BENCH|EXAMPLE|SAMPLE).*");

    static Adjustments of(SourceTree tree, Path folder, List<Command> commands) {
        Map<String, Boolean> options = new HashMap<>();
        CMakeProject.named(commands, "option")
                .forEach(option -> options.putIfAbsent(
                        option.argument(0), !FALSE.matcher(option.argument(2)).matches()));
        options.putIfAbsent("BUILD_TESTING", true);
        Map<String, String> arguments = new LinkedHashMap<>();
        CMakeProject.named(commands, "add_subdirectory")
                .forEach(command -> command.path(command.argument(0))
                        .filter(path -> !SourceTree.hasLists(path))
                        .ifPresent(missing -> {
                            String problem = tree.name(missing) + " has no CMakeLists.txt";
                            switchOf(command, options)
                                    .ifPresent(option -> arguments.putIfAbsent("-D" + option + "=OFF", problem));
                            if (command.guards().isEmpty()) {
                                tree.warn(
                                        command.position() + ": " + problem + ". If it is a submodule, check it out.");
                            }
                        }));
        Optional<Position> write = commands.stream()
                .filter(command ->
                        written(command).filter(path -> path.startsWith(folder)).isPresent())
                .map(Command::position)
                .findFirst();
        return new Adjustments(arguments, write.filter(_ -> commands.stream().noneMatch(each -> leaves(each, folder))));
    }

    /** The option to turn off so that the command does not run; nothing if it would not run anyway. */
    private static Optional<String> switchOf(Command command, Map<String, Boolean> options) {
        List<String> demanded = command.guards().stream()
                .filter(guard -> !guard.contains("OR"))
                .flatMap(guard -> IntStream.range(0, guard.size())
                        .filter(i -> i == 0 || guard.get(i - 1).equals("AND"))
                        .mapToObj(guard::get))
                .filter(options::containsKey)
                .toList();
        if (demanded.stream().anyMatch(option -> !options.getOrDefault(option, true))) {
            return Optional.empty();
        }
        // Under any other condition the folder may be a mere fallback, which is no reason to lose a feature.
        boolean certain = command.guards().stream().allMatch(guard -> guard.size() == 1 && demanded.containsAll(guard));
        return demanded.stream()
                .filter(option -> Variables.isKnown(option)
                        && (certain || DISPENSABLE.matcher(option).matches()))
                .reduce((outer, inner) -> inner);
    }

    private static Optional<Path> written(Command command) {
        boolean writes = command.name().equals("configure_file")
                ? PathNames.isWithin(command.argument(1), PathNames.text(command.folder()))
                : command.name().equals("file")
                        && Set.of("RENAME", "WRITE", "REMOVE").contains(command.argument(0));
        return writes ? command.path(command.argument(1)) : Optional.empty();
    }

    private static boolean leaves(Command command, Path folder) {
        return command.arguments().stream()
                .filter(argument -> argument.contains(".."))
                .flatMap(argument -> command.path(argument).stream())
                .anyMatch(path -> !path.startsWith(folder) && Files.exists(path));
    }
}
