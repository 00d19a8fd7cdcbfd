package dev.superbuild.build.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.cmake.Hook;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.process.Command;
import dev.superbuild.process.JobBudget;
import dev.superbuild.process.Jobserver;
import dev.superbuild.process.Programs;
import dev.superbuild.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The program that compiles run through.
 *
 * @param command empty if there is none
 * @param remoteJobs the limit on the compiles that it runs elsewhere; 0 if they count as local jobs
 */
public record CompilerLauncher(List<String> command, int remoteJobs) {
    private static final int ICECC_JOBS_PER_LOCAL_JOB = 4;

    /** What the user asked for. */
    public record Request(Optional<String> launcher, Optional<Integer> jobs) {
        public static final Request NONE = new Request(Optional.empty(), Optional.empty());

        public Request {
            if (jobs.isPresent() && (launcher.isEmpty() || jobs.get() < 0 || jobs.get() > JobBudget.MAX_JOBS)) {
                throw new SuperbuildException(
                        "superbuild.launcher.jobs is " + jobs.get() + ".\n  Give a number from 0 to "
                                + JobBudget.MAX_JOBS + ", and name the program in superbuild.launcher.");
            }
        }
    }

    public static CompilerLauncher of(Request request, Path root, Map<String, String> environment, int localJobs)
            throws IOException {
        if (request.launcher().isEmpty()) {
            return new CompilerLauncher(List.of(), 0);
        }
        String text = request.launcher().get();

        List<String> command = new ArrayList<>(
                Files.isRegularFile(PathNames.resolve(root, text)) ? List.of(text) : List.of(text.split("\\s+", -1)));
        String name = command.getFirst();
        Path program = (name.contains("/")
                        ? Optional.of(PathNames.resolve(root, name)).filter(Files::isExecutable)
                        : Programs.find(name, environment))
                .orElseThrow(() -> new SuperbuildException("superbuild.launcher: \"" + name
                        + "\" is not a program on PATH.\n  Install it, or give its path."));
        command.set(0, PathNames.text(program));
        int jobs = request.jobs().isPresent()
                ? request.jobs().get()
                : usualJobs(command.getFirst(), root, environment, localJobs);
        return new CompilerLauncher(command, FileStat.POSIX ? jobs : 0);
    }

    private static int usualJobs(String launcher, Path root, Map<String, String> environment, int localJobs)
            throws IOException {
        String last = PathNames.fileName(launcher).equals("ccache")
                ? environment.getOrDefault("CCACHE_PREFIX", "")
                : launcher;
        int jobs = switch (PathNames.fileName(last)) {
            case "distcc" -> distccSlots(last, root, environment);
            case "icecc" -> ICECC_JOBS_PER_LOCAL_JOB * localJobs;
            default -> 0;
        };
        return jobs > localJobs ? Math.min(jobs, JobBudget.MAX_JOBS) : 0;
    }

    private static int distccSlots(String distcc, Path root, Map<String, String> environment) throws IOException {
        Optional<Path> program = Programs.find(distcc, environment);
        if (program.isEmpty()) {
            return 0;
        }
        Process process = new Command(List.of(program.get().toString(), "-j"), root, environment)
                .toProcessBuilder()
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String answer = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        return answer.matches("\\d{1,6}") ? Integer.parseInt(answer) : 0;
    }

    /** Writes the script that CMake takes for the launcher, and returns the arguments for configure. */
    List<String> install(Path buildFolder) throws IOException {
        if (command.isEmpty()) {
            return List.of();
        }
        Path script = buildFolder.resolve(Hook.LAUNCHER);
        OwnedFolder owner = OwnedFolder.exclusive(buildFolder);
        owner.write(
                script,
                "#!/bin/sh\nset -- " + new Shell(Secrets.NONE).line(command) + " \"$@\"\n" + Jobserver.remoteCompile());
        owner.setMode(script, 0755);
        String launcher = FileStat.POSIX ? PathNames.text(script) : String.join(";", command);
        return Stream.of("C", "CXX", "OBJC", "OBJCXX", "CUDA", "HIP")
                .map(language -> "-DCMAKE_" + language + "_COMPILER_LAUNCHER=" + launcher)
                .toList();
    }
}
