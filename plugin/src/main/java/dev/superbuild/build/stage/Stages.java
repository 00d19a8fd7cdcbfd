package dev.superbuild.build.stage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.superbuild.files.Digest;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeSync;
import dev.superbuild.manifest.Graph;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.Machine;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** The stages that this run has finished with, and the dists made of them. Any thread may call it. */
public final class Stages {
    private final Graph runtimeDeps;
    private final Map<String, Finished> finished = new ConcurrentHashMap<>();

    private static final class Finished {
        final PlannedSubproject subproject;
        final Stage stage;
        final Digest distDigest;
        final boolean distChanged;
        boolean distMade;

        Finished(PlannedSubproject subproject, Stage stage, Digest distDigest, boolean distChanged) {
            this.subproject = subproject;
            this.stage = stage;
            this.distDigest = distDigest;
            this.distChanged = distChanged;
        }
    }

    public Stages(Plan plan) {
        runtimeDeps = plan.graph(PlannedSubproject::runtimeDeps);
    }

    public void add(PlannedSubproject subproject, Stage stage, boolean rebuilt) {
        Digest.Builder digest = new Digest.Builder().add(stage.digest());
        subproject.runtimeDeps().forEach(name -> digest.add(distDigest(name)));
        boolean changed = rebuilt || subproject.runtimeDeps().stream().anyMatch(name -> get(name).distChanged);
        finished.put(subproject.name(), new Finished(subproject, stage, digest.build(), changed));
    }

    public boolean has(String name) {
        return finished.containsKey(name);
    }

    public Stage stage(String name) {
        return get(name).stage;
    }

    public Layout.Folders folders(String name) {
        return get(name).subproject.folders();
    }

    Optional<Machine> machine(String name) {
        return get(name).subproject.toolchain().machine();
    }

    boolean runsHere(String name) {
        return machine(name).equals(Optional.of(Machine.host()));
    }

    public Digest distDigest(String name) {
        return get(name).distDigest;
    }

    /** These subprojects and all that they need at run time. */
    public Set<String> withRuntimeDeps(Collection<String> names) {
        return runtimeDeps.reachable(names);
    }

    /** The stages as one folder, parents first. The first stage keeps a contested path. */
    Collection<Stage.Item> flatten(Collection<String> names, BiConsumer<Stage.Item, Stage.Item> contested) {
        Map<String, Stage.Item> flat = new LinkedHashMap<>();
        for (String name : names) {
            for (Stage.Item item : stage(name).items()) {
                Stage.Item parent = flat.get(PathNames.parent(item.path()));
                if (item.path().contains("/")
                        && (parent == null || !parent.entry().isFolder())) {
                    continue;
                }
                Stage.Item first = flat.putIfAbsent(item.path(), item);
                if (first != null && !first.hash().equals(item.hash())) {
                    contested.accept(first, item);
                }
            }
        }
        return flat.values();
    }

    public Collection<Stage.Item> dist(String name) {
        return flatten(withRuntimeDeps(List.of(name)), (first, second) -> {});
    }

    /** Brings the subproject's dist folder up to date, once in a run. */
    public void makeDist(String name) throws IOException {
        Finished one = get(name);
        synchronized (one) {
            if (!one.distMade) {
                link(
                        dist(name),
                        one.subproject.folders().owner(),
                        one.subproject.folders().dist());
                one.distMade = true;
            }
        }
    }

    /** Brings a dist that this run has used up to date once more. */
    public void repairDist(String name) throws IOException {
        Finished one = get(name);
        if (one.distMade) {
            one.distMade = false;
            makeDist(name);
        }
    }

    /** Checking every dist would make an idle run quadratic, so one is checked in full only when it is used. */
    public void makeDistIfOutdated(String name) throws IOException {
        if (get(name).distChanged || !Files.isDirectory(folders(name).dist(), NOFOLLOW_LINKS)) {
            makeDist(name);
        }
    }

    static void link(Collection<Stage.Item> items, OwnedFolder owner, Path folder) throws IOException {
        TreeSync.sync(owner, items.stream().map(Stage.Item::entry).toList(), folder, TreeSync.Method.LINK);
    }

    private Finished get(String name) {
        return requireNonNull(finished.get(name), name);
    }
}
