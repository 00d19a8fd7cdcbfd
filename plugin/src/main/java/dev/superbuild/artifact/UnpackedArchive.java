package dev.superbuild.artifact;

import dev.superbuild.archive.ArchiveName;
import dev.superbuild.files.StateFile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one archive put into a folder, and the release that it came from.
 *
 * @param product {@code GROUP:ARTIFACT}; empty, like the version, if the release did not say
 * @param origin where the archives were found
 * @param marks the {@link ContentMark} of each file and link, by its path
 * @param folders those of its folders that an unpack made
 */
record UnpackedArchive(
        String product,
        String version,
        String origin,
        ArchiveName name,
        String sha256,
        Map<String, Long> marks,
        Set<String> folders) {
    static String productOf(Catalog catalog) {
        return catalog.release()
                .map(release -> release.group() + ":" + release.name())
                .orElse("");
    }

    static String versionOf(Catalog catalog) {
        return catalog.release().map(Coordinates::version).orElse("");
    }

    void write(DataOutputStream out) throws IOException {
        for (String text : List.of(product, version, origin, name.fileName(), sha256)) {
            StateFile.writeText(out, text);
        }
        out.writeInt(marks.size());
        for (Map.Entry<String, Long> mark : marks.entrySet()) {
            StateFile.writeText(out, mark.getKey());
            out.writeLong(mark.getValue());
        }
        StateFile.writeTexts(out, folders);
    }

    static UnpackedArchive read(DataInputStream in) throws IOException {
        UnpackedArchive archive = new UnpackedArchive(
                StateFile.readText(in),
                StateFile.readText(in),
                StateFile.readText(in),
                ArchiveName.parse(StateFile.readText(in)).orElseThrow(EOFException::new),
                StateFile.readText(in),
                new HashMap<>(),
                new HashSet<>());
        for (int left = in.readInt(); left > 0; left--) {
            archive.marks.put(StateFile.readText(in), in.readLong());
        }
        archive.folders.addAll(StateFile.readTexts(in));
        return archive;
    }
}
