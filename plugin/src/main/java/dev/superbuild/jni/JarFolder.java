package dev.superbuild.jni;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.superbuild.diagnostics.Problems;
import dev.superbuild.elf.ElfFile;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The copies of the libraries among the compiled classes. The user's resources may share their folder, so a list says
 * which files are the plugin's to remove.
 */
record JarFolder(OwnedFolder classes, OwnedFolder scratch, Path list, Stamp stamp) {
    private static final String ORIGIN = "$ORIGIN";

    void fill(String folder, SharedLibraries libraries) throws IOException {
        Map<String, TreeEntry> wanted = byPlace(folder, libraries);
        List<Path> files = Stream.concat(
                        wanted.values().stream().map(TreeEntry::file),
                        wanted.keySet().stream().map(place -> PathNames.resolve(classes.root(), place)))
                .toList();
        if (stamp.matches(files)) {
            return;
        }
        checkNoResourceAt(wanted.keySet());
        removeAllBut(wanted.keySet());
        scratch.write(list, String.join("\n", wanted.keySet()));
        for (Map.Entry<String, TreeEntry> library : wanted.entrySet()) {
            copy(library.getValue().file(), PathNames.resolve(classes.root(), library.getKey()));
        }
        stamp.write(files);
    }

    private void checkNoResourceAt(Set<String> places) throws IOException {
        List<String> own = Files.exists(list) ? TextFiles.read(list).lines().toList() : List.of();
        Problems problems = new Problems();
        places.stream()
                .filter(place -> !own.contains(place) && Files.exists(PathNames.resolve(classes.root(), place)))
                .forEach(place -> problems.add(
                        "superbuild.jarFolder: " + place
                                + " is both a library of this build and a resource of the project.",
                        "Remove or exclude the resource, and run mvn clean."));
        problems.throwIfAny();
    }

    void empty() throws IOException {
        removeAllBut(Set.of());
    }

    private void removeAllBut(Set<String> kept) throws IOException {
        if (!Files.exists(list)) {
            return;
        }
        scratch.delete(stamp.file());
        for (String place :
                TextFiles.read(list).lines().filter(not(kept::contains)).toList()) {
            classes.delete(PathNames.resolve(classes.root(), place));
            for (String folder : PathNames.andParents(PathNames.parent(place)).toList()) {
                classes.deleteIfEmptyFolder(PathNames.resolve(classes.root(), folder));
            }
        }
        scratch.delete(list);
    }

    private static Map<String, TreeEntry> byPlace(String folder, SharedLibraries libraries) throws IOException {
        Map<String, TreeEntry> places = new TreeMap<>();
        Problems problems = new Problems();
        for (TreeEntry library : libraries.entries()) {
            String place = folder + "/" + PathNames.fileName(library.path());
            TreeEntry first = isLoadedByThisName(library) ? places.putIfAbsent(place, library) : null;
            if (first != null && Files.mismatch(first.file(), library.file()) >= 0) {
                problems.add(
                        "superbuild.jarFolder: %s and %s differ, and both would be %s in the jar."
                                .formatted(first.file(), library.file(), place),
                        "Rename one of them, or do not install it.");
            }
        }
        problems.throwIfAny();
        return places;
    }

    /** A jar has no links, so each name costs a copy. Java asks for the plain name, and the loader for the SONAME. */
    private static boolean isLoadedByThisName(TreeEntry library) throws IOException {
        String name = PathNames.fileName(library.path());
        return name.endsWith(".so")
                || ElfFile.read(library.file())
                        .flatMap(ElfFile::soname)
                        .map(name::equals)
                        .orElse(true);
    }

    /** A copy that is right keeps its time, so the jar is not made again. */
    private void copy(Path library, Path place) throws IOException {
        Path draft = Files.copy(library, scratch.vacate(list.resolveSibling("library" + OwnedFolder.PARTIAL_SUFFIX)));
        searchOwnFolder(draft);
        if (!Files.isRegularFile(place) || Files.mismatch(draft, place) >= 0) {
            Files.copy(draft, classes.vacate(place));
        }
        scratch.delete(draft);
    }

    /** All libraries now share one folder, wherever they were installed. */
    private void searchOwnFolder(Path library) throws IOException {
        ElfFile.RunPath old = ElfFile.read(library).flatMap(ElfFile::runPath).orElse(null);
        if (old != null && old.text().contains(ORIGIN) && !old.entries().contains(ORIGIN)) {
            Stream<String> absolute = old.entries().stream().filter(entry -> !entry.contains(ORIGIN));
            String text = Stream.concat(Stream.of(ORIGIN), absolute).collect(joining(":"));
            scratch.edit(library, () -> old.replace(library, text));
        }
    }
}
