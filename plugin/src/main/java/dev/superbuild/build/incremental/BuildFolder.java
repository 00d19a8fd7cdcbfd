package dev.superbuild.build.incremental;

import static java.util.Objects.requireNonNull;

import dev.superbuild.build.cache.CachedFolder;
import dev.superbuild.build.inputs.Footprint;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Sources;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.build.relocate.Installation;
import dev.superbuild.build.stage.Places;
import dev.superbuild.build.stage.Stage;
import dev.superbuild.build.steps.Configuration;
import dev.superbuild.build.steps.Targets;
import dev.superbuild.cmake.NinjaFiles;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One subproject's build folder. What is built in it equals what a clean build would give. */
public final class BuildFolder {
    /** For a copy of the source, for a failed observer, and once for anything else. */
    private static final int MOST_RESTARTS = 3;

    /** Configure, one compile, a link and install. */
    private static final int TRIVIAL_COMMANDS = 4;

    private static final Duration TRIVIAL_WORK = Duration.ofSeconds(3);

    private final BuildFolders folders;
    private final Inputs declared;
    private final Sources sources;
    private Workshop shop;
    private int restarts;
    private Origin origin;

    /** Whether tests have had the folder since it was last updated. */
    private boolean lent;

    /** What the folder was when this run began with it. */
    enum Origin {
        EMPTY,
        RESUMED,
        KEPT
    }

    /** Returns false if the folder must be started afresh. */
    @FunctionalInterface
    private interface Work {
        boolean run() throws IOException;
    }

    BuildFolder(BuildFolders folders, Inputs declared, Sources sources, Workshop shop, Origin origin) {
        this.origin = origin;
        this.folders = folders;
        this.declared = declared;
        this.sources = sources;
        this.shop = shop;
    }

    void update() throws IOException {
        lent = false;
        persist(this::tryUpdate);
    }

    private boolean tryUpdate() throws IOException {
        FolderUpdate update = new FolderUpdate(shop);
        update.compare(declared, sources);
        return update.settle();
    }

    /** Does the work, in an empty folder if need be, and without the observer if that fails. */
    private void persist(Work task) throws IOException {
        for (boolean afresh = false; ; afresh = true) {
            Optional<Path> observer = shop.watch.observer();
            try {
                if ((!afresh || tryUpdate()) && task.run()) {
                    return;
                }
            } catch (ObserverFailure failure) {
                shop.tools
                        .console()
                        .warn("[" + shop.subproject.name()
                                + "] the observer failed, so the build starts again without it");
                observer = Optional.empty();
            }
            if (++restarts > MOST_RESTARTS) {
                throw new SuperbuildException("The build of \"" + shop.subproject.name()
                        + "\" keeps changing what its configure reads.\n  Set superbuild.observe=false.");
            }
            origin = Origin.EMPTY;
            shop = folders.afresh(
                    shop.subproject,
                    shop.subproject.copySource() || shop.state.needsCopy,
                    Set.copyOf(shop.state.namedVariables),
                    observer);
        }
    }

    /** Builds the targets and installs them. The installation is handed to {@code stager}, whose commands are observed too. */
    public void stage(Targets targets, Stager stager) throws IOException {
        persist(() -> {
            // These leave no output by which the build tool could know that they have run, or are not known well
            // enough.
            shop.state.commands.forEach((key, command) -> command.stale |=
                    (command.line == 0 && !key.equals(Watch.CONFIGURE)) || !command.blindSpot.isEmpty());
            return new FolderUpdate(shop).settle() && compile("build", targets) && install(stager);
        });
    }

    /** Installs what the tests were built with, and builds no more than must be. */
    public void stageAsBuilt(Stager stager) throws IOException {
        persist(() -> (shop.state.built || compileAll()) && install(stager));
    }

    /** Takes an installation to the stage. */
    @FunctionalInterface
    public interface Stager {
        void stage(Installation installation, Places places, Steps steps) throws IOException;
    }

    /** Builds targets that the stage does not need. */
    public void build(String step, Targets targets) throws IOException {
        takeBack();
        persist(() -> compile(step, targets));
    }

    /** Builds the default targets, unless that is done, and the test targets. */
    public void buildAll() throws IOException {
        takeBack();
        persist(this::compileAll);
    }

    private boolean compileAll() throws IOException {
        List<String> testTargets = shop.subproject.testTargets();
        return compileDefault()
                && (testTargets.isEmpty()
                        || (compile("build-tests", new Targets.Named(testTargets)) && compileDefault()));
    }

    private boolean compileDefault() throws IOException {
        return shop.state.built
                || (new FolderUpdate(shop).settle() && compile("build", new Targets.Named(shop.subproject.targets())));
    }

