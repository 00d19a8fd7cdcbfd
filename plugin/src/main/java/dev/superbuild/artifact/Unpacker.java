package dev.superbuild.artifact;

import dev.superbuild.archive.ArchiveFile;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.archive.ArchiveReader;
import dev.superbuild.archive.Extraction;
import dev.superbuild.archive.SmallFiles;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.Heartbeat;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Extracts archives into a folder. Each is first written to a hidden folder of its own there; only when all have the
 * right digest and fit together are their files moved into place.
 */
public final class Unpacker {
    private static final Pattern SCRATCH = Pattern.compile("\\.unpack-(\\d{1,18})-\\d+");

    private Unpacker() {}

    /** Returns the archives that were unpacked. */
    public static List<ArchiveName> unpack(List<Catalog> catalogs, UnpackRequest request, Console console)
            throws IOException {
        Map<ArchiveFile, Catalog> archives = fetch(catalogs, request);
        boolean existed = Files.isDirectory(request.into());
        Path into = (existed ? request.into() : Files.createDirectories(request.into())).toRealPath();
        removeLeftovers(into);
        Path scratch = Files.createTempDirectory(
                into, ".unpack-" + ProcessHandle.current().pid() + "-");
        try {
            int files =
                    Heartbeat.during("Unpacking", console, () -> extract(archives, scratch, into, request, console));
            console.info("Unpacked " + Wording.count(archives.size(), "archive") + " with "
                    + Wording.count(files, "file") + " into " + PathNames.text(into));
        } finally {
            OwnedFolder.exclusive(scratch).delete(scratch);
        }
        return archives.keySet().stream().map(ArchiveFile::name).toList();
    }

    /** Each archive with the place that it came from. */
    private static Map<ArchiveFile, Catalog> fetch(List<Catalog> catalogs, UnpackRequest request) throws IOException {
        request.filter().checkNames(catalogs);
        Map<List<String>, Catalog.Offer> offers = new LinkedHashMap<>();
        List<Catalog> origins = new ArrayList<>();
        for (Catalog catalog : catalogs) {
            for (Catalog.Offer offer : catalog.choose(request.filter())) {
                if (offers.putIfAbsent(List.of(catalog.origin(), offer.name().stem()), offer) == null) {
                    origins.add(catalog);
                }
            }
        }
        if (offers.isEmpty()) {
            throw new SuperbuildException(
                    "No archive fits superbuild.artifacts, superbuild.components and superbuild.target at once.\n  Leave one of them out.");
        }
        List<String> targets = offers.values().stream()
                .map(Catalog.Offer::name)
                .filter(name -> !name.isGeneric())
                .map(ArchiveName::target)
                .distinct()
                .sorted()
                .toList();
        if (targets.size() > 1
                && request.flatten()
                && request.filter().targets().isEmpty()) {
            throw new SuperbuildException("The archives are for several targets: " + String.join(", ", targets)
                    + ".\n  Choose one with superbuild.target, or list there all that are meant to share the folder.");
        }
        List<ArchiveFile> archives = OrderedWork.map(
                List.copyOf(offers.values()),
                request.threads(),
                offer -> offer.source().fetch());
        Problems problems = new Problems();
        archives.stream()
                .filter(archive -> archive.digests().isEmpty())
                .forEach(archive -> problems.add(
                        PathNames.text(archive.file()) + " has no digest.",
                        "Put its " + archive.checksumName() + " beside it."));
        problems.throwIfAny();
        Map<ArchiveFile, Catalog> fetched = new LinkedHashMap<>();
        IntStream.range(0, archives.size()).forEach(i -> fetched.put(archives.get(i), origins.get(i)));
        return fetched;
    }

    private static int extract(
            Map<ArchiveFile, Catalog> archives, Path scratch, Path into, UnpackRequest request, Console console)
            throws IOException {
        ArchiveReader reader = new ArchiveReader(request.limits(), request.threads());
        List<Extraction> extractions;
        try (SmallFiles smallFiles = new SmallFiles(request.threads())) {
            extractions = reader.map(
                    List.copyOf(archives.keySet()),
                    archive -> new Extraction(
                                    archive, Files.createTempDirectory(scratch, ""), request.flatten(), smallFiles)
                            .run(reader));
        }
        Problems problems = new Problems();
        extractions.forEach(extraction -> extraction.report(problems));
        problems.throwIfAny();

        Path whole = Files.createDirectory(scratch.resolve("all"));
        for (Extraction extraction : extractions) {
            for (Path root : extraction.roots()) {
                FolderMerge merge = FolderMerge.plan(OwnedFolder.exclusive(scratch), root, whole);
                merge.obstacles()
                        .forEach(path -> problems.add(
                                extraction.name().fileName() + ": " + path
                                        + " differs from what an earlier archive or folder has at that path.",
                                "Unpack only one of them, or set superbuild.strict=false to keep the first."));
                merge.addNew();
            }
        }
        problems.report(request.strict(), console);

        Iterator<Catalog> origins = archives.values().iterator();
        new SdkUpdate(into, console)
                .apply(
                        whole,
                        extractions.stream()
                                .map(extraction -> new SdkUpdate.Arrival(origins.next(), extraction))
                                .toList());
        return extractions.stream().mapToInt(Extraction::files).sum();
    }

    /** Removes the hidden folders of runs that were killed. */
    private static void removeLeftovers(Path into) throws IOException {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(into)) {
            for (Path child : children) {
                Matcher name = SCRATCH.matcher(String.valueOf(child.getFileName()));
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                    OwnedFolder.exclusive(child).delete(child);
                }
            }
        }
    }
}
