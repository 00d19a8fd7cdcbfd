package dev.superbuild.build.incremental;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.superbuild.build.inputs.Bookkeeping;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.StateFile;
import dev.superbuild.files.TreeEntry;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The files of a build folder at one moment, which shows what tests and builds by hand have done to it since.
 *
 * @param stamps by relative path; each moves whenever its file is written, replaced or has its mode set
 */
record Snapshot(Map<String, Long> stamps) {
    private static final long FOLDER = 0;

    static Snapshot of(Path build) throws IOException {
        Map<String, Long> stamps = new HashMap<>();
        for (TreeEntry entry : FileTrees.scan(build, each -> !Bookkeeping.includes(each.path()))) {
            stamps.put(entry.path(), stampOf(entry.stat()));
        }
        return new Snapshot(stamps);
    }

    /** Not the change time, which a new hard link moves too. */
    private static long stampOf(FileStat stat) {
        return stat.kind() == FileStat.Kind.FOLDER
                ? FOLDER
                : new Fingerprint()
                        .add(stat.size())
                        .add(stat.modified())
                        .add(stat.inode())
                        .add(stat.permissions())
                        .value();
    }

    /** Whether the path, which it has, is still as it was. */
    boolean stillHolds(String path, Path file) throws IOException {
        return Files.exists(file, NOFOLLOW_LINKS) && Objects.equals(stamps.get(path), stampOf(FileStat.of(file)));
    }

    boolean has(String path) {
        return stamps.containsKey(path);
    }

    boolean isFolder(String path) {
        return stamps.getOrDefault(path, 1L) == FOLDER;
    }

    /** The paths that were added, changed or removed, children before their parents. */
    List<String> differencesFrom(Snapshot earlier) {
        return Stream.concat(
                        stamps.keySet().stream(),
                        earlier.stamps.keySet().stream().filter(path -> !has(path)))
                .filter(path -> !Objects.equals(stamps.get(path), earlier.stamps.get(path)))
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(stamps.size());
        for (Map.Entry<String, Long> stamp : stamps.entrySet()) {
            StateFile.writeText(out, stamp.getKey());
            out.writeLong(stamp.getValue());
        }
    }

    static Snapshot read(DataInputStream in) throws IOException {
        Map<String, Long> stamps = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            stamps.put(StateFile.readText(in), in.readLong());
        }
        return new Snapshot(stamps);
    }
}
