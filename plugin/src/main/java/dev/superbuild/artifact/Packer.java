package dev.superbuild.artifact;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.archive.ArchiveContent;
import dev.superbuild.archive.ArchiveFolder;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.archive.ArchiveWriter;
import dev.superbuild.archive.WrittenArchive;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.Heartbeat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Splits a tree into components and brings their archives up to date. */
public final class Packer {
    private Packer() {}

    /** Returns an archive for each component of each artifact, in order. Writes nothing if the split has errors. */
    public static List<PackedArchive> pack(PackRequest request, Console console) throws IOException {
        ArchiveFolder folder = request.archives();
        ArchiveWriter writer = new ArchiveWriter(folder, request.format(), request.timestamp(), request.threads());
        List<ArchiveContent> contents = Splitter.split(request, console);
        folder.keepOnly(contents.stream().map(ArchiveContent::name).collect(toSet()));
        Iterator<WrittenArchive> results = Heartbeat.during("Packing", console, () -> writer.write(contents))
                .iterator();

        List<PackedArchive> archives = new ArrayList<>();
        for (ArchiveContent content : contents) {
            WrittenArchive written = results.next();
            ArchiveName name = content.name();
            archives.add(new PackedArchive(
                    name,
                    folder.archive(name),
                    folder.checksum(name),
                    written.sha256(),
                    written.size(),
                    ContentSizes.of(content),
                    written.unchanged()));
        }
        announce(archives, console);
        return archives;
    }

    private static void announce(List<PackedArchive> archives, Console console) {
        int unchanged = 0;
        for (PackedArchive archive : archives) {
            if (archive.unchanged()) {
                unchanged++;
            } else {
                console.info("Packed " + archive.name().fileName() + ": " + Wording.count(archive.files(), "file")
                        + ", " + Wording.size(archive.size()));
            }
        }
        if (unchanged > 0) {
            console.info(Wording.count(unchanged, "archive") + " unchanged");
        }
    }
}
