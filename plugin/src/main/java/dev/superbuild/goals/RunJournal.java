package dev.superbuild.goals;

import static java.util.Objects.requireNonNull;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.diagnostics.Timeline;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.report.RunReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the report files true. They go when a goal starts to work, so that a killed run leaves no earlier results
 * behind, and are written once, when it ends. The caller has the output folder to itself.
 */
final class RunJournal {
    private Secrets secrets = Secrets.NONE;
    private RunReport report = RunReport.EMPTY;
    private Optional<Plan> plan = Optional.empty();
    private @Nullable PlanRequest request;
    private Timeline timeline = new Timeline();
    private boolean due;

    void beginGoal(PlanRequest asked, Optional<Plan> planned) {
        request = asked;
        if (planned.isEmpty()) {

            return;
        }
        secrets = secrets.and(planned.get().secrets());
        // A check of other archives has a plan without subprojects, which cannot explain an earlier goal's build.
        if (report.subprojects().isEmpty() || !planned.get().subprojects().isEmpty()) {
            plan = planned;
        }
    }

    Timeline timeline() {
        return timeline;
    }

    void beginWork() throws IOException {
        if (!due) {
            due = true;
            RunReport.remove(requireNonNull(request).layout());
        }
    }

    void update(UnaryOperator<RunReport> change) throws IOException {
        beginWork();
        report = change.apply(report);
    }

    /** A goal that did no work, such as {@code plan}, leaves the last report alone. */
    void endGoal() throws IOException {
        if (due) {
            due = false;
            PlanRequest asked = requireNonNull(request);
            report.withSteps(timeline.spans()).write(asked.layout(), asked.projectName(), plan, secrets);
        }
    }

    /** Only warns if it cannot write, so that the goal's own failure is the one that the user sees. */
    void failGoal(Exception failure, Console console) {
        try {
            update(last -> last.withFailure(message(failure)));
            endGoal();
            console.info(
                    "The report is " + RunReport.page(requireNonNull(request).layout()));
        } catch (IOException e) {
            cannotWrite(e, console);
        }
    }

    static void cannotWrite(IOException e, Console console) {
        console.warn("Cannot write the report: " + message(e));
    }

    boolean tellsOf(Exception failure) {
        return report.failure().equals(Optional.of(message(failure)));
    }

    void forget() {
        timeline = new Timeline();
        report = RunReport.EMPTY;
        plan = Optional.empty();
    }

    private static String message(Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
        if (cause instanceof IOException io) {
            return SuperbuildException.of(io).getMessage();
        }
        return failure instanceof SuperbuildException worded ? worded.getMessage() : failure.toString();
    }
}
