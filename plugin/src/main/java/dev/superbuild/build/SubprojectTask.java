package dev.superbuild.build;

import static java.util.Objects.requireNonNull;

import dev.superbuild.build.SubprojectResult.Outcome;
import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the scheduler a subproject's story in two parts, times it, and reports its end. */
final class SubprojectTask implements Scheduler.Task {
    private final Services services;
    private final PlannedSubproject subproject;
    private final Scope scope;
    private final boolean needsStage;
    private final Instant start = Instant.now();
    private Duration spent = Duration.ZERO;
    private String reason = "";
    private @Nullable SubprojectBuild story;

    @FunctionalInterface
    private interface Step {
        Optional<Outcome> run() throws IOException;
    }

    /** Unless it {@code needsStage}, the subproject is only configured. */
    SubprojectTask(Services services, PlannedSubproject subproject, Scope scope, boolean needsStage) {
        this.services = services;
        this.subproject = subproject;
        this.scope = scope;
        this.needsStage = needsStage;
    }

    /** Of a task that has succeeded. */
    SubprojectBuild story() {
        return requireNonNull(story);
    }

    @Override
    public Optional<SubprojectResult> reuse() {
        return attempt(() -> {
            story = SubprojectBuild.begin(services, subproject);
            Decision decision = story.reuse(scope, needsStage);
            reason = decision.reason();
            return switch (decision) {
                case Decision.Keep _ -> Optional.of(Outcome.UP_TO_DATE);
                case Decision.Restore _ -> Optional.of(Outcome.RESTORED);
                case Decision.Build _ -> Optional.empty();
            };
        });
    }

    @Override
    public SubprojectResult build() {
        return attempt(() -> {
                    if (needsStage) {
                        services.tools().console().info("[" + subproject.name() + "] " + reason);
                    }
                    story().configure();
                    if (needsStage) {
                        story().build(scope);
                    }
                    return Optional.of(needsStage ? Outcome.BUILT : Outcome.CONFIGURED);
                })
                .orElseThrow();
    }

    private Optional<SubprojectResult> attempt(Step step) {
        Instant begun = Instant.now().minus(spent);
        Optional<Outcome> outcome;
        try {
            outcome = step.run();
        } catch (IOException e) {
            outcome = failed(SuperbuildException.of(e));
        } catch (SuperbuildException e) {
            outcome = failed(e);
        }
        spent = Duration.between(begun, Instant.now());
        Optional<SubprojectResult> result = outcome.map(each -> new SubprojectResult(
                subproject.name(),
                each,
                reason,
                begun,
                spent,
                story != null && story.observed(),
                story != null && story.resumed()));
        result.filter(each -> each.outcome() != Outcome.UP_TO_DATE).ifPresent(this::announce);
        return result;
    }

    private Optional<Outcome> failed(SuperbuildException failure) {
        reason = failure.getMessage();
        return Optional.of(Outcome.FAILED);
    }

    private void announce(SubprojectResult result) {
        // The file system's clock lags the system's.
        long since = start.minusMillis(20).toEpochMilli();
        List<Path> logs = Stream.of("fetch", "configure", "build", "install", "strip")
                .map(subproject.folders()::log)
                .filter(log -> log.toFile().lastModified() >= since)
                .toList();
        UnaryOperator<String> translate =
                line -> line.replace(subproject.folders().sourceCopy() + "/", subproject.source() + "/");
        services.tools()
                .console()
                .finished(new FinishedStep(
                        "build " + subproject.name(),
                        !result.succeeded(),
                        result.reason(),
                        logs,
                        translate,
                        Optional.of(PathNames.resolve(subproject.source(), subproject.subdir()))));
    }
}
