package dev.superbuild.artifact;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.archive.ContentMark;
import dev.superbuild.archive.Extraction;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.StateFile;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Moves unpacked files into a folder, and takes out those that an earlier unpack put there for the release before. */
final class SdkUpdate {
    /** Lists what each unpack has put into the folder. */
    static final String RECORD = ".superbuild-unpacked";

    private final OwnedFolder into;
    private final StateFile record;
    private final Console console;

    /** An extracted archive, and the place that it came from. */
    record Arrival(Catalog catalog, Extraction extraction) {}

    SdkUpdate(Path into, Console console) {
        this.into = OwnedFolder.shared(into);
        this.record = new StateFile(into.resolve(RECORD), 1);
        this.console = console;
    }

    /** {@code files} is a folder that holds all that the arrivals brought. */
    void apply(Path files, List<Arrival> arrivals) throws IOException {
        OwnedFolder.exclusive(files).delete(files.resolve(RECORD));
        // Modules of one Maven run may share the folder.
        synchronized (record.file().toString().intern()) {
            List<UnpackedArchive> earlier = read();
            List<UnpackedArchive> outdated = outdated(earlier, arrivals);
            List<UnpackedArchive> current = new ArrayList<>(earlier);
            current.removeAll(outdated);
            Set<String> madeBefore = earlier.stream()
                    .flatMap(old -> Stream.concat(old.folders().stream(), old.marks().keySet().stream()))
                    .collect(toSet());
            for (Arrival arrival : arrivals) {
                current.add(describe(arrival, madeBefore));
            }
            Set<String> stale = stale(outdated, current);
            FolderMerge merge = FolderMerge.plan(into, files, into.root());
            checkNothingInTheWay(merge.clashes(), stale);

            // Until the work is done the record has both, so that the next run can finish that of a killed one.
            write(Stream.concat(outdated.stream(), current.stream()).toList());
            for (String path : stale.stream().sorted(Comparator.reverseOrder()).toList()) {
                into.delete(place(path));
            }
            merge = stale.isEmpty() ? merge : FolderMerge.plan(into, files, into.root());
            checkNothingInTheWay(merge.clashes(), Set.of());
            merge.addNew();
            merge.replaceChanged();
            if (!outdated.isEmpty()) {
                write(current);
            }
        }
    }

    private static List<UnpackedArchive> outdated(List<UnpackedArchive> earlier, List<Arrival> arrivals) {
        Set<UnpackedArchive> outdated = Collections.newSetFromMap(new IdentityHashMap<>());
        IdentityHashMap<Catalog, Set<String>> stems = new IdentityHashMap<>();
        arrivals.forEach(arrival -> stems.computeIfAbsent(arrival.catalog, catalog -> new HashSet<>())
                .add(arrival.extraction.name().stem()));
        stems.forEach((catalog, arrived) -> {
            outdated.addAll(Succession.outdated(earlier, catalog));
            Succession.related(earlier, catalog).stream()
                    .filter(old -> arrived.contains(old.name().stem()))
                    .forEach(outdated::add);
        });
        return earlier.stream().filter(outdated::contains).toList();
    }

    private UnpackedArchive describe(Arrival arrival, Set<String> madeBefore) throws IOException {
        Extraction extraction = arrival.extraction;
        Set<String> folders = Stream.concat(
                        extraction.marks().keySet().stream().map(PathNames::parent),
                        extraction.listedFolders().stream())
                .distinct()
                .flatMap(PathNames::andParents)
                .distinct()
                .filter(folder -> madeBefore.contains(folder)
                        || !into.holds(place(folder))
                        || !Files.isDirectory(place(folder), NOFOLLOW_LINKS))
                .collect(toSet());
        Set<String> newFolders =
                folders.stream().filter(folder -> !madeBefore.contains(folder)).collect(toSet());
        Map<String, Long> marks = new HashMap<>();
        for (Map.Entry<String, Long> mark : extraction.marks().entrySet()) {
            // A file that was already right is left as it is, and so remains the user's.
            if (madeBefore.contains(mark.getKey())
                    || newFolders.contains(PathNames.parent(mark.getKey()))
                    || !holds(mark.getKey(), mark.getValue())) {
                marks.put(mark.getKey(), mark.getValue());
            }
        }
        return new UnpackedArchive(
                UnpackedArchive.productOf(arrival.catalog),
                UnpackedArchive.versionOf(arrival.catalog),
                arrival.catalog.origin(),
                extraction.name(),
                extraction.sha256(),
                marks,
                folders);
    }

