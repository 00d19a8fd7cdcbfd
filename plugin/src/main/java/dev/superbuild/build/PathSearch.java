package dev.superbuild.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Looks for absolute paths in the bytes of a stage. A compiler may spread a string over instructions, eight bytes to
 * each, so a file counts as holding a path if it has all those pieces.
 */
final class PathSearch {
    private static final int PIECE = 8;
    private static final int BUFFER_BYTES = 256 * 1024;

    private final List<String> paths;
    private final byte[] buffer = new byte[BUFFER_BYTES];

    PathSearch(Set<String> folders) {
        paths = folders.stream()
                .filter(folder -> PathNames.andParents(PathNames.parent(folder)).noneMatch(folders::contains))
                .toList();
    }

    boolean findsIn(Stage stage) throws IOException {
        for (Stage.Item item : stage.items()) {
            TreeEntry entry = item.entry();
            for (String path : paths) {
                if ((entry.path() + " /" + entry.linkTarget()).contains(path)
                        || (entry.isFile() && holdsPieces(entry.file(), path))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The last piece is the rarest, so most files are read once. */
    private boolean holdsPieces(Path file, String path) throws IOException {
        String bytes = new String(path.getBytes(UTF_8), ISO_8859_1);
        for (int start = Math.max(0, bytes.length() / PIECE - 1) * PIECE; start >= 0; start -= PIECE) {
            if (!holds(file, bytes.substring(start, Math.min(bytes.length(), start + PIECE)))) {
                return false;
            }
        }
        return true;
    }

    private boolean holds(Path file, String piece) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            for (int kept = 0; ; kept = PIECE) {
                int length = kept + in.readNBytes(buffer, kept, buffer.length - kept);
                if (new String(buffer, 0, length, ISO_8859_1).contains(piece)) {
                    return true;
                }
                if (length < buffer.length) {
                    return false;
                }
                System.arraycopy(buffer, length - PIECE, buffer, 0, PIECE);
            }
        }
    }
}
