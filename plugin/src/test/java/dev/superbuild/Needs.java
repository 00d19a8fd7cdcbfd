package dev.superbuild;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Skips a test whose program or data is absent, or fails it where {@code tests.required} is set. */
public final class Needs {
    private Needs() {}

    /** The program's path on PATH. */
    public static Path program(String name) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        need(found.isPresent(), name + " is not on PATH");
        return found.orElseThrow();
    }

    /** The folder that a system property names, such as {@code conformance.dir}. */
    public static Path folder(String property) {
        String value = System.getProperty(property, "");
        need(!value.isBlank() && Files.isDirectory(Path.of(value)), "-D" + property + " does not name a folder");
        return Path.of(value);
    }

    /** For mounting a file system. */
    public static void root() {
        need(System.getProperty("user.name").equals("root"), "the user is not root");
    }

    private static void need(boolean present, String message) {
        if (Boolean.getBoolean("tests.required")) {
            assertThat(present).withFailMessage(message).isTrue();
        } else if (!present) {
            System.out.println("Skipping a test: " + message);
            Assumptions.abort(message);
        }
    }
}
