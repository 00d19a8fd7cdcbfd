package dev.superbuild.build;

import static java.util.Objects.requireNonNull;

import dev.superbuild.build.ConfigureProducts.Product;
import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.Mentions;
import dev.superbuild.files.FileHashes;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.StateFile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * The files that custom commands write into a build folder, declared or not, as the last finished build left them.
 * Knowing their content stops a rerun that changes nothing from cascading, and carries one that does to its readers.
 */
final class GeneratedFiles {
    private final BuildFolder folder;
    private final FileHashes hashes;
    private final StateFile state;
    private Map<String, Product> known;

    GeneratedFiles(BuildFolder folder, FileHashes hashes) throws IOException {
        this.folder = folder;
        this.hashes = hashes;
        state = new StateFile(folder.path().resolve(Hook.FOLDER).resolve("generated"), 1);
        known = state.read(GeneratedFiles::decode).orElse(Map.of());
    }

    /** Gives each file that was written again with the same content its old time back. */
    void restoreTimes() throws IOException {
        for (Map.Entry<String, Product> file : known.entrySet()) {
            Product old = file.getValue();
            if (read(file.getKey())
                    .filter(now -> now.hash() == old.hash() && !now.equals(old))
                    .isPresent()) {
                folder.owner()
                        .setTime(PathNames.path(file.getKey()), FileTime.from(old.modified(), TimeUnit.NANOSECONDS));
            }
        }
    }

    /** After a build: the absolute paths of the files whose content it changed. */
    Set<String> update(List<Edge> edges) throws IOException {
        Map<String, Product> now = new HashMap<>();
        for (String path : candidates(edges)) {
            read(path).ifPresent(product -> now.put(path, product));
        }
        Set<String> changed = new HashSet<>(now.keySet());
        changed.removeIf(path -> !known.containsKey(path)
                || known.get(path).hash() == requireNonNull(now.get(path)).hash());
        if (!now.equals(known)) {
            state.write(folder.owner(), out -> encode(now, out));
            known = now;
        }
        return changed;
    }

    private Set<String> candidates(List<Edge> edges) {
        Set<String> paths = new HashSet<>();
        Mentions.absolutePathsOf(edges.stream()).forEach(paths::add);
        edges.forEach(edge -> paths.addAll(edge.inputs()));
        for (Edge edge : edges) {
            edge.outputs().forEach(edge.kind() == Edge.Kind.CUSTOM ? paths::add : paths::remove);
        }
        String prefix = PathNames.text(folder.path()) + "/";
        paths.removeIf(path -> !path.startsWith(prefix)
                || path.startsWith(prefix + Hook.FOLDER)
                || path.contains("/compiler_depend.")
                || folder.record().details().products().containsKey(path.substring(prefix.length())));
        return paths;
    }

    private Optional<Product> read(String path) throws IOException {
        Path file = PathNames.path(path);
        Optional<FileStat> stat = FileStat.following(file).filter(each -> each.kind() == FileStat.Kind.FILE);
        return stat.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new Product(hashes.of(file, stat.get()), stat.get().modified()));
    }

    private static void encode(Map<String, Product> files, DataOutputStream out) throws IOException {
        out.writeInt(files.size());
        for (Map.Entry<String, Product> file : files.entrySet()) {
            StateFile.writeText(out, file.getKey());
            out.writeLong(file.getValue().hash());
            out.writeLong(file.getValue().modified());
        }
    }

    private static Map<String, Product> decode(DataInputStream in) throws IOException {
        Map<String, Product> files = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            files.put(StateFile.readText(in), new Product(in.readLong(), in.readLong()));
        }
        return files;
    }
}
