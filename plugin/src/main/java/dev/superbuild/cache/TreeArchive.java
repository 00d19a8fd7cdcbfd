package dev.superbuild.cache;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.superbuild.archive.ArchiveContent;
import dev.superbuild.archive.ArchiveFile;
import dev.superbuild.archive.ArchiveFolder;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.archive.ArchiveReader;
import dev.superbuild.archive.ArchiveWriter;
import dev.superbuild.archive.Extraction;
import dev.superbuild.archive.SmallFiles;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.StateFile;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.files.TreeSync;
import dev.superbuild.plan.Layout;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A stage or a build folder as a store holds it: a {@code tar.zst} that is named by its own digest.
 *
 * @param modes those of the files whose mode is not the 644 or 755 that an archive gives them
 */
public record TreeArchive(String sha256, Map<String, Integer> modes) {
    private static final ArchiveName NAME =
            new ArchiveName("cached", "stage", ArchiveName.GENERIC, ArchiveFormat.TAR_ZST);

    /** Whether an archive can hold the entry. */
    public static boolean takes(TreeEntry entry) {
        return entry.stat().kind() != FileStat.Kind.OTHER && (entry.path() + entry.linkTarget()).indexOf('\uFFFD') < 0;
    }

    /** Writes {@link #packedIn} the folder {@code scratch}. */
    public static TreeArchive pack(List<TreeEntry> entries, Path scratch, int threads) throws IOException {
        Map<String, Integer> modes = new TreeMap<>();
        List<TreeEntry> below = new ArrayList<>();
        for (TreeEntry entry : entries) {
            below.add(new TreeEntry(Layout.STAGE + "/" + entry.path(), entry.file(), entry.stat(), entry.linkTarget()));
            if (entry.isFile() && entry.stat().permissions() != usualMode(entry)) {
                modes.put(entry.path(), entry.stat().permissions());
            }
        }
        ArchiveWriter writer = new ArchiveWriter(
                new ArchiveFolder(OwnedFolder.exclusive(scratch), scratch, scratch),
                NAME.format(),
                Instant.EPOCH,
                threads);
        return new TreeArchive(
                writer.write(List.of(new ArchiveContent(NAME, List.of(Layout.STAGE), below)))
                        .getFirst()
                        .sha256(),
                modes);
    }

    public static Path packedIn(Path scratch) {
        return scratch.resolve(NAME.fileName());
    }

    public CacheFile file(String subproject, String suffix) {
        return new CacheFile(subproject, sha256 + suffix, NAME.format().extension());
    }

    /** Makes {@code place} hold the archive's files. If the archive is damaged, it says how and leaves the place alone. */
    public Optional<String> unpack(
            Path file, OwnedFolder owner, Path place, Path scratch, ArchiveReader reader, int threads)
            throws IOException {
        Path folder = Files.createTempDirectory(owner.createFolder(scratch), "stage");
        try (SmallFiles smallFiles = new SmallFiles(threads)) {
            Extraction extraction = new Extraction(
                            new ArchiveFile(NAME, file, Map.of("its entry", sha256)), folder, true, smallFiles)
                    .run(reader);
            if (extraction.damage().isEmpty()) {
                Path top = extraction.roots().stream().findFirst().orElse(folder);
                List<TreeEntry> entries = new ArrayList<>();
                for (TreeEntry entry : FileTrees.scan(top)) {
                    entries.add(withMode(entry, owner));
                }
                if (top.equals(folder) || Files.exists(place, NOFOLLOW_LINKS)) {
                    TreeSync.sync(owner, entries, place, TreeSync.Method.MOVE);
                } else {
                    owner.move(top, place);
                }
            }
            return extraction.damage();
        } finally {
            owner.delete(folder);
        }
    }

    /** Also undoes this process's umask, which an install ignores too. */
    private TreeEntry withMode(TreeEntry entry, OwnedFolder owner) throws IOException {
        int mode = modes.getOrDefault(entry.path(), usualMode(entry));
        if (!entry.isFile() || entry.stat().permissions() == mode) {
            return entry;
        }
        owner.setMode(entry.file(), mode);
        return TreeEntry.of(entry.path(), entry.file());
    }

    private static int usualMode(TreeEntry entry) {
        return entry.stat().executable() ? 0755 : 0644;
    }

    public void write(DataOutputStream out) throws IOException {
        StateFile.writeText(out, sha256);
        out.writeInt(modes.size());
        for (Map.Entry<String, Integer> mode : modes.entrySet()) {
            StateFile.writeText(out, mode.getKey());
            out.writeShort(mode.getValue());
        }
    }

    public static TreeArchive read(DataInputStream in) throws IOException {
        String sha256 = HexFormat.of().formatHex(HexFormat.of().parseHex(StateFile.readText(in)));
        Map<String, Integer> modes = new TreeMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            modes.put(StateFile.readText(in), in.readShort() & 07777);
        }
        return new TreeArchive(sha256, modes);
    }
}
