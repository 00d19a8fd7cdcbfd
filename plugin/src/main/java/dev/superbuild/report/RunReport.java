package dev.superbuild.report;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.artifact.PackedArchive;
import dev.superbuild.build.SubprojectResult;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.diagnostics.Timeline;
import dev.superbuild.files.Json;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.Plan;
import dev.superbuild.testing.TestResult;
import dev.superbuild.verify.Findings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the goals of one run have done so far, as {@code report.json} and {@code report.html} tell it.
 *
 * @param findings empty until the archives are checked
 * @param failure the message that a goal failed with
 * @param steps the work that was done besides the builds of the stages
 */
public record RunReport(
        List<SubprojectResult> subprojects,
        List<PackedArchive> archives,
        Optional<Findings> findings,
        List<TestResult> tests,
        Optional<String> failure,
        List<Timeline.Span> steps) {
    public static final RunReport EMPTY =
            new RunReport(List.of(), List.of(), Optional.empty(), List.of(), Optional.empty(), List.of());

    public RunReport withSubprojects(List<SubprojectResult> results) {
        return new RunReport(results, archives, findings, tests, failure, steps);
    }

    public RunReport withArchives(List<PackedArchive> packed) {
        return new RunReport(subprojects, packed, findings, tests, failure, steps);
    }

    public RunReport withFindings(Findings found) {
        return new RunReport(subprojects, archives, Optional.of(found), tests, failure, steps);
    }

    /** Keeps the results of other subprojects, since downstream checks add theirs to those of the test goal. */
    public RunReport withTests(List<TestResult> results) {
        Set<String> retested = results.stream().map(TestResult::subproject).collect(toSet());
        Stream<TestResult> others = tests.stream().filter(test -> !retested.contains(test.subproject()));
        return new RunReport(
                subprojects,
                archives,
                findings,
                Stream.concat(others, results.stream()).toList(),
                failure,
                steps);
    }

    public RunReport withFailure(String message) {
        return new RunReport(subprojects, archives, findings, tests, Optional.of(message), steps);
    }

    public RunReport withSteps(List<Timeline.Span> spans) {
        return new RunReport(subprojects, archives, findings, tests, failure, spans);
    }

    /** The first start, in milliseconds since 1970. */
    long origin() {
        return Stream.concat(
                        subprojects.stream().map(SubprojectResult::start),
                        steps.stream().map(Timeline.Span::start))
                .mapToLong(Instant::toEpochMilli)
                .min()
                .orElse(0);
    }

    public static Path file(Layout layout) {
        return layout.directory().resolve("report.json");
    }

    public static Path page(Layout layout) {
        return layout.directory().resolve("report.html");
    }

    public static void remove(Layout layout) throws IOException {
        layout.owner().delete(file(layout));
        layout.owner().delete(page(layout));
    }

    /** There is no plan if the manifest is bad. */
    public void write(Layout layout, String project, Optional<Plan> plan, Secrets secrets) throws IOException {
        layout.owner().write(file(layout), Json.text(new ReportJson(secrets).of(this)));
        layout.owner().write(page(layout), ReportPage.of(project, plan, this, secrets));
    }
}