    private boolean holds(String path, long mark) throws IOException {
        return hasFile(path) && ContentMark.of(TreeEntry.of(path, place(path))) == mark;
    }

    private boolean hasFile(String path) {
        Path file = place(path);
        return Files.exists(file, NOFOLLOW_LINKS) && !Files.isDirectory(file, NOFOLLOW_LINKS) && into.holds(file);
    }

    /** The files, links and folders that only outdated archives hold. A file that was edited since is the user's. */
    private Set<String> stale(List<UnpackedArchive> outdated, List<UnpackedArchive> current) throws IOException {
        if (outdated.isEmpty()) {
            return Set.of();
        }
        Set<String> wantedFiles = new HashSet<>();
        Set<String> wantedFolders = new HashSet<>();
        for (UnpackedArchive archive : current) {
            wantedFiles.addAll(archive.marks().keySet());
            wantedFolders.addAll(archive.folders());
        }
        Set<String> stale = new HashSet<>();
        Set<String> edited = new TreeSet<>();
        for (UnpackedArchive archive : outdated) {
            archive.folders().stream()
                    .filter(folder ->
                            !wantedFolders.contains(folder) && Files.isDirectory(place(folder), NOFOLLOW_LINKS))
                    .forEach(stale::add);
            for (Map.Entry<String, Long> mark : archive.marks().entrySet()) {
                if (!wantedFiles.contains(mark.getKey()) && hasFile(mark.getKey())) {
                    (holds(mark.getKey(), mark.getValue()) ? stale : edited).add(mark.getKey());
                }
            }
        }
        edited.removeAll(stale);
        if (!edited.isEmpty()) {
            console.warn("The release no longer has these files in " + into.root() + ". They were edited, so they stay:"
                    + Wording.list(List.copyOf(edited)));
        }
        return Set.copyOf(stale);
    }

    private void checkNothingInTheWay(List<String> clashes, Set<String> leaving) throws IOException {
        Problems inTheWay = new Problems();
        for (String path : clashes) {
            if (!leaving.contains(path)
                    || (Files.isDirectory(place(path), NOFOLLOW_LINKS)
                            && !FileTrees.scan(place(path)).stream()
                                    .allMatch(entry -> leaving.contains(path + "/" + entry.path())))) {
                inTheWay.add(
                        PathNames.text(place(path))
                                + " is in the way: only one of it and the archives' entry is a folder.",
                        "Remove it, or set superbuild.into to another folder. Links there are never followed.");
            }
        }
        inTheWay.throwIfAny();
    }

    private Path place(String path) {
        return PathNames.resolve(into.root(), path);
    }

    private List<UnpackedArchive> read() throws IOException {
        Optional<List<UnpackedArchive>> archives = record.read(in -> {
            List<UnpackedArchive> all = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                all.add(UnpackedArchive.read(in));
            }
            return all;
        });
        if (archives.isEmpty() && Files.exists(record.file())) {
            console.warn(
                    record.file()
                            + " is damaged, so the files of an earlier release stay.\n  To be rid of them, unpack into an empty folder.");
        }
        return archives.orElse(List.of());
    }

    private void write(List<UnpackedArchive> archives) throws IOException {
        record.write(into, out -> {
            out.writeInt(archives.size());
            for (UnpackedArchive archive : archives) {
                archive.write(out);
            }
        });
    }
}
