package dev.superbuild.mojo;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileStat;
import dev.superbuild.goals.Settings;
import dev.superbuild.goals.Workspace;
import dev.superbuild.jni.JavaProject;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.sources.SourceAccess;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** The parameters of every goal that works from the manifest. */
abstract class PlannedMojo extends CachingMojo {
    /**
     * The manifest. The default is {@code superbuild.toml}; without that, a {@code CMakeLists.txt} in the project or
     * in {@code src/main/cpp} is the one subproject.
     */
    @Parameter(property = "superbuild.manifest")
    private @Nullable File manifest;

    /** Where all output goes. The default is {@code target/superbuild}. A folder with somebody else's files is refused. */
    @Parameter(property = "superbuild.directory")
    private @Nullable File directory;

    /** Another tool's finished tree. It is packed as it is and never written to, and nothing is built. */
    @Parameter(property = "superbuild.tree")
    private @Nullable File tree;

    /** Builds just these artifacts and what they need. */
    @Parameter(property = "superbuild.artifacts")
    private @Nullable List<String> artifacts;

    /** Builds just these subprojects and what they need. */
    @Parameter(property = "superbuild.subprojects")
    private @Nullable List<String> subprojects;

    /** Artifacts or subprojects to leave out. It is an error if something selected depends on one. */
    @Parameter(property = "superbuild.disable")
    private @Nullable List<String> disable;

    /** Builds these of the manifest's named selections, with their options and tiers. */
    @Parameter(property = "superbuild.selection")
    private @Nullable List<String> selection;

    /** Values for the manifest's options. A property {@code superbuild.option.NAME} overrides one. */
    @Parameter
    private @Nullable Map<String, String> options;

    /** The target family of target-specific artifacts. The default is the manifest's, or else {@code generic}. */
    @Parameter(property = "superbuild.target")
    private @Nullable String target;

    /** The platform that conditions and classifiers see: {@code linux}, {@code windows} or {@code macos}. */
    @Parameter(property = "superbuild.platform")
    private @Nullable String platform;

    /** The processor that conditions and classifiers see, such as {@code x86_64} or {@code aarch64}. */
    @Parameter(property = "superbuild.processor")
    private @Nullable String processor;

    /** After a failure, still builds whatever does not depend on it. */
    @Parameter(property = "superbuild.keepGoing", defaultValue = "false")
    private boolean keepGoing;

    /** False turns unclaimed files, collisions and missing folders into warnings. */
    @Parameter(property = "superbuild.strict", defaultValue = "true")
    private boolean strict;

    /** Builds and tests just these subprojects, with the settings that they have in the whole build, and packs nothing. */
    @Parameter(property = "superbuild.part")
    private @Nullable List<String> part;

    /** Whether the goal has nothing to do, because another job packs the archives. */
    boolean isLeftToAnotherJob() {
        if (!names(part).isEmpty()) {
            getLog().info("Skipped: superbuild.part is set.");
        }
        return !names(part).isEmpty();
    }

    <T> T inWorkspace(Workspace.Goal<T> goal) throws IOException {
        SessionState state = new SessionState(session);
        Settings settings = settings();
        Workspace.Goal<T> whole = settings.request().java().isPresent() ? withJava(goal) : goal;
        return Workspace.use(settings, state.memory(directory()), state.budget(), console(), whole);
    }

    private <T> Workspace.Goal<T> withJava(Workspace.Goal<T> goal) throws IOException {
        JavaProject java = javaProject();
        return workspace -> {
            java.prepare();
            try {
                return goal.run(workspace);
            } catch (SuperbuildException failure) {
                throw java.explain(failure);
            }
        };
    }

    JavaProject javaProject() throws IOException {
        JavaCompilation compilation = new JavaCompilation(project);
        return new JavaProject(
                Path.of(System.getProperty("java.home")),
                buildFolder(),
                optionalPath(compilation.classes()).orElse(buildFolder().resolve("classes")),
                optionalPath(compilation.headers()));
    }

    <T> T withArchives(Path folder, Workspace.Goal<T> goal) throws IOException {
        SessionState state = new SessionState(session);
        return Workspace.useWithArchives(
                folder, settings(), state.memory(directory()), state.budget(), console(), goal);
    }

    <T> T withFolders(Workspace.Goal<T> goal) throws IOException {
        SessionState state = new SessionState(session);
        return Workspace.useFolders(settings(), state.memory(directory()), state.budget(), console(), goal);
    }

    @Override
    void reportFailure(SuperbuildException failure) {
        try {
            Workspace.reportFailure(failure, request(), new SessionState(session).memory(directory()), console());
        } catch (IOException | InvalidPathException | SuperbuildException e) {
            getLog().debug("There is no report, since the output folder is not known.", e);
        }
    }

    Settings settings() throws IOException {
        Path cache = cacheFolder();
        return new Settings(
                request(),
                jobs(),
                keepGoing,
                ignoredFolders(cache),
                new SourceAccess(cache, session.isOffline(), new MavenProxies(session)),
                caches(),
                launcher(),
                observing(),
                names(part));
    }

    /** CI servers keep caches inside the checkout, where they change under the build. */
    private List<Path> ignoredFolders(Path cache) throws IOException {
        List<Path> folders = new ArrayList<>(List.of(buildFolder(), cache));
        for (String variable : List.of("CCACHE_DIR", "SCCACHE_DIR")) {
            optionalPath(given(System.getenv(variable)).map(File::new).orElse(null))
                    .ifPresent(folders::add);
        }
        if (session.getLocalRepository() != null) {
            folders.add(path(new File(session.getLocalRepository().getBasedir())));
        }
        return folders;
    }

    private Path directory() throws IOException {
        return directory == null ? path(buildFolder().resolve("superbuild").toFile()) : path(directory);
    }

    private PlanRequest request() throws IOException {
        MavenProperties properties = new MavenProperties(session, project);
        Map<String, String> allOptions = new HashMap<>();
        if (options != null) {
            options.forEach((name, value) -> allOptions.put(name, Objects.toString(value, "")));
        }
        allOptions.putAll(properties.withPrefix("superbuild.option."));
        Map<String, String> environment = new HashMap<>();
        // Windows spells it Path, and ignores case.
        System.getenv()
                .forEach(
                        (name, value) -> environment.put(FileStat.POSIX ? name : name.toUpperCase(Locale.ROOT), value));
        return new PlanRequest(
                project.getArtifactId(),
                path(new File(".")),
                optionalPath(manifest),
                new Layout(directory()),
                optionalPath(tree),
                new PlanRequest.Choice(names(artifacts), names(subprojects), names(disable)),
                names(selection),
                allOptions,
                given(target),
                given(platform),
                given(processor),
                strict,
                environment,
                properties,
                tree == null && new JavaCompilation(project).hasSources()
                        ? Optional.of(javaProject().side())
                        : Optional.empty());
    }
}
