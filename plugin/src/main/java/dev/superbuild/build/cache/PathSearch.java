package dev.superbuild.build.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.build.stage.Stage;
import dev.superbuild.files.ByteWindows;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Looks for absolute paths in the bytes of a stage. A compiler may spread a string over instructions, eight bytes to
 * each, so a file counts as holding a path if it has all those pieces. Wide strings are looked for whole.
 */
final class PathSearch {
    private static final int PIECE = 8;

    private final List<Sought> paths;

    /** A path, and its bytes as Latin-1 text: in pieces, the last first, and as wide strings. */
    private record Sought(String text, List<String> pieces, List<String> wide) {
        static Sought of(String path) {
            String bytes = new String(path.getBytes(UTF_8), ISO_8859_1);
            List<String> pieces = new ArrayList<>();
            for (int start = Math.max(0, bytes.length() / PIECE - 1) * PIECE; start >= 0; start -= PIECE) {
                pieces.add(bytes.substring(start, Math.min(bytes.length(), start + PIECE)));
            }
            return new Sought(
                    path,
                    pieces,
                    Stream.of("UTF-16LE", "UTF-32LE")
                            .map(charset -> new String(path.getBytes(Charset.forName(charset)), ISO_8859_1))
                            .toList());
        }
    }

    PathSearch(Set<String> folders) {
        paths = folders.stream()
                .filter(folder -> PathNames.andParents(PathNames.parent(folder)).noneMatch(folders::contains))
                .map(Sought::of)
                .toList();
    }

    boolean findsIn(Stage stage) throws IOException {
        for (Stage.Item item : stage.items()) {
            TreeEntry entry = item.entry();
            for (Sought path : paths) {
                if ((entry.path() + " /" + entry.linkTarget()).contains(path.text)
                        || (entry.isFile() && holds(entry.file(), path))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The last piece is the rarest, so most files are searched only for that. */
    private static boolean holds(Path file, Sought path) throws IOException {
        Set<String> first = found(file, List.of(path.pieces.getFirst(), path.wide.getFirst(), path.wide.get(1)));
        return path.wide.stream().anyMatch(first::contains)
                || (!first.isEmpty() && found(file, path.pieces).containsAll(path.pieces));
    }

    private static Set<String> found(Path file, List<String> texts) throws IOException {
        Set<String> found = new HashSet<>();
        ByteWindows.forEach(
                file,
                texts.stream().mapToInt(String::length).max().orElseThrow(),
                window -> texts.stream().filter(window::contains).forEach(found::add));
        return found;
    }
}
