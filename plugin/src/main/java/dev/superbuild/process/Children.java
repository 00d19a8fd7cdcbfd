package dev.superbuild.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.diagnostics.Heartbeat;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.OwnedFolder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Runs the child processes of one output folder. None outlives Ctrl-C or SIGTERM, and those that a killed run left
 * behind are ended before new ones start.
 */
public final class Children implements Closeable {

    private static final long POLL_MILLIS = 200;

    private final OwnedFolder owner;
    private final Path runningFlag;
    private final String marker;
    private final Set<ProcessHandle> running = new HashSet<>();
    private final Thread shutdownHook = new Thread(this::stop, "superbuild-stop");
    private final Map<Path, Version> versions = new HashMap<>();
    private boolean started;
    private boolean stopped;

    @FunctionalInterface
    private interface Poll {
        void run() throws IOException;
    }

    /** {@code runningFlag} is a file that exists for as long as children may. */
    public Children(OwnedFolder owner, Path runningFlag) throws IOException {
        this.owner = owner;
        this.runningFlag = runningFlag;
        this.marker = "SUPERBUILD_" + Long.toHexString(Fingerprint.of(runningFlag.toString()));
        if (Files.exists(runningFlag)) {
            ProcessTrees.end(List.of(), marker);
            owner.delete(runningFlag);
        }
    }

    /**
     * Runs the command to its end with its output appended to {@code log}, and returns its exit code.
     *
     * @param heartbeat told every few seconds how long the command has been running
     */
    public int run(Command command, Path log, Consumer<Duration> heartbeat) throws IOException {
        return await(start(command, log), heartbeat, () -> {});
    }

    /**
     * Likewise, but the output passes through this process. It comes through a private file and not a pipe, so that a
     * daemon which the command starts neither keeps the step waiting nor dies with it.
     */
    public int run(Command command, OutputStream output, Consumer<Duration> heartbeat) throws IOException {
        OwnedFolder scratch = OwnedFolder.temporary("superbuild-output");
        Path file = Files.createFile(scratch.root().resolve("output"));
        try (InputStream written = Files.newInputStream(file)) {
            Process process = start(command, file);
            if (FileStat.POSIX) {
                scratch.delete(scratch.root());
            }
            return await(process, heartbeat, () -> written.transferTo(output));
        } finally {
            scratch.delete(scratch.root());
        }
    }

    private Process start(Command command, Path log) throws IOException {
        return start(command.withVariables(Map.of(marker, "1"))
                .toProcessBuilder()
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile())));
    }

    private int await(Process process, Consumer<Duration> heartbeat, Poll poll) throws IOException {
        Instant start = Instant.now();
        Instant beat = start;
        try {
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                poll.run();
                if (Instant.now().isAfter(beat.plus(Heartbeat.INTERVAL))) {
                    beat = Instant.now();
                    heartbeat.accept(Duration.between(start, beat));
                }
            }
            poll.run();
        } catch (InterruptedException e) {
            stop();
            Thread.currentThread().interrupt();
        }
        return finish(process);
    }

    /** What {@code program --version} says; asked once in a run. */
    public Version versionOf(Path program) throws IOException {
        synchronized (versions) {
            Version version = versions.get(program);
            if (version == null) {
                Process process = start(new ProcessBuilder(program.toString(), "--version"));
                version = Version.in(new String(process.getInputStream().readAllBytes(), UTF_8));
                finish(process.onExit().join());
                versions.put(program, version);
            }
            return version;
        }
    }

    private synchronized Process start(ProcessBuilder builder) throws IOException {
        checkNotStopped();
        if (!started) {
            owner.write(runningFlag, "");
            Runtime.getRuntime().addShutdownHook(shutdownHook);
            started = true;
        }
        Process process = builder.redirectErrorStream(true).start();
        running.add(process.toHandle());
        process.getOutputStream().close();
        return process;
    }

    private synchronized int finish(Process process) {
        running.remove(process.toHandle());
        checkNotStopped();
        return process.exitValue();
    }

    public synchronized boolean isStopped() {
        return stopped;
    }

    private void checkNotStopped() {
        if (stopped) {
            throw new SuperbuildException("The build was stopped. Run it again to go on.");
        }
    }

    /** Ends every child, and starts no more. */
    public synchronized void stop() {
        stopped = true;
        ProcessTrees.end(running, marker);
    }

    @Override
    public synchronized void close() throws IOException {
        if (started && !stopped) {
            try {
                Runtime.getRuntime().removeShutdownHook(shutdownHook);
                owner.delete(runningFlag);
            } catch (IllegalStateException shuttingDown) {
                stop();
            }
        }
    }
}
