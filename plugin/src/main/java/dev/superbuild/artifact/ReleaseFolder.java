package dev.superbuild.artifact;

import dev.superbuild.archive.ArchiveFile;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a folder of archives holds, whoever wrote it.
 *
 * @param archives sorted by name; of those that differ only in format, the quickest to read comes first
 * @param otherFiles the names of all files that are no archive
 */
public record ReleaseFolder(
        Path folder, List<ArchiveFile> archives, List<ReleaseIndex> indexes, List<String> otherFiles) {

    private static final String REMEDY =
            "\n  Set superbuild.from to a folder with files named like NAME_COMPONENT_TARGET.tar.zst.";

    public static void requireFolder(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new SuperbuildException(PathNames.text(folder) + " is not a folder." + REMEDY);
        }
    }

    public static ReleaseFolder read(Path folder) throws IOException {
        requireFolder(folder);
        List<TreeEntry> files = FileTrees.scan(folder, entry -> Files.isRegularFile(entry.file()));
        List<ReleaseIndex> indexes = new ArrayList<>();
        List<String> otherFiles = new ArrayList<>();
        Map<ArchiveName, ArchiveFile> archives =
                new TreeMap<>(Comparator.comparing(ArchiveName::stem).thenComparing(ArchiveName::format));
        for (TreeEntry file : files) {
            Optional<ArchiveName> name =
                    ArchiveName.parse(file.path()).filter(_ -> !file.path().startsWith("."));
            if (name.isPresent()) {
                ArchiveFile archive = new ArchiveFile(name.get(), file.file(), Map.of());
                archives.put(name.get(), archive.withChecksumFile(PathNames.resolve(folder, archive.checksumName())));
            } else if (ReleaseIndex.FILE_NAME.matcher(file.path()).matches()) {
                indexes.add(ReleaseIndex.read(file.file()));
            } else {
                otherFiles.add(file.path());
            }
        }
        for (ReleaseIndex index : indexes) {
            index.archives()
                    .forEach(listed -> archives.computeIfPresent(
                            listed.name(), (name, archive) -> archive.withDigest(index.fileName(), listed.sha256())));
        }
        return new ReleaseFolder(folder, List.copyOf(archives.values()), indexes, otherFiles);
    }

    /** Fails if there is no archive, since a goal would then succeed without doing anything. */
    public ReleaseFolder requireArchives() {
        if (archives.isEmpty()) {
            throw new SuperbuildException(PathNames.text(folder) + " holds no archive." + REMEDY);
        }
        return this;
    }

    /** The archives that should be here and are not, each with the index or digest file that names it. */
    public Map<ArchiveName, String> missing() {
        Map<ArchiveName, String> missing = new LinkedHashMap<>();
        indexes.forEach(
                index -> index.archives().forEach(listed -> missing.putIfAbsent(listed.name(), index.fileName())));
        for (String file : otherFiles) {
            if (file.endsWith(ArchiveName.CHECKSUM_SUFFIX) && !file.startsWith(".")) {
                ArchiveName.parse(file.substring(0, file.length() - ArchiveName.CHECKSUM_SUFFIX.length()))
                        .ifPresent(name -> missing.putIfAbsent(name, file));
            }
        }
        archives.forEach(archive -> missing.remove(archive.name()));
        return missing;
    }

    /** Everything here, and what should be here. To choose one of the latter is an error. */
    public Catalog catalog() throws IOException {
        List<Catalog.Offer> offers = new ArrayList<>();
        archives.forEach(archive -> offers.add(new Catalog.Offer(
                archive.name(), archive.digests().values().stream().findFirst(), true, () -> archive)));
        missing()
                .forEach((name, namedBy) -> offers.add(new Catalog.Offer(name, listedDigest(name), true, () -> {
                    throw new SuperbuildException(
                            name.fileName() + " is needed, but is not in " + PathNames.text(folder) + ", though "
                                    + namedBy
                                    + " names it.\n  Copy it there, or leave it out with superbuild.artifacts or superbuild.components.");
                })));
        Optional<String> sbom =
                otherFiles.stream().filter(Sbom.FILE_NAME.asMatchPredicate()).findFirst();
        return new Catalog(
                PathNames.text(folder),
                offers,
                indexes,
                sbom.isPresent() ? Sbom.releaseOf(PathNames.resolve(folder, sbom.get())) : Optional.empty());
    }

    private Optional<String> listedDigest(ArchiveName name) {
        return indexes.stream()
                .flatMap(index -> index.archives().stream())
                .filter(listed -> listed.name().equals(name))
                .map(ReleaseIndex.Archive::sha256)
                .findFirst();
    }
}
