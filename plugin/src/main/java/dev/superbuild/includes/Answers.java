package dev.superbuild.includes;

import dev.superbuild.files.FileStat;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.StateFile;
import dev.superbuild.files.TextFiles;
import dev.superbuild.process.Command;
import dev.superbuild.process.Launcher;
import dev.superbuild.process.Programs;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Runs compilers on the probe, and keeps what they say for as long as they stay the same. */
final class Answers {
    private static final int VERSION = 1;
    private static final List<String> VARIABLES = List.of(
            "PATH",
            "CPATH",
            "C_INCLUDE_PATH",
            "CPLUS_INCLUDE_PATH",
            "GCC_EXEC_PREFIX",
            "COMPILER_PATH",
            "CCC_OVERRIDE_OPTIONS",
            "SDKROOT",
            "MACOSX_DEPLOYMENT_TARGET",
            "NVCC_PREPEND_FLAGS",
            "NVCC_APPEND_FLAGS",
            "NVCC_CCBIN",
            "CUDA_PATH",
            "ROCM_PATH",
            "HIP_PATH",
            "HIP_PLATFORM",
            "HIPCC_COMPILE_FLAGS_APPEND");

    private final Path stateFolder;
    private final OwnedFolder owner;
    private final Probe probe;
    private final Launcher launcher;
    private final Map<String, String> environment;

    Answers(Path stateFolder, Probe probe, Launcher launcher, Map<String, String> environment) {
        this.stateFolder = stateFolder;
        owner = OwnedFolder.exclusive(stateFolder);
        this.probe = probe;
        this.launcher = launcher;
        this.environment = new HashMap<>(environment);
        // The headings of the search path are translated otherwise.
        this.environment.put("LC_ALL", "C");
    }

    /** The command's output. It takes no job from the budget, as it is over in a moment. */
    String of(List<String> words, Path folder, String extension) throws IOException {
        List<String> command = new ArrayList<>(words);
        command.set(0, PathNames.text(program(words.getFirst(), folder).orElse(PathNames.path(words.getFirst()))));
        String name = Long.toHexString(key(command, folder));
        StateFile state = new StateFile(stateFolder.resolve(name), VERSION);
        Optional<Answer> kept = Files.exists(state.file()) ? state.read(Answer::read) : Optional.empty();
        if (kept.isPresent() && kept.get().stamp == stamp(kept.get().output, folder)) {
            return kept.get().output;
        }
        probe.write(extension);
        String output = run(new Command(command, folder, environment), name);
        // What "native" means changes with the machine, and no file shows it.
        if (!String.join(" ", command).contains("native")) {
            keep(state, new Answer(stamp(output, folder), output));
        }
        return output;
    }

    private synchronized void keep(StateFile state, Answer answer) throws IOException {
        state.write(owner, answer);
    }

    private record Answer(long stamp, String output) implements StateFile.Encoder {
        static Answer read(DataInputStream in) throws IOException {
            return new Answer(in.readLong(), StateFile.readText(in));
        }

        @Override
        public void write(DataOutputStream out) throws IOException {
            out.writeLong(stamp);
            StateFile.writeText(out, output);
        }
    }

    private String run(Command command, String name) throws IOException {
        // Two threads may ask the same, where a driver turns different flags into one pass.
        Path log = stateFolder.resolve(
                Long.toHexString(ThreadLocalRandom.current().nextLong()).concat(".log"));
        int exitCode;
        try {
            exitCode = launcher.children().run(command, log, elapsed -> {});
        } catch (IOException notStarted) {
            owner.delete(log);
            throw new Doubt("runs a compiler that cannot be started, "
                    + command.arguments().getFirst());
        }
        if (exitCode != 0) {
            Path kept = stateFolder.resolve(name + ".log");
            owner.move(log, kept);
            throw new Doubt("runs a compiler that did not describe itself; see " + kept);
        }
        String output = TextFiles.read(log);
        owner.delete(log);
        return output;
    }

    private long key(List<String> command, Path folder) throws IOException {
        Fingerprint key = new Fingerprint().add(Probe.text()).add(PathNames.text(folder));
        for (String word : command) {
            key.add(word);
        }
        for (String variable : VARIABLES) {
            key.add(environment.getOrDefault(variable, "unset"));
        }
        for (int i = 0; i < command.size() && !command.get(i).startsWith("-"); i++) {
            Optional<Path> program = program(command.get(i), folder);
            key.add(program.isPresent() ? stamp(program.get()) : 0);
        }
        return key.value();
    }

    private Optional<Path> program(String word, Path folder) {
        return Disk.withSlashes(word).contains("/")
                ? Optional.of(PathNames.resolve(folder, word))
                : Programs.find(word, environment);
    }

    private static long stamp(String output, Path folder) throws IOException {
        Fingerprint stamp = new Fingerprint();
        for (String path : Profile.witnesses(output)) {
            stamp.add(stamp(PathNames.resolve(folder, path)));
        }
        return stamp.value();
    }

    private static long stamp(Path path) throws IOException {
        Optional<FileStat> stat = FileStat.following(path);
        return stat.isPresent() ? stat.get().stamp() : 0;
    }
}
