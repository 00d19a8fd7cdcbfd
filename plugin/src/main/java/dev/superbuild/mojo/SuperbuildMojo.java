package dev.superbuild.mojo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.report.CiConsole;
import dev.superbuild.report.Markers;
import dev.superbuild.report.Reporter;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** What every goal has: a way to skip it, and failures without stack traces. */
abstract class SuperbuildMojo extends AbstractMojo {
    /** Skips this goal. */
    @Parameter(property = "superbuild.skip", defaultValue = "false")
    private boolean skip;

    /** The one limit on compilers, linkers and tests, across all modules. The default is the number of usable CPUs. */
    @Parameter(property = "superbuild.jobs")
    private @Nullable Integer jobs;

    /** The CI server to print markers for: {@code plain}, {@code github} or {@code buildbot}. The default is detected. */
    @Parameter(property = "superbuild.reporter")
    private @Nullable String reporter;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    private Reporter chosenReporter = Reporter.PLAIN;

    abstract void run() throws IOException;

    /** Only a goal with an output folder has a report. */
    void reportFailure(SuperbuildException failure) {}

    @Override
    public final void execute() throws MojoFailureException {
        if (skip) {
            getLog().info("Skipped: superbuild.skip is set.");
            return;
        }
        try {
            chosenReporter = Reporter.choose(given(reporter), System.getenv(), new MavenConsole(getLog()));
            run();
        } catch (SuperbuildException e) {
            throw failure(e);
        } catch (IOException e) {
            throw failure(SuperbuildException.of(e));
        } catch (UncheckedIOException e) {
            throw failure(SuperbuildException.of(requireNonNull(e.getCause())));
        } catch (InvalidPathException e) {
            throw failure(new SuperbuildException(
                    "Cannot use the path " + e.getInput() + ".\n  If it has accents, run Maven with LC_ALL=C.UTF-8.",
                    e));
        }
    }

    private MojoFailureException failure(SuperbuildException e) {
        StringWriter trace = new StringWriter();
        e.printStackTrace(new PrintWriter(trace));
        console().debug(trace.toString());
        reportFailure(e);
        console().failed(e.getMessage());
        return new MojoFailureException("\n" + String.join("\n", Markers.defused(e.getMessage())) + "\n");
    }

    int jobs() {
        return jobs == null ? Runtime.getRuntime().availableProcessors() : jobs;
    }

    CiConsole console() {
        String module = session.getProjects().size() > 1 ? project.getArtifactId() : "";
        return new CiConsole(new MavenConsole(getLog()), chosenReporter, standardOutput(), module);
    }

    /** Maven 4 turns {@code System.out} into log lines, where a marker would not be in column 0. */
    private PrintStream standardOutput() {
        return session.getSystemProperties().getProperty("maven.version", "3.").startsWith("3.")
                ? System.out
                : new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    }

    /** Absolute and without links, so that each file has one name. A relative path starts at the POM. */
    Path path(File file) throws IOException {
        Path base = project.getBasedir() == null
                ? Path.of("")
                : project.getBasedir().toPath();
        return base.resolve(file.toPath()).toFile().getCanonicalFile().toPath();
    }

    /** Without a POM, Maven leaves this folder's name unresolved. */
    Path buildFolder() throws IOException {
        return path(new File(
                project.getBasedir() == null ? "target" : project.getBuild().getDirectory()));
    }

    Optional<Path> optionalPath(@Nullable File file) throws IOException {
        return file == null ? Optional.empty() : Optional.of(path(file));
    }

    static Optional<String> given(@Nullable String text) {
        return Optional.ofNullable(text).map(String::strip).filter(value -> !value.isEmpty());
    }

    static List<String> names(@Nullable List<String> list) {
        return list == null
                ? List.of()
                : list.stream().flatMap(name -> given(name).stream()).distinct().toList();
    }

    static List<String> commaList(Optional<String> text) {
        return names(List.of(text.orElse("").split(",", -1)));
    }
}
