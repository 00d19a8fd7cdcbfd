package dev.superbuild.mojo;

import dev.superbuild.archive.ReadLimits;
import dev.superbuild.artifact.UnpackFilter;
import dev.superbuild.artifact.UnpackRequest;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.goals.Settings;
import dev.superbuild.goals.UnpackGoal;
import dev.superbuild.plan.Machine;
import java.io.File;
import java.io.IOException;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** Extracts archives from a folder, from a published release, or from the project's dependencies. */
@Mojo(name = "unpack", defaultPhase = LifecyclePhase.GENERATE_SOURCES, requiresProject = false, threadSafe = true)
public final class UnpackMojo extends SuperbuildMojo {
    private final RepositorySystem repositories;

    /** A folder of archives to unpack instead of the project's dependencies. */
    @Parameter(property = "superbuild.from")
    private @Nullable File from;

    /** {@code GROUP:ARTIFACT:VERSION} of a release to unpack instead of the project's dependencies. */
    @Parameter(property = "superbuild.release")
    private @Nullable String release;

    /** Where the files go. Those of the release before are removed, and other files stay. The default is {@code target/sdk}. */
    @Parameter(property = "superbuild.into")
    private @Nullable File into;

    /** False keeps each file under its path in the build tree, such as {@code zlib/stage/lib/libz.so}. */
    @Parameter(property = "superbuild.flatten", defaultValue = "true")
    private boolean flatten;

    /** Unpacks just these artifacts, and those that the release's index says they need. */
    @Parameter(property = "superbuild.artifacts")
    private @Nullable List<String> artifacts;

    /** Unpacks just these components, such as {@code lib,run}. */
    @Parameter(property = "superbuild.components")
    private @Nullable List<String> components;

    /** The target family whose archives are unpacked beside the generic ones, or a comma list of several. */
    @Parameter(property = "superbuild.target")
    private @Nullable String target;

    /** The platform whose archives a whole release stands for. The default is this machine's. */
    @Parameter(property = "superbuild.platform")
    private @Nullable String platform;

    /** The processor whose archives a whole release stands for. The default is this machine's. */
    @Parameter(property = "superbuild.processor")
    private @Nullable String processor;

    /** False lets the first of two different files keep their one path, with a warning. */
    @Parameter(property = "superbuild.strict", defaultValue = "true")
    private boolean strict;

    /** An archive whose files add up to more bytes is refused. The default is 100 GB. */
    @Parameter(property = "superbuild.maxBytes")
    private @Nullable Long maxBytes;

    /** An archive with more entries is refused. The default is a million. */
    @Parameter(property = "superbuild.maxEntries")
    private @Nullable Integer maxEntries;

    @Inject
    public UnpackMojo(RepositorySystem repositories) {
        this.repositories = repositories;
    }

    @Override
    void run() throws IOException {
        List<String> targets = commaList(given(target));
        UnpackRequest request = new UnpackRequest(
                new UnpackFilter(names(artifacts), names(components), targets),
                into == null ? buildFolder().resolve("sdk") : path(into),
                flatten,
                strict,
                ReadLimits.of(maxBytes, maxEntries),
                Settings.checkJobs(jobs()));
        Problems problems = new Problems();
        Machine machine = Machine.host().unlessGiven(given(platform), given(processor), problems);
        if (from != null && given(release).isPresent()) {
            problems.add("superbuild.from and superbuild.release are both set.", "Leave one of them out.");
        }
        problems.throwIfAny();
        UnpackGoal goal = new UnpackGoal(request, machine, console());
        if (from != null) {
            goal.fromFolder(path(from));
        } else {
            Releases releases = new Releases(repositories, session, project);
            goal.fromDependencies(given(release).map(releases::named).orElseGet(releases::ofProject));
        }
    }
}
