package dev.superbuild.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.TextFiles;
import dev.superbuild.process.Command;
import dev.superbuild.process.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs git's read-only commands in one folder. */
record Git(Path program, Path folder, Map<String, String> environment) {

    /** What a command printed, and how it ended. */
    record Answer(int exitCode, String output, String errors) {
        boolean succeeded() {
            return exitCode == 0;
        }
    }

    static Git in(Path folder, Map<String, String> environment) {
        Path program = Programs.find("git", environment)
                .orElseThrow(() -> new SuperbuildException(
                        "superbuild.since needs git, which is not on PATH.\n  Install it, or leave the property out."));
        Map<String, String> variables = new HashMap<>(environment);
        GitHead.VARIABLES_OF_A_CHECKOUT.forEach(variables::remove);
        variables.put("GIT_OPTIONAL_LOCKS", "0");
        return new Git(program, folder, Map.copyOf(variables));
    }

    Git in(Path other) {
        return new Git(program, other, environment);
    }

    Answer ask(String... arguments) throws IOException {
        // With this setting off, a file that was only touched would count as changed.
        List<String> words = new ArrayList<>(List.of(program.toString(), "-c", "diff.autoRefreshIndex=true"));
        words.addAll(List.of(arguments));
        OwnedFolder scratch = OwnedFolder.temporary("superbuild-git");
        Path errors = scratch.root().resolve("errors");
        try {
            Process process = new Command(words, folder, environment)
                    .toProcessBuilder()
                    .redirectError(errors.toFile())
                    .start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Answer(
                    process.onExit().join().exitValue(),
                    output,
                    TextFiles.read(errors).strip());
        } finally {
            scratch.delete(scratch.root());
        }
    }

    /** The NUL-terminated fields that a command prints. It must succeed. */
    List<String> fields(String... arguments) throws IOException {
        Answer answer = ask(arguments);
        if (!answer.succeeded()) {
            throw new SuperbuildException(
                    "git %s failed in %s: %s\n  Repair the checkout, or leave out superbuild.since."
                            .formatted(arguments[0], folder, answer.errors()));
        }
        return Stream.of(answer.output().split("\0", -1))
                .filter(field -> !field.isEmpty())
                .toList();
    }

    /** The id of the commit that a name stands for. */
    Optional<String> commit(String name) throws IOException {
        Answer answer = ask("rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}");
        return Optional.of(answer.output().strip()).filter(id -> answer.succeeded() && id.matches("[0-9a-f]+"));
    }

    boolean isShallow() throws IOException {
        return ask("rev-parse", "--is-shallow-repository").output().startsWith("true");
    }
}
