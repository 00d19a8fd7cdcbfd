package dev.superbuild.build;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.superbuild.cmake.Hook;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Removes what earlier builds made and a clean build would not, since it could still be included or installed. */
record Leftovers(PlannedSubproject subproject, BuildFolder folder, Set<String> products) {

    /** The outputs of commands that no longer exist. */
    void removeOrphans(Set<String> earlier, Set<String> outputs) throws IOException {
        for (String output : earlier) {
            Path file = PathNames.resolve(folder.path(), output);
            if (!outputs.contains(output) && !products.contains(output) && !Files.isDirectory(file, NOFOLLOW_LINKS)) {
                folder.owner().delete(file);
            }
        }
    }

    /**
     * Commands that copy or install into a folder only ever add to it. So when all of them will run again, this
     * removes the undeclared files of each folder in the build that is shipped whole.
     */
    void removeUndeclared(Configuration configuration, Set<String> outputs) throws IOException {
        for (Path shipped : shippedFolders(configuration)) {
            Predicate<TreeEntry> made =
                    entry -> !entry.path().matches("(.*/)?(CMakeFiles|_deps|\\.ninja_\\w+|\\" + Hook.FOLDER + ")");
            List<TreeEntry> entries = FileTrees.scan(shipped, made);
            Collections.reverse(entries);
            for (TreeEntry entry : entries) {
                String path = PathNames.text(folder.path().relativize(entry.file()));
                if (!entry.isFolder() && !outputs.contains(path) && !products.contains(path)) {
                    folder.owner().delete(entry.file());
                } else if (entry.isFolder()) {
                    folder.owner().deleteIfEmptyFolder(entry.file());
                }
            }
        }
    }

    /** By their real paths, since one that is reached through a link may be anybody's. */
    List<Path> shippedFolders(Configuration configuration) throws IOException {
        List<Path> shipped = new ArrayList<>();
        for (Path path : subproject.install()
                ? configuration.installedFolders().stream().map(PathNames::path).toList()
                : subproject.outputs()) {
            Path real = Files.exists(path) ? path.toRealPath() : path;
            if (real.startsWith(folder.path()) && !real.equals(folder.path())) {
                shipped.add(real);
            }
        }
        return shipped;
    }
}
