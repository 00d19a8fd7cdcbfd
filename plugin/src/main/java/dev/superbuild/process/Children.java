package dev.superbuild.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.diagnostics.Heartbeat;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.OwnedFolder;
import java.io.Closeable;
import java.io.IOException;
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

    private final OwnedFolder owner;
    private final Path runningFlag;
    private final String marker;
    private final Set<ProcessHandle> running = new HashSet<>();
    private final Thread shutdownHook = new Thread(this::stop, "superbuild-stop");
    private final Map<Path, Version> versions = new HashMap<>();
    private boolean started;
    private boolean stopped;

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
        return await(start(builder(command).redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))), heartbeat);
    }

    /** Likewise, but the output comes through a pipe. A daemon that the command leaves behind is not waited for. */
    public int run(Command command, OutputStream output, Consumer<Duration> heartbeat) throws IOException {
        Process process = start(builder(command));
        try (OutputPump pump = OutputPump.start(process.getInputStream(), output)) {
            return await(process, heartbeat);
        }
    }

    private ProcessBuilder builder(Command command) {
        return command.withVariables(Map.of(marker, "1")).toProcessBuilder();
    }

    private int await(Process process, Consumer<Duration> heartbeat) {
        Instant start = Instant.now();
        try {
            while (!process.waitFor(Heartbeat.INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                heartbeat.accept(Duration.between(start, Instant.now()));
            }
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
                started = false;
            } catch (IllegalStateException shuttingDown) {
                stop();
            }
        }
    }
}
