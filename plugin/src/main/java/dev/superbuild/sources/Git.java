package dev.superbuild.sources;

import static java.util.stream.Collectors.joining;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.process.Command;
import dev.superbuild.process.LogExcerpt;
import dev.superbuild.process.Programs;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs git as a subproject's "fetch" step. */
record Git(Steps steps, GitEnvironment environment) {
    private static final String STEP = "fetch";
    private static final int SHOWN_LINES = 10;

    /** How a command ended. */
    record Result(boolean succeeded, String output) {}

    Result attempt(Path folder, List<Address> servers, String... arguments) throws IOException {
        Path git = Programs.find("git", environment.inherited())
                .orElseThrow(() -> new SuperbuildException(
                        "git is not on PATH.\n  Install git 2.31 or later; repositories and patches need it."));
        List<String> line = new ArrayList<>(List.of(git.toString(), "-C", folder.toString()));
        line.addAll(List.of(arguments));
        AtomicInteger exitCode = new AtomicInteger();
        String output = steps.outputOf(STEP, line, (command, runner) -> {
            Command ours = new Command(command.arguments(), command.folder(), environment.reaching(servers));
            exitCode.set(steps.holding(1).run(ours, runner));
            return 0;
        });
        return new Result(exitCode.get() == 0, output);
    }

    SuperbuildException failure(String problem, Result result, String remedy) {
        String excerpt = result.output()
                .lines()
                .filter(line -> !line.isBlank())
                .limit(SHOWN_LINES)
                .map(line -> "\n    " + LogExcerpt.printable(steps.shown(line)))
                .collect(joining());
        return new SuperbuildException(problem + ":" + excerpt + "\n  " + remedy + "\n  Log: " + steps.log(STEP));
    }

    OwnedFolder owner() {
        return steps.site().owner();
    }

    Path folder() {
        return steps.site().folder();
    }
}
