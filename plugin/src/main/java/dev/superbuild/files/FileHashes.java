package dev.superbuild.files;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Content hashes, remembered between runs. A file is read again only when its metadata has moved. */
public final class FileHashes {
    /** Entries of files that this run did not see are kept for other selections, up to this many. */
    private static final int SPARE_ENTRIES = 200_000;

    private final StateFile state;
    private final Map<Long, Long> remembered;
    private final Map<Long, Long> used = new ConcurrentHashMap<>();

    public FileHashes(Path file) throws IOException {
        state = new StateFile(file, 1);
        remembered = state.read(FileHashes::decode).orElse(Map.of());
    }

    /** Stands for the entry's kind, permissions, and content or link target. */
    public long of(TreeEntry entry) throws IOException {
        return entry.isFile()
                ? of(entry.file(), entry.stat())
                : Fingerprint.of(entry.stat().kind().name() + entry.linkTarget());
    }

    /** Stands for a regular file's permissions and content. */
    public long of(Path file, FileStat stat) throws IOException {
        long key = stat.stamp() ^ Fingerprint.of(file.toString());
        Long known = used.getOrDefault(key, remembered.get(key));
        boolean trusted = known != null || stat.settledAt(FileStat.now());
        long hash = known != null ? known : Fingerprint.of(file);
        if (trusted) {
            used.put(key, hash);
        }
        // Whether the group may write says only which umask made the checkout.
        return hash + (stat.permissions() & ~0020);
    }

    public void save(OwnedFolder owner) throws IOException {
        if (remembered.keySet().containsAll(used.keySet())) {
            return;
        }
        Map<Long, Long> all = new HashMap<>(used);
        if (remembered.size() < used.size() + SPARE_ENTRIES) {
            all.putAll(remembered);
        }
        state.write(owner, out -> {
            out.writeInt(all.size());
            for (Map.Entry<Long, Long> entry : all.entrySet()) {
                out.writeLong(entry.getKey());
                out.writeLong(entry.getValue());
            }
        });
    }

    private static Map<Long, Long> decode(DataInputStream in) throws IOException {
        int count = in.readInt();
        Map<Long, Long> hashes = new HashMap<>(count * 2);
        for (int i = 0; i < count; i++) {
            hashes.put(in.readLong(), in.readLong());
        }
        return hashes;
    }
}
