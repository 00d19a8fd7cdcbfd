package dev.superbuild.build;

import static java.util.Objects.requireNonNull;

import dev.superbuild.build.SubprojectResult.Outcome;
import dev.superbuild.cmake.DeclaredTest;
import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gets one subproject's stage: by keeping it, by restoring it, or from configure on. */
final class SubprojectBuild implements Scheduler.Task {
    private final BuildContext context;
    private final PlannedSubproject subproject;
    private final boolean needsStage;
    private final Instant start = Instant.now();
    private Duration spent = Duration.ZERO;
    private @Nullable StageCheck check;
    private Optional<CachedStage> cached = Optional.empty();
    private String reason = "";
    private @Nullable StageRecord record;
    private @Nullable BuildFolder prepared;

    @FunctionalInterface
    private interface Step {
        Optional<Outcome> run() throws IOException;
    }

    /** Unless it {@code needsStage}, the subproject is only configured. */
    SubprojectBuild(BuildContext context, PlannedSubproject subproject, boolean needsStage) {
        this.context = context;
        this.subproject = subproject;
        this.needsStage = needsStage;
    }

    /** What it looked for on the host, in this run or the one that made its stage. */
    List<Lookup> lookups() {
        return record != null
                ? record.lookups()
                : prepared != null ? prepared.configuration().lookups() : List.of();
    }

    boolean mayHaveTests() {
        return record == null
                || record.facts().hasTests()
                || !subproject.testTargets().isEmpty();
    }

    ConfiguredFolder configured() throws IOException {
        return new ConfiguredFolder(
                context, subproject, prepare(), requireNonNull(check).declared());
    }

    private BuildFolder prepare() throws IOException {
        if (prepared == null) {
            prepared = FolderUpdate.prepare(
                    context, subproject, requireNonNull(check).sources(), check.declared());
        }
        return prepared;
    }

    @Override
    public Optional<SubprojectResult> reuse() {
        return attempt(this::keepOrRestore);
    }

    @Override
    public SubprojectResult build() {
        return attempt(() -> Optional.of(configureAndBuild())).orElseThrow();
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
        Optional<SubprojectResult> result =
                outcome.map(each -> new SubprojectResult(subproject.name(), each, reason, begun, spent));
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
        context.console()
                .finished(new FinishedStep(
                        "build " + subproject.name(),
                        !result.succeeded(),
                        result.reason(),
                        logs,
                        translate,
                        Optional.of(PathNames.resolve(subproject.source(), subproject.subdir()))));
    }

    private Optional<Outcome> keepOrRestore() throws IOException {
        for (String dependency : subproject.dependencies()) {
            if (subproject
                    .source()
                    .startsWith(context.stages().folders(dependency).dist())) {
                context.stages().makeDist(dependency);
            }
        }
        context.fetcher().update(subproject);
        check = StageCheck.of(context, subproject);
        if (check.outdated().isEmpty()) {
            StageRecord last = check.last().orElseThrow();
            if (context.caches().pushes()) {
                CachedStage.of(context, subproject, check)
                        .ifPresent(
                                stage -> stage.store(last, requireNonNull(check).stage(), false));
            }
            finish(last, check.stage(), false);
            reason = "nothing that it reads has changed";
            return Optional.of(Outcome.UP_TO_DATE);
        }
        cached = needsStage ? CachedStage.of(context, subproject, check) : Optional.empty();
        Optional<CachedStage.Restored> restored =
                cached.isPresent() ? cached.get().restore() : Optional.empty();
        if (restored.isEmpty()) {
            reason = cached.isPresent()
                    ? cached.get().explainMiss()
                    : check.outdated().get();
            return Optional.empty();
        }
        finish(restored.get().record(), restored.get().stage(), true);
        reason = "found in " + restored.get().store().label();
        return Optional.of(Outcome.RESTORED);
    }

    private Outcome configureAndBuild() throws IOException {
        if (needsStage) {
            context.console().info("[" + subproject.name() + "] " + reason);
        }
        BuildFolder folder = prepare();
        HostUse.checkDeclaredProviders(context, subproject, lookups());
        if (!needsStage) {
            return Outcome.CONFIGURED;
        }
        Inputs declared = requireNonNull(check).declared();
        List<Lookup> lookups = new ArrayList<>(lookups());
        Optional<List<String>> least =
                context.request().configureOnly() ? StagingOutputs.of(subproject, folder) : Optional.empty();
        Stage stage;
        do {
            lookups.addAll(
                    least.isPresent()
                            ? folder.buildOutputs("build", least.get(), declared)
                            : folder.build("build", subproject.targets(), declared));
            if (subproject.install()) {
                new Installer(context, subproject, folder).install();
            } else {
                subproject.folders().owner().delete(subproject.folders().stage());
            }
            stage = Stage.scan(subproject, context.hashes());
        } while (folder.restorePathMaps(stage));
        stage.checkNoLfsPointer(subproject);
        Inputs inputs = folder.record().inputs().filter(input -> !InputReader.isFolderInput(input));
        StageFacts facts =
                new StageFacts(stage.digest(), lookups, least.isEmpty(), DeclaredTest.mayExistIn(folder.path()));
        StageRecord made = new StageRecord(inputs, facts, isSteady(folder, inputs));
        finish(made, stage, true);
        subproject.folders().owner().delete(subproject.folders().expungedMark());
        if (cached.isPresent()) {
            cached.get().store(made, stage, true);
        }
        return Outcome.BUILT;
    }

    /** Whether the build's reads are known, and none was written to from before the build until now. */
    private boolean isSteady(BuildFolder folder, Inputs inputs) throws IOException {
        for (Input input : inputs.keys()) {
            if (inputs.get(input) == Inputs.UNSURE || !context.probes().isSteady(input)) {
                return false;
            }
        }
        return folder.tool().files().isPresent()
                && Sources.scan(subproject.source(), context.request())
                        .touchedSince(folder.places().sources())
                        .isEmpty();
    }

    private void finish(StageRecord finished, Stage stage, boolean changed) throws IOException {
        if (changed) {
            finished.write(subproject);
        }
        context.stages().add(subproject, stage, changed);
        record = finished;
    }
}
