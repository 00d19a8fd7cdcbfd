package dev.superbuild.build.steps;

import static java.util.Objects.requireNonNull;

import dev.superbuild.cmake.Hook;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The loader searches {@code LD_LIBRARY_PATH} before a program's own run path, so an older SDK there would stand in
 * for the libraries under test. A folder that holds such a copy is replaced by a mirror of links without it. Dropping
 * the folder would lose its other libraries, and putting the build's folders first would hand the compiler libraries
 * that are half written.
 */
public record LoaderPath(Path build, String variable) {
    static final List<String> VARIABLES = List.of("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH");

    /** The files that a subproject makes or gets from its dependencies. Only a set variable makes it worth listing them. */
    @FunctionalInterface
    public interface OwnFiles {
        List<Path> list() throws IOException;
    }

    /** The search path with each folder that has another copy of one of the libraries replaced. */
    String without(List<Path> ownFiles, String searchPath) throws IOException {
        Map<String, List<Path>> libraries = ownFiles.stream()
                .filter(file -> nameOf(file).matches(".*\\.(so(\\..*)?|dylib)"))
                .collect(Collectors.groupingBy(LoaderPath::nameOf));
        Path mirrors =
                OwnedFolder.exclusive(build).vacate(build.resolve(Hook.FOLDER).resolve(variable));
        List<String> entries = new ArrayList<>();
        for (String entry : searchPath.split(":", -1)) {
            Path folder = PathNames.path(entry);
            Set<String> hidden =
                    folder.isAbsolute() && !folder.startsWith(build) ? otherCopiesIn(folder, libraries) : Set.of();
            entries.add(
                    hidden.isEmpty()
                            ? entry
                            : mirror(folder.toRealPath(), hidden, mirrors.resolve(Integer.toString(entries.size())))
                                    .toString());
        }
        return String.join(":", entries);
    }

    private static Set<String> otherCopiesIn(Path folder, Map<String, List<Path>> libraries) throws IOException {
        Set<String> names = new HashSet<>();
        for (Map.Entry<String, List<Path>> library : libraries.entrySet()) {
            Optional<FileStat> there = FileStat.following(PathNames.resolve(folder, library.getKey()));
            if (there.isPresent() && !isAmong(there.get(), library.getValue())) {
                names.add(library.getKey());
            }
        }
        return names;
    }

    private static boolean isAmong(FileStat library, List<Path> ownFiles) throws IOException {
        for (Path own : ownFiles) {
            if (FileStat.following(own).filter(library::sharesInodeWith).isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** The folder's neighbours are mirrored too, for a library that looks for its own through {@code $ORIGIN/..}. */
    private static Path mirror(Path folder, Set<String> hidden, Path home) throws IOException {
        Path mirror = PathNames.resolve(home, nameOf(folder));
        link(folder, hidden, mirror);
        if (folder.getParent() != null) {
            link(folder.getParent(), Set.of(nameOf(folder)), home);
        }
        return mirror;
    }

    private static void link(Path folder, Set<String> hidden, Path mirror) throws IOException {
        Files.createDirectories(mirror);
        if (Files.isReadable(folder)) {
            try (DirectoryStream<Path> children =
                    Files.newDirectoryStream(folder, child -> !hidden.contains(nameOf(child)))) {
                for (Path child : children) {
                    Files.createSymbolicLink(mirror.resolve(requireNonNull(child.getFileName())), child);
                }
            }
        }
    }

    private static String nameOf(Path path) {
        return PathNames.fileName(PathNames.text(path));
    }
}
