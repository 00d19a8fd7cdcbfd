package dev.superbuild.goals;

import dev.superbuild.build.BuildSession;
import dev.superbuild.build.Forecast;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.plan.Plan;
import dev.superbuild.report.PlanReport;
import dev.superbuild.sources.SourceAccess;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Shows what a build would do. */
public final class PlanGoal {
    private PlanGoal() {}

    public static Plan run(Workspace workspace) throws IOException {
        List<Forecast> forecasts = workspace.plan().subprojects().isEmpty() ? List.of() : forecast(workspace);
        PlanReport.lines(workspace.plan(), forecasts).forEach(workspace.console()::info);
        PlanReport.write(workspace.plan(), forecasts);
        return workspace.plan();
    }

    /** A plan is of use also where nothing can be built. It fetches no source that is not on this machine. */
    private static List<Forecast> forecast(Workspace workspace) throws IOException {
        SourceAccess sources = workspace.settings().sources();
        try {
            BuildSession session = workspace.newSession(new SourceAccess(sources.cache(), true, sources.proxies()));
            try (Closeable pause = () -> session.pause(workspace.timeline())) {
                return session.forecast();
            }
        } catch (SuperbuildException failure) {
            workspace.console().warn("What a build would do is not known: " + failure.getMessage());
            return List.of();
        }
    }
}
