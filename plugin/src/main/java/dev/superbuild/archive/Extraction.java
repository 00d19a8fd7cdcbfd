package dev.superbuild.archive;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeSync;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * Writes one archive into a new folder. Symbolic links are made last, when every folder exists, so that nothing can
 * be written through one even where the file system takes two spellings for the same name.
 */
public final class Extraction {
    private final ArchiveFile archive;
    private final Path scratch;
    private final boolean flatten;
    private final SmallFiles.Batches smallFiles;
    private final Map<String, Path> roots = new LinkedHashMap<>();
    private final Set<Path> folders = new HashSet<>();
    private final Map<String, Path> filesByTreePath = new HashMap<>();
    private final Map<Path, Entry> links = new LinkedHashMap<>();
    private final Map<String, Long> marksByTreePath = new HashMap<>();
    private final Map<String, Long> marks = new HashMap<>();
    private final Set<String> listedFolders = new HashSet<>();
    private String sha256 = "";
    private List<String> mismatches = List.of();
    private List<String> faults = List.of();

    public Extraction(ArchiveFile archive, Path scratch, boolean flatten, SmallFiles smallFiles) {
        this.archive = archive;
        this.scratch = scratch;
        this.flatten = flatten;
        this.smallFiles = smallFiles.batches();
        folders.add(scratch);
    }

    public Extraction run(ArchiveReader reader) throws IOException {
        ArchiveReader.Reading reading = reader.read(archive, this::write);
        smallFiles.finish();
        mismatches = archive.mismatches(reading.sha256());
        faults = reading.faults();
        sha256 = reading.sha256();
        if (mismatches.isEmpty() && faults.isEmpty()) {
            makeLinks();
        }
        return this;
    }

    private void write(Entry entry, EntryData data) throws IOException {
        Path root = roots.computeIfAbsent(
                flatten ? entry.folder() : "", folder -> scratch.resolve("folder" + roots.size()));
        String path = flatten ? entry.path() : entry.treePath();
        Path place = PathNames.resolve(root, path);
        makeFolder(entry.type() == EntryType.FOLDER ? place : requireNonNull(place.getParent()));
        if (entry.type() == EntryType.FILE) {
            filesByTreePath.put(entry.treePath(), place);
            CRC32C sum = new CRC32C();
            smallFiles.write(place, entry.permissions(), data.summing(sum));
            long mark = ContentMark.ofFile(entry.size(), sum);
            marksByTreePath.put(entry.treePath(), mark);
            marks.putIfAbsent(path, mark);
        } else if (entry.type() == EntryType.FOLDER) {
            listedFolders.add(path);
        } else {
            links.put(place, entry);
            marks.putIfAbsent(
                    path,
                    entry.type() == EntryType.HARD_LINK
                            ? requireNonNull(marksByTreePath.get(entry.linkTarget()))
                            : ContentMark.ofLink(entry.linkTarget()));
        }
    }

    private void makeFolder(Path folder) throws IOException {
        if (folders.add(folder)) {
            makeFolder(requireNonNull(folder.getParent()));
            try {
                Files.createDirectory(folder);
            } catch (FileAlreadyExistsException otherSpelling) {
                if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
                    throw otherSpelling;
                }
            }
        }
    }

    private void makeLinks() throws IOException {
        for (Map.Entry<Path, Entry> link : links.entrySet()) {
            String target = link.getValue().linkTarget();
            if (link.getValue().type() == EntryType.HARD_LINK) {
                TreeSync.linkOrCopy(requireNonNull(filesByTreePath.get(target)), link.getKey());
            } else {
                Files.createSymbolicLink(link.getKey(), PathNames.path(target));
            }
        }
    }

    /** Whatever is wrong with the archive. If there is anything, the folder is not to be used. */
    public Optional<String> damage() {
        return Stream.concat(mismatches.stream(), faults.stream()).findFirst();
    }

    /** A damaged archive has faults too, but the digest says more about their cause. */
    public void report(Problems problems) {
        String file = PathNames.text(archive.file()) + ": ";
        mismatches.forEach(mismatch ->
                problems.add(file + mismatch + ".", "Fetch the archive and its digest again. Nothing was unpacked."));
        if (mismatches.isEmpty()) {
            faults.forEach(fault ->
                    problems.add(file + fault + ".", "Ask its maker for a sound archive. Nothing was unpacked."));
        }
    }

    public ArchiveName name() {
        return archive.name();
    }

    /** The folders whose contents, laid over each other, are the unpacked archive. */
    public List<Path> roots() {
        return List.copyOf(roots.values());
    }

    public String sha256() {
        return sha256;
    }

    /** The {@link ContentMark} of each file and link, by its path among the unpacked files. */
    public Map<String, Long> marks() {
        return marks;
    }

    /** The folders that the archive lists, which may be empty. */
    public Set<String> listedFolders() {
        return listedFolders;
    }

    public int files() {
        return filesByTreePath.size() + links.size();
    }
}
