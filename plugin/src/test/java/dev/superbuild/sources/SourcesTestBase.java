package dev.superbuild.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.archive.Sha256;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project with one subproject, "lib", whose files come from the folder {@code upstream}. */
abstract class SourcesTestBase {
    @TempDir
    Path temp;

    Project project;
    Project upstream;

    @BeforeEach
    void writeUpstream() throws IOException {
        project = new Project(temp.resolve("project"));
        project.cache = temp.resolve("cache");
        upstream = new Project(temp.resolve("lib-1.0"));
        upstream.cmake(".", "NONE", "install(FILES value.txt DESTINATION share)")
                .write("value.txt", "one\n");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    void source(String keys, Object... values) throws IOException {
        project.manifest("[subprojects.lib]\nsource = { " + keys.formatted(values) + " }\n");
    }

    String builtValue() throws IOException {
        project.build();
        return project.read("dist/share/value.txt").strip();
    }

    void clean() throws IOException {
        Project.delete(project.output(""));
    }

    /** Packs upstream into the temporary folder, and returns the digest. */
    String pack(String name) throws IOException {
        if (name.endsWith(".zip")) {
            Project.exec(temp, "cmake", "-E", "tar", "cf", name, "--format=zip", "lib-1.0");
        } else {
            String flag = Map.of("gz", "-z", "xz", "-J", "bz2", "-j").getOrDefault(name.replaceAll(".*\\.", ""), "");
            Project.exec(
                    temp,
                    "cmake",
                    "-E",
                    "tar",
                    "cf" + flag.replace("-", ""),
                    name,
                    name.endsWith(".zst") ? "--zstd" : "--format=paxr",
                    "lib-1.0");
        }
        return Sha256.of(temp.resolve(name));
    }

    static String git(Path folder, String... arguments) throws IOException {
        Needs.program("git");
        Stream<String> git = Stream.of(
                "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always");
        return Project.exec(folder, Stream.concat(git, Stream.of(arguments)).toArray(String[]::new));
    }

    static String commit(Path folder) throws IOException {
        git(folder, "init", "-q", "-b", "main");
        git(folder, "add", ".");
        git(folder, "commit", "-q", "-m", "Change");
        return git(folder, "rev-parse", "HEAD");
    }

    void assertNoFileHolds(String secret) throws IOException {
        assertThat(project.console.infos).noneMatch(line -> line.contains(secret));
        for (Path folder : List.of(project.output(""), project.cache)) {
            for (TreeEntry entry : FileTrees.scan(folder)) {
                assertThat(entry.isFile() ? Files.readString(entry.file(), ISO_8859_1) : "")
                        .as(entry.path())
                        .doesNotContain(secret);
            }
        }
    }
}
