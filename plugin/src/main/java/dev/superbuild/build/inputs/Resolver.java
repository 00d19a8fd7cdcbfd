package dev.superbuild.build.inputs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the links in a path, one name at a time, and remembers each step. */
final class Resolver {
    private static final int MOST_LINKS = 40;
    private static final Resolved ROOT = new Resolved("", List.of(), null);

    private final Map<String, Resolved> shared;
    private final Map<String, Resolved> own = new HashMap<>();

    /**
     * @param path with no link in it; empty for the root
     * @param links those that were followed
     * @param missing the highest part of the path that does not exist
     */
    record Resolved(
            String path, List<String> links, @Nullable String missing) {}

    /** {@code shared} remembers the system's folders for the whole run. */
    Resolver(Map<String, Resolved> shared) {
        this.shared = shared;
    }

    Resolved resolve(String path) throws IOException {
        return resolve(path, 0);
    }

    /** For a call that acts on a link itself. */
    String resolveFolderOf(String path) throws IOException {
        String trimmed = path.endsWith("/") ? path.replaceFirst("/+$", "") : path;
        String name = PathNames.fileName(trimmed);
        return name.equals(".") || name.equals("..")
                ? resolve(trimmed).path
                : resolve(PathNames.parent(trimmed)).path + "/" + name;
    }

    private Resolved resolve(String path, int depth) throws IOException {
        if (path.isEmpty()) {
            return ROOT;
        }
        Map<String, Resolved> known = path.startsWith("/usr/") || path.startsWith("/lib") ? shared : own;
        Resolved resolved = known.get(path);
        if (resolved == null) {
            resolved = step(resolve(PathNames.parent(path), depth), PathNames.fileName(path), depth);
            known.put(path, resolved);
        }
        return resolved;
    }

    private Resolved step(Resolved folder, String name, int depth) throws IOException {
        if (name.isEmpty() || name.equals(".")) {
            return folder;
        }
        if (name.equals("..")) {
            return new Resolved(PathNames.parent(folder.path), folder.links, folder.missing);
        }
        String path = folder.path + "/" + name;
        Path file = PathNames.path(path);
        if (folder.missing != null || !Files.exists(file, NOFOLLOW_LINKS) || depth > MOST_LINKS) {
            return new Resolved(path, folder.links, folder.missing == null ? path : folder.missing);
        }
        if (!Files.isSymbolicLink(file)) {
            return new Resolved(path, folder.links, null);
        }
        String target = PathNames.text(Files.readSymbolicLink(file));
        Resolved end = resolve(target.startsWith("/") ? target : folder.path + "/" + target, depth + 1);
        return new Resolved(
                end.path,
                Stream.of(folder.links, List.of(path), end.links)
                        .flatMap(List::stream)
                        .toList(),
                end.missing);
    }
}
