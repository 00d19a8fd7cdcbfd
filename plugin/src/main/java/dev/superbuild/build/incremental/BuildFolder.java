package dev.superbuild.build.incremental;

import static java.util.Objects.requireNonNull;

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
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One subproject's build folder. What is built in it equals what a clean build would give. */
public final class BuildFolder {
    /** For a copy of the source, for a failed observer, and once for anything else. */
    private static final int MOST_RESTARTS = 3;

    private final BuildFolders folders;
    private final Inputs declared;
    private final Sources sources;
    private Workshop shop;
    private int restarts;

    /** Whether tests have had the folder since it was last updated. */
    private boolean lent;

    /** Returns false if the folder must be started afresh. */
    @FunctionalInterface
    private interface Work {
        boolean run() throws IOException;
    }

    BuildFolder(BuildFolders folders, Inputs declared, Sources sources, Workshop shop) {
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
    private void persist(Work work) throws IOException {
        for (boolean afresh = false; ; afresh = true) {
            Optional<Path> observer = shop.watch.observer();
            try {
                if ((!afresh || tryUpdate()) && work.run()) {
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
            if (!new FolderUpdate(shop).settle() || !compile("build", targets)) {
                return false;
            }
            if (shop.subproject.install()) {
                install(stager);
            }
            return true;
        });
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

    public boolean isBuilt() throws IOException {
        takeBack();
        return shop.state.built;
    }

    private void takeBack() throws IOException {
        if (lent) {
            update();
        }
    }

    private boolean compile(String step, Targets targets) throws IOException {
        if (!new Passes(shop, step).run(targets)) {
            return false;
        }
        if (!shop.state.built && targets.equals(new Targets.Named(shop.subproject.targets()))) {
            shop.state.built = true;
            shop.save();
        }
        return true;
    }

    private void install(Stager stager) throws IOException {
        int named;
        Optional<SuperbuildException> failure;
        do {
            named = shop.state.namedVariables.size();
            failure = installOnce(stager);
        } while (shop.state.namedVariables.size() > named);
        if (failure.isPresent()) {
            throw shop.explain(failure.get(), "install");
        }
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
        shop.save();
        return failure;
    }

    /** Whether the stage shows that some code must be compiled with other flags, which it then has. */
    public boolean needsOtherFlags(Stage stage) throws IOException {
        if (!shop.system.restorePathMaps(shop.configuration(), stage)) {
            return false;
        }
        shop.forgetGraph();
        shop.state.snapshot = Snapshot.of(shop.path());
        new FolderUpdate(shop).compareCommands();
        return true;
    }

    public Evidence evidence() throws IOException {
        return new Evidence(shop.state, shop.watch, shop.graph());
    }

    public boolean isObserved() {
        return shop.watch.isOn();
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
}
