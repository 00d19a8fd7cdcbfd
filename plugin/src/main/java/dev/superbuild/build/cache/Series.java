package dev.superbuild.build.cache;

import dev.superbuild.cache.CacheFile;
import dev.superbuild.cache.Store;
import dev.superbuild.files.Digest;
import dev.superbuild.files.StateFile;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The generations of one record, numbered from 0. A Maven repository cannot be listed, and by default lets no file be
 * replaced, so the newest is found by doubling and halving. A gap that a clean-up has left hides some generations at
 * worst, until new ones have filled it.
 */
public final class Series {
    private static final int MOST = 1 << 30;

    private final Records records;
    private final String subproject;
    private final Digest key;
    private final String extension;

    /** A remote store takes a damaged file for absent, but may refuse another in its place. */
    private volatile int firstUnseen;

    Series(Records records, String subproject, Digest key, String extension) {
        this.records = records;
        this.subproject = subproject;
        this.key = key;
        this.extension = extension;
    }

    Store store() {
        return records.store();
    }

    /** Up to {@code most} of the last generations, the newest first. Each is read when its turn comes. */
    public <T> Stream<T> last(int most, StateFile.Decoder<T> decoder) {
        int length = length();
        firstUnseen = Math.max(firstUnseen, length);
        return IntStream.range(0, Math.min(most, length))
                .mapToObj(age -> records.read(file(length - 1 - age), decoder))
                .flatMap(Optional::stream);
    }

    public boolean isEmpty() {
        return !store().has(file(0));
    }

    public void append(StateFile.Encoder encoder) throws IOException {
        records.write(file(Math.max(length(), store().isRemote() ? firstUnseen : 0)), encoder);
    }

    private int length() {
        int present = -1;
        int absent = 0;
        while (absent < MOST && store().has(file(absent))) {
            present = absent;
            absent = 2 * absent + 1;
        }
        while (absent - present > 1) {
            int middle = (present + absent) >>> 1;
            if (store().has(file(middle))) {
                present = middle;
            } else {
                absent = middle;
            }
        }
        return absent;
    }

    private CacheFile file(int number) {
        return new CacheFile(subproject, key + "-" + number, extension);
    }
}
