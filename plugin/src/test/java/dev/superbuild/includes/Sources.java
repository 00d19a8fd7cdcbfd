package dev.superbuild.includes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder of sources, and the scans of them. */
record Sources(Path root) {
    static Sources in(Path temporary) throws IOException {
        return new Sources(temporary.toRealPath());
    }

    Sources write(String name, String text) throws IOException {
        Path file = PathNames.resolve(root, name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
        return this;
    }

    /** Writes headers that differ from each other and hold no directive. */
    Sources headers(String... names) throws IOException {
        for (String name : names) {
            write(name, "// " + name + "\n");
        }
        return this;
    }

    String path(String name) {
        return PathNames.text(PathNames.resolve(root, name));
    }

    /** The command is split at spaces. */
    Compilation compilation(String source, String command) {
        return new Compilation(path(source), List.of(command.split(" ", -1)), root);
    }

    Reads scan(String source, String command) throws IOException {
        return scan(List.of(compilation(source, command))).getFirst();
    }

    List<Reads> scan(List<Compilation> compilations) throws IOException {
        return Scanners.scan(root.resolve("state"), System.getenv(), compilations);
    }

    /** The files that lie in this folder, relative to it. */
    List<String> own(Stream<String> files) {
        String prefix = PathNames.text(root) + "/";
        return files.filter(file -> file.startsWith(prefix))
                .map(file -> file.substring(prefix.length()))
                .sorted()
                .toList();
    }

    /** Scans, and checks that the result is sure and is just what the compiler lists. */
    Reads scanExactly(String source, String command) throws IOException {
        Reads reads = scan(source, command);
        assertThat(reads.unsure()).isEmpty();
        assertThat(reads.files()).containsExactlyInAnyOrderElementsOf(RealCompiler.reads(compilation(source, command)));
        return reads;
    }
}
