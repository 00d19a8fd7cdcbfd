package dev.superbuild.build.cache;

import dev.superbuild.archive.ZstdBytes;
import dev.superbuild.cache.CacheFile;
import dev.superbuild.cache.Store;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.StateFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The small files of one store. Each states its own name, so that none can pass for another. They are compressed,
 * since a repository manager refuses a file whose type it cannot tell.
 */
record Records(Store store, OwnedFolder owner, Path scratch) {
    /** Each key has it too, so that versions can share a cache. */
    static final int FORMAT = 3;

    private static final int MOST_BYTES = 256 << 20;

    /** Nothing if the file is absent or damaged. */
    <T> Optional<T> read(CacheFile file, StateFile.Decoder<T> decoder) {
        Optional<Path> found = store.get(file, scratch);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        try {
            Optional<T> content = StateFile.decode(ZstdBytes.read(found.get(), MOST_BYTES), FORMAT, in -> {
                if (!StateFile.readText(in).equals(file.name())) {
                    throw new EOFException();
                }
                return decoder.read(in);
            });
            if (content.isEmpty()) {
                store.reject(file, "its checksum, its name or its layout is wrong");
            }
            return content;
        } catch (NoSuchFileException | SuperbuildException evictedOrNoZstd) {
            return Optional.empty();
        } catch (IOException failure) {
            store.reject(file, SuperbuildException.of(failure).getMessage());
            return Optional.empty();
        }
    }

    boolean write(CacheFile file, StateFile.Encoder encoder) throws IOException {
        byte[] bytes = StateFile.encode(FORMAT, out -> {
            StateFile.writeText(out, file.name());
            encoder.write(out);
        });
        Path content = scratch.resolve(file.name());
        owner.write(content, out -> out.write(ZstdBytes.compress(bytes)));
        return bytes.length <= MOST_BYTES && store.put(file, content);
    }
}
