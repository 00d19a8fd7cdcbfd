package dev.superbuild.build;

import dev.superbuild.Project;
import dev.superbuild.cache.LocalStore;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.goals.BuildGoal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Checkouts in several folders that share one cache. */
abstract class CacheTestBase {
    static final String MANIFEST = """
            [subprojects.core]
            source = "core"
            [subprojects.app]
            source = "app"
            runtime_deps = ["core"]
            """;

    @TempDir
    Path temp;

    String size = "1GB";

    Path cache() {
        return temp.resolve("cache");
    }

    Project checkout(String folder) throws IOException {
        Project project = new Project(temp.resolve(folder));
        project.stores = console -> List.of(new LocalStore(cache(), size, console));
        return project;
    }

    Project sdk(String folder) throws IOException {
        return checkout(folder).library("core", 1).program("app", "core").manifest(MANIFEST);
    }

    /** One subproject "a" that needs no compiler. */
    Project plain(String folder, String body) throws IOException {
        return checkout(folder)
                .cmake("a", "NONE", body)
                .write("a/data", "1")
                .manifest("[subprojects.a]\nsource = 'a'\n");
    }

    static List<String> outcomes(Project project) throws IOException {
        return project.run(BuildGoal::build).stream()
                .map(result -> result.outcome().label())
                .toList();
    }

    List<Path> stored(String ending) throws IOException {
        return FileTrees.scan(cache()).stream()
                .filter(entry -> entry.isFile() && entry.path().endsWith(ending))
                .map(TreeEntry::file)
                .toList();
    }
}
