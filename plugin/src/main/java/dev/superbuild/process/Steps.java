package dev.superbuild.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.superbuild.diagnostics.DiscreetOutput;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OwnedFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.commons.io.output.TeeOutputStream;

/** Runs one subproject's commands, each step with a log of its own, and words their failures. */
public final class Steps {
    private final Launcher launcher;
    private final Site site;
    private final Set<String> started;
    private final UnaryOperator<Command> wrap;

    /**
     * Where and how the commands run.
     *
     * @param script sets up {@code variables} in a user's shell
     * @param translate rewrites a line of output for the user
     */
    public record Site(
            String name,
            OwnedFolder owner,
            Path folder,
            Path logs,
            Map<String, String> variables,
            Path script,
            UnaryOperator<String> translate) {}

    /** Starts a command in its own way, such as under the job budget, and returns its exit code. */
    @FunctionalInterface
    public interface Launch {
        int run(Command command, Runner runner) throws IOException;
    }

    /** Runs a command at once. */
    @FunctionalInterface
    public interface Runner {
        int run(Command command) throws IOException;
    }

    public Steps(Launcher launcher, Site site) {
        this(launcher, site, new LinkedHashSet<>(), UnaryOperator.identity());
    }

    private Steps(Launcher launcher, Site site, Set<String> started, UnaryOperator<Command> wrap) {
        this.wrap = wrap;
        this.launcher = launcher;
        this.site = site;
        this.started = started;
    }

    /** The same steps and logs, going on in another environment. */
    public Steps at(Site other) {
        return new Steps(launcher, other, started, wrap);
    }

    /** The same steps and logs, with each command changed just before it starts. Messages show the command as it was. */
    public Steps through(UnaryOperator<Command> change) {
        return new Steps(launcher, site, started, change);
    }

    public Site site() {
        return site;
    }

    public Path log(String step) {
        return site.logs().resolve(step + ".log");
    }

    /** Of the steps that have run. */
    public List<Path> logs() {
        return started.stream().map(this::log).toList();
    }

    /** A launch that waits for this many jobs, and holds them until the command ends. */
    public Launch holding(int jobs) {
        return holding(jobs, Set.of());
    }

    /** Likewise, with sole use of the resources of these names. */
    public Launch holding(int jobs, Set<String> resources) {
        return (command, runner) -> launcher.budget().holding(jobs, resources, () -> runner.run(command));
    }

    public void run(String step, List<String> arguments, Map<String, String> variables) throws IOException {
        run(step, arguments, variables, holding(1));
    }

    /** Fails unless the launch returns 0. */
    public void run(String step, List<String> arguments, Map<String, String> variables, Launch launch)
            throws IOException {
        run(step, arguments, variables, launch, Optional.empty());
    }

    /** Likewise, and returns what the command printed. Unlike its log, this still holds any secret. */
    public String outputOf(String step, List<String> arguments, Launch launch) throws IOException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        run(step, arguments, Map.of(), launch, Optional.of(output));
        return output.toString(UTF_8);
    }

    private void run(
            String step,
            List<String> arguments,
            Map<String, String> variables,
            Launch launch,
            Optional<OutputStream> copy)
            throws IOException {
        Path log = log(step);
        String toPaste = toPaste(arguments, variables);
        if (started.add(step)) {
            site.owner().create(log).close();
            say(step);
        }
        try (OutputStream out = site.owner().append(log)) {
            out.write(("$ " + launcher.shell().secrets().hide(toPaste) + "\n").getBytes(UTF_8));
        }
        launcher.console().debug(toPaste);
        int exitCode = launch.run(
                new Command(arguments, site.folder(), site.variables()).withVariables(variables),
                command -> start(step, wrap.apply(command), copy));
        if (exitCode != 0) {
            String excerpt = LogExcerpt.firstError(log).stream()
                    .map(line -> "\n    " + shown(line))
                    .collect(joining());
            throw new SuperbuildException("%s of \"%s\" failed with exit code %d:%s\n  Log: %s\n  To run it again: %s"
                    .formatted(step, site.name(), exitCode, excerpt, log, toPaste));
        }
    }

    private int start(String step, Command command, Optional<OutputStream> copy) throws IOException {
        Path log = log(step);
        Consumer<Duration> heartbeat = elapsed -> showProgress(step, log, elapsed);
        Secrets secrets = launcher.shell().secrets();
        OutputStream file = site.owner().append(log);
        try (OutputStream hidden = secrets.isEmpty() ? file : new DiscreetOutput(file, secrets)) {
            return launcher.children()
                    .run(command, copy.isEmpty() ? hidden : new TeeOutputStream(hidden, copy.get()), heartbeat);
        }
    }

    /** The command for a user's shell, in this folder and environment. */
    public String toPaste(List<String> arguments, Map<String, String> variables) {
        Shell shell = launcher.shell();
        String assignments = variables.entrySet().stream()
                .map(variable -> variable.getKey() + "=" + shell.word(variable.getValue()) + " ")
                .collect(joining());
        return "(cd %s && . %s && %s%s)"
                .formatted(
                        shell.word(site.folder().toString()),
                        shell.word(site.folder().relativize(site.script()).toString()),
                        assignments,
                        shell.line(arguments));
    }

    /** A line of a child's output, fit for the console. */
    public String shown(String line) {
        return launcher.shell().secrets().hide(site.translate().apply(line));
    }

    private void showProgress(String step, Path log, Duration elapsed) {
        try {
            String last = LogExcerpt.lastLine(log);
            say(step + ", " + elapsed.toSeconds() + " s" + (last.startsWith("$ ") ? "" : ": " + shown(last)));
        } catch (IOException e) {
            launcher.console().debug("Cannot read " + log + ": " + e);
        }
    }

    public void say(String message) {
        launcher.console().info("[" + site.name() + "] " + message);
    }
}
