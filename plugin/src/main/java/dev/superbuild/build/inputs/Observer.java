package dev.superbuild.build.inputs;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.elf.ElfFile;
import dev.superbuild.files.Digest;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.Resources;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.Machine;
import dev.superbuild.process.Command;
import dev.superbuild.process.Launcher;
import dev.superbuild.process.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The program that watches a command. It is compiled once for each machine, and tried out once in each run that needs it. */
public final class Observer {
    private static final List<String> COMPILERS = List.of("cc", "gcc", "clang");

    private final boolean wanted;
    private final Path hostCache;
    private final Layout layout;
    private final Map<String, String> environment;
    private final Launcher launcher;
    private boolean tried;
    private Optional<Path> program = Optional.empty();

    public Observer(boolean wanted, Path hostCache, Layout layout, Map<String, String> environment, Launcher launcher) {
        this.wanted = wanted;
        this.hostCache = hostCache;
        this.layout = layout;
        this.environment = environment;
        this.launcher = launcher;
    }

    /** Nothing where commands cannot be observed. The first call says why. */
    public synchronized Optional<Path> program() throws IOException {
        if (!tried) {
            tried = true;
            String obstacle = !wanted
                    ? "superbuild.observe is false"
                    : Machine.host().platform().equals("linux") ? provide() : "that needs Linux";
            if (!obstacle.isEmpty()) {
                launcher.console()
                        .info(
                                "Builds are not observed: " + obstacle
                                        + ". So the build tool always runs, and no stage is stored without superbuild.cache.unobserved.");
            }
        }
        return program;
    }

    /** Returns what is in the way, or an empty text. */
    private String provide() throws IOException {
        String source = Resources.text(Observer.class, "observer.c");
        String name = "observer-"
                + Digest.of(source + Machine.host().classifier()).toString().substring(0, 16);
        OwnedFolder scratch = layout.owner().claim(layout.owner().vacate(layout.state("observer")));
        Path kept = hostCache.resolve(name);
        if (Files.isExecutable(kept) && tryOut(kept, scratch).isEmpty()) {
            program = Optional.of(kept);
            return "";
        }
        Path fresh = scratch.root().resolve(name);
        String obstacle = compile(source, fresh, scratch)
                ? tryOut(fresh, scratch)
                : "no C compiler on PATH could build the observer; see " + log(scratch);
        if (obstacle.isEmpty()) {
            keep(fresh, kept);
            program = Optional.of(fresh);
        }
        return obstacle;
    }

    private boolean compile(String source, Path program, OwnedFolder scratch) throws IOException {
        Path file = scratch.root().resolve("observer.c");
        scratch.write(file, source);
        for (Path compiler : COMPILERS.stream()
                .flatMap(name -> Programs.findAll(name, environment))
                .toList()) {
            // A static program starts sooner, and no library on the user's search path can break it.
            for (String linking : List.of("-static", "-O1")) {
                if (run(
                                List.of(
                                        compiler.toString(),
                                        "-O1",
                                        "-pthread",
                                        linking,
                                        file.toString(),
                                        "-o",
                                        program.toString()),
                                Map.of(),
                                scratch)
                        && ElfFile.read(program).isPresent()) {
                    return true;
                }
            }
        }
        return false;
    }

    private String tryOut(Path candidate, OwnedFolder scratch) throws IOException {
        Path logs = scratch.createFolder(scratch.vacate(scratch.root().resolve("trial")));
        boolean ran = run(
                List.of(candidate.toString(), "-c", "test -d /"),
                Map.of(Watch.LOGS, logs.toString(), Watch.COMMAND, "trial"),
                scratch);
        List<Access> accesses = new ArrayList<>();
        for (TreeEntry log : FileTrees.scan(logs)) {
            accesses.addAll(Access.readAll(log.file()));
        }
        return accesses.stream()
                .filter(access -> access.operation() == Access.Operation.BLIND_SPOT)
                .map(access -> access.program() + " " + access.path())
                .findFirst()
                .orElse(
                        ran
                                        && accesses.stream()
                                                .anyMatch(
                                                        access -> access.path().equals("/"))
                                ? ""
                                : "the observer does not work on this system");
    }

    private boolean run(List<String> arguments, Map<String, String> variables, OwnedFolder scratch) {
        Map<String, String> plain = Map.of("PATH", environment.getOrDefault("PATH", ""), "CCACHE_DISABLE", "1");
        try {
            return launcher.children()
                            .run(
                                    new Command(arguments, scratch.root(), plain).withVariables(variables),
                                    log(scratch),
                                    elapsed -> {})
                    == 0;
        } catch (IOException notAProgram) {
            return false;
        }
    }

    private static Path log(OwnedFolder scratch) {
        return scratch.root().resolve("compile.log");
    }

    private void keep(Path fresh, Path kept) {
        OwnedFolder cache = OwnedFolder.shared(hostCache);
        Path partial = kept.resolveSibling(
                kept.getFileName() + "." + ProcessHandle.current().pid() + OwnedFolder.PARTIAL_SUFFIX);
        try {
            Files.copy(fresh, cache.vacate(partial), StandardCopyOption.COPY_ATTRIBUTES);
            cache.move(partial, kept);
        } catch (IOException | SuperbuildException readOnly) {
            launcher.console().debug("The observer is not kept for other runs: " + readOnly);
        }
    }
}
