package dev.superbuild.report;

import dev.superbuild.Project;
import dev.superbuild.build.SubprojectResult;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.Planner;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The plan of a binary tree of subprojects, and results for more of them than a test has time to build. */
final class LargeRun {
    final Project project;
    private final Plan plan;

    LargeRun(Path folder, int subprojects) throws IOException {
        StringBuilder manifest = new StringBuilder();
        for (int i = 1; i <= subprojects; i++) {
            manifest.append("[subprojects.part%d]\nsource = 'a'\n".formatted(i));
            manifest.append(i == 1 ? "" : "runtime_deps = ['part%d']\n".formatted(i / 2));
        }
        project = new Project(folder).manifest(manifest.toString()).cmake("a", "NONE", "");
        plan = Planner.plan(project.settings().request(), project.console);
    }

    /** Each takes a second, but for part5, which takes a minute. */
    List<SubprojectResult> results() {
        return IntStream.range(0, plan.subprojects().size())
                .mapToObj(i -> {
                    String name = plan.subprojects().get(i).name();
                    return new SubprojectResult(
                            name,
                            SubprojectResult.Outcome.BUILT,
                            "it was never built",
                            Instant.ofEpochSecond(i),
                            Duration.ofSeconds(name.equals("part5") ? 60 : 1),
                            true,
                            false);
                })
                .toList();
    }

    String write(RunReport report) throws IOException {
        report.write(plan.layout(), "large", Optional.of(plan), Secrets.NONE);
        return project.read("report.html");
    }
}
