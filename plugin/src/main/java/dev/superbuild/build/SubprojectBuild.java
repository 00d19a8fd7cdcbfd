package dev.superbuild.build;

import static java.util.stream.Collectors.joining;

import dev.superbuild.build.cache.CachedFolder;
import dev.superbuild.build.cache.CachedStage;
import dev.superbuild.build.checks.HostUse;
import dev.superbuild.build.incremental.BuildFolder;
import dev.superbuild.build.incremental.Evidence;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Sources;
import dev.superbuild.build.relocate.Relocator;
import dev.superbuild.build.stage.Lookup;
import dev.superbuild.build.stage.Stage;
import dev.superbuild.build.stage.StageFacts;
import dev.superbuild.build.stage.StageRecord;
import dev.superbuild.build.steps.Targets;
import dev.superbuild.cache.Store;
import dev.superbuild.cmake.DeclaredTest;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** The story of one subproject: take its inputs, decide, and then keep, restore or build its stage. */
final class SubprojectBuild {
    private final Services services;
    private final PlannedSubproject subproject;
    private final Situation situation;
    private Sources lastScan;
    private @Nullable StageRecord record;
    private @Nullable BuildFolder folder;
    private final Optional<CachedFolder> cachedFolder;
    private Optional<Inputs> folderInputs = Optional.empty();
    private boolean restored;

    private SubprojectBuild(Services services, PlannedSubproject subproject, Situation situation) {
        this.services = services;
        this.subproject = subproject;
        this.situation = situation;
        lastScan = situation.sources();
        cachedFolder = services.cache()
                .folder(situation.keys(), services.tools().plan().buildType(), situation.expunged());
    }

    /** Fetches the source, and takes the present inputs. The stages of its dependencies are finished. */
    static SubprojectBuild begin(Services services, PlannedSubproject subproject) throws IOException {
        for (String dependency : subproject.dependencies()) {
            if (subproject
                    .source()
                    .startsWith(services.stages().folders(dependency).dist())) {
                services.stages().makeDist(dependency);
            }
        }
        services.fetcher().update(subproject);
        return new SubprojectBuild(services, subproject, Situation.of(subproject, services.inputs(), services.cache()));
    }

    /** Keeps or restores the stage if that is possible. Returns what was done, or else why it must be built. */
    Decision reuse(Scope scope, boolean needsStage) throws IOException {
        Set<Store> failed = new HashSet<>();
        while (true) {
            Decision decision = situation.decide(services.probes(), scope, needsStage, failed);
            switch (decision) {
                case Decision.Keep keep -> {
                    if (keep.record().cacheable() && services.cache().caches().pushes()) {
                        situation.cached().ifPresent(cache -> cache.store(keep.record(), situation.stage(), false));
                    }
                    commit(keep.record(), situation.stage(), false);
                }
                case Decision.Restore restore -> {
                    Optional<CachedStage.Restored> found = restore.cache().restore(restore.hit());
                    if (found.isEmpty()) {
                        failed.add(restore.hit().store());
                        continue;
                    }
                    commit(found.get().record(), found.get().stage(), true);
                    restored = true;
                }
                case Decision.Build _ -> {}
            }
            return decision;
        }
    }

    void configure() throws IOException {
        HostUse.checkDeclaredProviders(
                services.tools().plan(),
                services.stages(),
                subproject,
                folder().configuration().lookups());
    }

    /** Compiles, installs, relocates, commits and stores. */
    void build(Scope scope) throws IOException {
        BuildFolder built = folder();
        Optional<List<String>> least = scope == Scope.ALL ? Optional.empty() : StagingOutputs.of(subproject, built);
        Targets targets = least.<Targets>map(Targets.Outputs::new).orElse(new Targets.Named(subproject.targets()));
        finish(stage(stager -> built.stage(targets, stager)), least.isEmpty());
    }

    /** A way to bring a build folder's products to the stager. */
    @FunctionalInterface
    private interface Staging {
        void run(BuildFolder.Stager stager) throws IOException;
    }

    private Stage stage(Staging staging) throws IOException {
        Stage stage;
        do {
            staging.run((installation, places, steps) -> new Relocator(
                            services.tools().plan(), services.stages(), subproject, places, steps)
                    .stage(installation));
            if (!subproject.install()) {
                subproject.folders().owner().delete(subproject.folders().stage());
            }
            stage = Stage.scan(subproject, services.inputs().hashes());
        } while (!folder().accept(stage));
        stage.checkNoLfsPointer(subproject);
        return stage;
    }

