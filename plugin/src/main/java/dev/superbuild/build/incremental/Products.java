package dev.superbuild.build.incremental;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.build.inputs.Territory;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.cmake.Edge;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Removes from a build folder what a clean build would not have. */
record Products(FolderState state, OwnedFolder build, Territory territory) {
    /** Forgets the commands, and removes what they made in the build folder. What they wrote elsewhere stays. */
    void discard(Set<String> keys) throws IOException {
        Set<String> folders = new TreeSet<>(Comparator.reverseOrder());
        for (String key : keys) {
            CommandRecord command = requireNonNull(state.commands.remove(key));

            for (String file :
                    command.files.stream().filter(territory::isInBuild).toList()) {
                if (!territory.relative(file).isEmpty()) {
                    build.delete(PathNames.path(file));
                }
                PathNames.andParents(PathNames.parent(file))
                        .takeWhile(territory::isInBuild)
                        .forEach(folders::add);
            }
            folders.addAll(command.folders);
        }
        state.commands.values().forEach(command -> command.folders.forEach(folders::remove));
        for (String folder : folders) {
            if (!PathNames.path(folder).equals(build.root())) {
                build.deleteIfEmptyFolder(PathNames.path(folder));
            }
        }
    }

    /** Of what configure and generators are about to lose. */
    void rememberTimes(Set<String> keys, BuildGraph graph) throws IOException {
        for (String key : keys) {
            CommandRecord command = requireNonNull(state.commands.get(key));
            boolean generator = graph.edge(key)
                            .filter(edge -> edge.kind() == Edge.Kind.CUSTOM)
                            .isPresent()
                    && !command.has(Trait.NESTED_BUILD);
            if (generator || key.equals(Watch.CONFIGURE)) {
                for (String file : command.files) {
                    remember(file);
                }
            }
        }
    }

    private void remember(String file) throws IOException {
        Path path = PathNames.path(file);
        if (build.holds(path) && Files.isRegularFile(path, NOFOLLOW_LINKS)) {
            state.removed.put(
                    file,
                    new FolderState.Product(
                            Fingerprint.of(path), FileStat.of(path).modified()));
        }
    }

    /** Gives each removed file that has come back the same its old time. */
    void restoreTimes() throws IOException {
        for (String file : List.copyOf(state.removed.keySet())) {
            Path path = PathNames.path(file);
            if (Files.isRegularFile(path, NOFOLLOW_LINKS)) {
                FolderState.Product old = requireNonNull(state.removed.remove(file));
                if (old.hash() == Fingerprint.of(path)) {
                    build.setTime(path, FileTime.from(old.modified(), TimeUnit.NANOSECONDS));
                }
            }
        }
    }

    /**
     * Undoes what tests, builds by hand and killed steps have done since the snapshot. New files go, and whoever wrote a
     * file that has changed must write it again.
     *
     * @param recorded the commands whose logs have come in since the snapshot
     */
    void sweep(Set<String> recorded) throws IOException {
        Snapshot now = Snapshot.of(build.root());
        List<String> differences = now.differencesFrom(state.snapshot);
        if (differences.isEmpty()) {
            return;
        }
        Map<String, List<String>> writers = new HashMap<>();
        state.commands.forEach((key, command) -> Stream.concat(command.files.stream(), command.folders.stream())
                .forEach(path ->
                        writers.computeIfAbsent(path, _ -> new ArrayList<>()).add(key)));
        for (String relative : differences) {
            String path = territory.absolute(relative);
            List<String> keys = writersOf(path, writers);
            if (keys.stream().anyMatch(recorded::contains)) {
                continue;
            }
            if (!state.snapshot.has(relative)) {
                if (now.isFolder(relative)) {
                    build.deleteIfEmptyFolder(PathNames.path(path));
                } else {
                    build.delete(PathNames.path(path));
                }
            } else if (keys.isEmpty()) {
                state.spoiled |= !state.snapshot.isFolder(relative);
            } else {
                keys.forEach(key -> requireNonNull(state.commands.get(key)).stale = true);
            }
        }
        state.snapshot = Snapshot.of(build.root());
    }

    /** A command that moved a whole folder into place is known to have written only that folder. */
    private List<String> writersOf(String path, Map<String, List<String>> writers) {
        return PathNames.andParents(path)
                .takeWhile(territory::isInBuild)
                .flatMap(each -> writers.getOrDefault(each, List.of()).stream()
                        .filter(key -> each.equals(path)
                                || requireNonNull(state.commands.get(key)).files.contains(each)))
                .toList();
    }
}
