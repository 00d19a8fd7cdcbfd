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
    private final Map<Long, Digest> remembered;
    private final Map<Long, Digest> used = new ConcurrentHashMap<>();

    public FileHashes(Path file) throws IOException {
        state = new StateFile(file, 2);
        remembered = state.read(FileHashes::decode).orElse(Map.of());
    }

    /** Stands for the entry's kind, permissions, and content or link target. */
    public Digest of(TreeEntry entry) throws IOException {
        return entry.isFile()
                ? of(entry.file(), entry.stat())
                : Digest.of(entry.stat().kind().name() + entry.linkTarget());
    }

    /** Stands for a regular file's permissions and content. */
    public Digest of(Path file, FileStat stat) throws IOException {
        long key = stat.stamp() ^ Fingerprint.of(file.toString());
        Digest known = used.getOrDefault(key, remembered.get(key));
        boolean trusted = known != null || stat.settledAt(FileStat.now());
        Digest hash = known != null ? known : Digest.of(file, stat.size());
        if (trusted) {
            used.put(key, hash);
        }
        // Whether the group may write says only which umask made the checkout.
        return hash.plus(stat.permissions() & ~0020);
    }

    public void save(OwnedFolder owner) throws IOException {
        if (remembered.keySet().containsAll(used.keySet())) {
            return;
        }
        Map<Long, Digest> all = new HashMap<>(used);
        if (remembered.size() < used.size() + SPARE_ENTRIES) {
            all.putAll(remembered);
        }
        state.write(owner, out -> {
            out.writeInt(all.size());
            for (Map.Entry<Long, Digest> entry : all.entrySet()) {
                out.writeLong(entry.getKey());
                entry.getValue().write(out);
            }
        });
    }

    private static Map<Long, Digest> decode(DataInputStream in) throws IOException {
        int count = in.readInt();
        Map<Long, Digest> hashes = new HashMap<>(count * 2);
        for (int i = 0; i < count; i++) {
            hashes.put(in.readLong(), Digest.read(in));
        }
        return hashes;
    }
}