    private void finish(Stage stage, boolean whole) throws IOException {
        Evidence evidence = folder().evidence();
        Inputs inputs = inputsOf(evidence);
        // The record keeps the verdict, since a later run that pushes the stage may not know the secret.
        Optional<String> secret = services.cache().secrets().findIn(stage, inputs);
        Optional<String> doubt =
                evidence.doubt(inputs).or(() -> secret.map(name -> "its stage holds the value of " + name));
        evidence.blindSpot().ifPresent(reason -> say("not fully observed: " + reason));
        doubt.filter(_ -> situation.cached().isPresent()).ifPresent(reason -> say("not cached: " + reason));
        StageRecord made = new StageRecord(
                inputs,
                new StageFacts(stage.digest(), evidence.lookups(), whole, DeclaredTest.mayExistIn(folder().path())),
                doubt.isEmpty()
                        && (evidence.isComplete() || services.probes().host().trustsUnobserved()));
        commit(made, stage, true);
        restored = false;
        subproject.folders().owner().delete(subproject.folders().expungedMark());
        if (made.cacheable()) {
            situation.cached().ifPresent(cache -> cache.store(made, stage, true));
        }
        folderInputs = Optional.of(inputs).filter(_ -> doubt.isEmpty() && evidence.isComplete());
        storeFolder();
    }

    private Inputs inputsOf(Evidence evidence) throws IOException {
        return evidence.inputs(
                situation.declared(),
                situation.sources(),
                scanAgain("the build", folder()),
                services.inputs().hashes(),
                services.probes());
    }

    private void storeFolder() throws IOException {
        if (folderInputs.isPresent() && cachedFolder.isPresent()) {
            folder().offerTo(cachedFolder.get(), folderInputs.get());
        }
    }

    /** Whether the folder, which is built for the tests, holds another build than the one that was staged. */
    boolean testsAnotherBuild() throws IOException {
        return subproject.install() && !folder().gave(services.stages().stage(subproject.name()));
    }

    /** Takes in what the folder has built for the tests, and with {@code install} stages that. Returns whether the stage has changed. */
    boolean adoptTestedBuild(boolean install) throws IOException {
        Stage before = services.stages().stage(subproject.name());
        Stage stage = install ? stage(folder()::stageAsBuilt) : before;
        if (!stage.digest().equals(before.digest())) {
            say("was staged again, since the build for its tests gave other files");
            finish(stage, true);
            return true;
        }
        if (folderInputs.isEmpty() || !subproject.testTargets().isEmpty()) {
            Evidence evidence = folder().evidence();
            Inputs inputs = inputsOf(evidence);
            folderInputs =
                    evidence.isComplete() && evidence.doubt(inputs).isEmpty() ? Optional.of(inputs) : Optional.empty();
            storeFolder();
        }
        return false;
    }

    /** What its tests are remembered by. */
    TestBed bed() {
        return new TestBed(services, subproject, situation.keys(), situation.expunged());
    }

    /** What the products in the folder were made from beyond the declared inputs, if that is known for sure. */
    Optional<Inputs> discovered() {
        return folderInputs.map(situation.keys()::beyondDeclared);
    }

    boolean wasRestored() {
        return restored;
    }

    boolean resumed() {
        return folder != null && folder.isResumed();
    }

    /** What tests write into a source folder is not the plugin's to remove. */
    void afterTests() throws IOException {
        if (folder != null) {
            scanAgain("the tests", folder);
        }
    }

    /** Warns of what has changed since the last scan. */
    private Sources scanAgain(String step, BuildFolder built) throws IOException {
        Sources now = Sources.scan(subproject.source(), services.probes().host().ignoredFolders());
        SortedSet<String> touched = now.touchedSince(lastScan);
        lastScan = now;
        if (!touched.isEmpty()) {
            services.tools()
                    .console()
                    .warn("[%s] %s changed in %s during %s.%s"
                            .formatted(
                                    subproject.name(),
                                    touched.stream().limit(5).collect(joining(", "))
                                            + (touched.size() > 5 ? " and more" : ""),
                                    subproject.source(),
                                    step,
                                    built.source().equals(subproject.source())
                                            ? " If the project writes there itself, set copy_source = true."
                                            : ""));
        }
        return now;
    }

    private void say(String message) {
        services.tools().console().info("[" + subproject.name() + "] " + message);
    }

    private void commit(StageRecord finished, Stage stage, boolean changed) throws IOException {
        if (changed) {
            finished.write(subproject);
        }
        services.stages().add(subproject, stage, changed);
        record = finished;
    }

    /** It is configured now if it is gone or out of date. */
    synchronized BuildFolder folder() throws IOException {
        if (folder == null) {
            folder = services.folders().open(subproject, situation.declared(), situation.sources(), cachedFolder);
        }
        return folder;
    }

    /** What it looked for on the host, in this run or the one that made its stage. */
    List<Lookup> lookups() {
        return record != null
                ? record.facts().lookups()
                : folder != null ? folder.configuration().lookups() : List.of();
    }

    boolean observed() {
        return record != null
                ? record.observed()
                : folder != null && folder.watch().isPresent();
    }

    boolean mayHaveTests() {
        return record == null
                || record.facts().hasTests()
                || !subproject.testTargets().isEmpty();
    }
}
