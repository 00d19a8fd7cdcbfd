package dev.superbuild.scaffold;

import dev.superbuild.diagnostics.Position;
import dev.superbuild.files.PathNames;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A command that a project may run, with the variables replaced that are known.
 *
 * @param folder the current source folder
 * @param guards the condition of each {@code if} around it, outermost first; empty for an {@code else} branch
 */
record Command(
        String name, List<String> arguments, Position position, Path folder, List<List<String>> guards, Scope scope) {

    /** Whose code a command is, from the most to the least the project's own. */
    enum Scope {
        OWN,
        NESTED_PROJECT,
        /** Added with {@code EXCLUDE_FROM_ALL}, so that its install rules do not run. */
        EXCLUDED
    }

    /** Empty if there are not that many. */
    String argument(int index) {
        return index < arguments.size() ? arguments.get(index) : "";
    }

    List<String> from(int index) {
        return arguments.subList(Math.min(index, arguments.size()), arguments.size());
    }

    /** The arguments that follow a keyword, up to the next one that {@code ends} accepts. */
    List<String> values(String keyword, Predicate<String> ends) {
        int place = arguments.indexOf(keyword);
        return place < 0
                ? List.of()
                : from(place + 1).stream().takeWhile(ends.negate()).toList();
    }

    Optional<String> value(String keyword) {
        return values(keyword, word -> false).stream().findFirst();
    }

    /** The file or folder that an argument names, if that is known. */
    Optional<Path> path(String argument) {
        try {
            return Optional.of(argument)
                    .filter(text -> !text.isEmpty() && Variables.isKnown(text))
                    .map(text -> PathNames.resolve(folder, text).normalize());
        } catch (InvalidPathException noPath) {
            return Optional.empty();
        }
    }
}