    private void takeBack() throws IOException {
        if (lent) {
            update();
        }
    }

    private boolean compile(String step, Targets targets) throws IOException {
        return new Passes(shop, step).run(targets);
    }

    private boolean install(Stager stager) throws IOException {
        if (!shop.subproject.install()) {
            return true;
        }
        int named;
        Optional<SuperbuildException> failure;
        do {
            named = shop.state.namedVariables.size();
            failure = installOnce(stager);
        } while (shop.state.namedVariables.size() > named);
        if (failure.isPresent()) {
            shop.save();
            throw shop.explain(failure.get(), "install");
        }
        return true;
    }

    private Optional<SuperbuildException> installOnce(Stager stager) throws IOException {
        if (shop.state.commands.containsKey(Watch.INSTALL)) {
            shop.products.discard(Set.of(Watch.INSTALL));
        }
        shop.watch.clear();
        Optional<SuperbuildException> failure = Optional.empty();
        try {
            Steps steps = shop.environments.forBuild(shop.graph()).through(shop.watch.whole(Watch.INSTALL));
            stager.stage(shop.system.install(shop.configuration(), steps), shop.places, steps);
        } catch (SuperbuildException e) {
            failure = Optional.of(e);
        }
        Ledger.Entry entry = shop.ledger.begin(shop.graph());
        shop.watch.collect(entry::add);
        if (shop.watch.isOn() && entry.ran().isEmpty()) {
            entry.add(Footprint.declared(Watch.INSTALL, new Inputs())
                    .blindTo("the observer left no log of the install step"));
        }
        entry.close();
        shop.state.snapshot = Snapshot.of(shop.path());
        return failure;
    }

    /** Records that the stage was made here. False if it shows that some code must be compiled with other flags, which it then has. */
    public boolean accept(Stage stage) throws IOException {
        boolean otherFlags = shop.system.restorePathMaps(shop.configuration(), stage);
        if (otherFlags) {
            shop.forgetGraph();
            shop.state.snapshot = Snapshot.of(shop.path());
            shop.state.built = false;
            new FolderUpdate(shop).compareCommands();
        }
        shop.state.staged = otherFlags ? Inputs.ABSENT : stage.digest();
        shop.save();
        return !otherFlags;
    }

    /** Whether the stage holds the very programs and libraries that are in this folder. */
    public boolean gave(Stage stage) {
        return shop.state.staged.equals(stage.digest());
    }

    /** Stores a folder that began empty or resumed, if there was work in it. Nothing may touch it until it is packed. */
    public void offerTo(CachedFolder cache, Inputs inputs) {
        boolean trivial = shop.state.commands.size() <= TRIVIAL_COMMANDS && shop.work.compareTo(TRIVIAL_WORK) < 0;
        if (origin != Origin.KEPT && !lent && !trivial && !shop.work.isZero()) {
            Path build = path();
            cache.store(() -> FileTimes.addedToEntriesOf(build), inputs, shop.work);
            shop.work = Duration.ZERO;
        }
    }

    public boolean isResumed() {
        return origin == Origin.RESUMED;
    }

    public Evidence evidence() throws IOException {
        return new Evidence(shop.state, shop.watch, shop.graph());
    }

    public Path path() {
        return shop.path();
    }

    /** The folder that the build reads sources from: the source itself, or its copy. */
    public Path source() {
        return shop.places.source();
    }

    public Sources sources() {
        return sources;
    }

    public Configuration configuration() {
        return shop.configuration();
    }

    public Optional<NinjaFiles> ninja() {
        return shop.files().filter(NinjaFiles.class::isInstance).map(NinjaFiles.class::cast);
    }

    public boolean wasWrittenByConfigure(String relativePath) {
        return requireNonNull(shop.state.commands.get(Watch.CONFIGURE))
                .files
                .contains(shop.watch.territory().absolute(relativePath));
    }

    /** That of the build's commands. */
    public Map<String, String> environment() throws IOException {
        return shop.environments.forBuild(BuildGraph.EMPTY).site().variables();
    }

    /** Whatever is done in the folder from now on is undone before it is built again. */
    public Steps lendToTests() throws IOException {
        lent = true;
        return shop.environments.forTests(BuildGraph.EMPTY);
    }

    /** Nothing if its commands are not observed. */
    public Optional<Watch> watch() {
        return Optional.of(shop.watch).filter(Watch::isOn);
    }

    /** Takes stock of the folder as it is now. */
    public TestSite testSite() throws IOException {
        return TestSite.of(shop);
    }
}
