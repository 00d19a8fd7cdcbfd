package dev.superbuild.goals;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.scaffold.InitRequest;
import dev.superbuild.scaffold.Scaffold;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Writes the files that an existing tree lacks, and overwrites none. */
public final class InitGoal {
    private InitGoal() {}

    public static void run(InitRequest request, Console console) throws IOException {
        Scaffold scaffold = Scaffold.propose(request);
        scaffold.summary().forEach(console::info);
        for (Map.Entry<Path, String> file : scaffold.files().entrySet()) {
            Files.createDirectories(requireNonNull(file.getKey().getParent()));
            Files.copy(new ByteArrayInputStream(file.getValue().getBytes(UTF_8)), file.getKey());
            console.info("Wrote " + file.getKey());
        }
        scaffold.warnings().forEach(console::warn);
    }
}
