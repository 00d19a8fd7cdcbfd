package dev.superbuild.mojo;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.goals.MatrixGoal;
import dev.superbuild.goals.Settings;
import dev.superbuild.impact.Split;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code matrix.json}: a CI job for each selection that a change reaches. For this goal, {@code
 * superbuild.target} is a comma list of target families.
 */
@Mojo(name = "matrix", threadSafe = true)
public final class MatrixMojo extends PlannedMojo {
    /** A git ref. The change is all between the merge base with it and the working tree. Without it, every job runs. */
    @Parameter(property = "superbuild.since")
    private @Nullable String since;

    /** Cuts each job into dependent ones, at most this many side by side, that hand their stages on through the remote cache. */
    @Parameter(property = "superbuild.split")
    private @Nullable Integer split;

    /** The most waves of jobs that a split build takes, before the one that packs. */
    @Parameter(property = "superbuild.waves", defaultValue = "3")
    private int waves;

    @Override
    void run() throws IOException {
        Settings settings = settings();
        List<String> targets = commaList(settings.request().target());
        Properties user = session.getUserProperties();
        Map<String, String> commandLine =
                user.stringPropertyNames().stream().collect(Collectors.toMap(name -> name, user::getProperty));
        SessionState state = new SessionState(session);
        new MatrixGoal(given(since), targets, commandLine, splitting())
                .run(settings, state.memory(settings.request().layout().directory()), state.budget(), console());
    }

    private Optional<MatrixGoal.Splitting> splitting() {
        return Optional.ofNullable(split)
                .map(
                        width -> new MatrixGoal.Splitting(
                                new Split(width, waves),
                                remoteAddress()
                                        .orElseThrow(
                                                () -> new SuperbuildException(
                                                        "superbuild.split needs a cache that the jobs share.\n  Set superbuild.cache.remote to ID::URL."))));
    }
}
