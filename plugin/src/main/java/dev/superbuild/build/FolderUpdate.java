package dev.superbuild.build;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.ConfigureProducts.Product;
import dev.superbuild.build.FolderRecord.Activity;
import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.Libraries;
import dev.superbuild.files.PathNames;
import dev.superbuild.git.LinkedCheckout;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Readies a build folder for its build tool, redoing the least that is sure to give what a clean build would. */
record FolderUpdate(BuildContext context, PlannedSubproject subproject, BuildFolder folder) {

    /** Leaves the folder configured, with every stale command marked to run again. */
    static BuildFolder prepare(BuildContext context, PlannedSubproject subproject, Sources sources, Inputs declared)
            throws IOException {
        InputReader reader = new InputReader(context, subproject);
        Inputs known = declared.copy();
        reader.addFolderInputs(known);
        Optional<FolderRecord> last = FolderRecord.read(
                subproject.folders().owner().createFolder(subproject.folders().build()));
        if (last.isPresent()) {
            BuildFolder kept = new BuildFolder(context, subproject, sources, last.get());
            if (new FolderUpdate(context, subproject, kept).resume(known)) {
                return kept;
            }
        }
        Optional<BuildFolder> inPlace =
                subproject.copySource() ? Optional.empty() : start(context, subproject, sources, known, false);
        return inPlace.isPresent()
                ? inPlace.get()
                : start(context, subproject, sources, known, true).orElseThrow();
    }

    /** Nothing if the project turns out to need a copy of its source. */
    private static Optional<BuildFolder> start(
            BuildContext context, PlannedSubproject subproject, Sources sources, Inputs known, boolean copy)
            throws IOException {
        FolderRecord.wipe(subproject.folders().owner(), subproject.folders().build());
        BuildFolder fresh = new BuildFolder(context, subproject, sources, FolderRecord.fresh(known, copy));
        return new FolderUpdate(context, subproject, fresh).update(known.copy(), List.of())
                ? Optional.of(fresh)
                : Optional.empty();
    }

    /** False if the folder must be started afresh. */
    private boolean resume(Inputs known) throws IOException {
        InputReader reader = new InputReader(context, subproject);
        Inputs before = folder.record().inputs();
        if (reader.withDiscovered(known, before).changesSince(before).stream()
                .anyMatch(change -> change.input().kind().redo == Input.Redo.EVERYTHING)) {
            return false;
        }
        if (folder.record().details().activity() == Activity.BUILDING) {
            folder.recover();
        }
        Inputs now = reader.withDiscovered(known, folder.record().inputs());
        List<Inputs.Change> changes = now.changesSince(folder.record().inputs());
        return !new NestedBuilds(subproject, folder).wouldMiss(changes) && update(now, changes);
    }

    /** False if the folder must be started afresh. */
    private boolean update(Inputs now, List<Inputs.Change> changes) throws IOException {
        FolderRecord.Details old = folder.record().details();
        Configuration configuration = old.configuration();
        Map<String, Product> products = old.products();
        boolean copyDisturbed = old.copiedSource() && syncCopy(changes);
        boolean reconfigure = copyDisturbed || needsConfigure(old, changes);
        if (configuration == null || reconfigure) {
            long since = folder.clock();
            long unfinishedSince = old.activity() == Activity.CONFIGURING ? old.since() : Long.MAX_VALUE;
            folder.save(folder.record().during(Activity.CONFIGURING, Math.min(since, unfinishedSince)));
            ConfigureProducts.remove(folder.path(), products.keySet(), unfinishedSince);
            configuration = new Configurer(context, subproject, folder.places(), folder.steps()).configure(since);
            // Such a project would find its own build among its sources, so it gets a copy without it.
            if (configuration.reachesOutput() && !old.copiedSource()) {
                return false;
            }
            products = ConfigureProducts.collect(folder.path(), since, products);
            folder.discover(configuration.reads(), now, since);
            folder.discover(configuration.watches(), now, since);
        }
        Set<String> outputs = old.outputs();
        if (old.configuration() != null) {
            Optional<BuildFiles> files = new BuildTool(context, subproject, configuration, folder.steps()).files();
            if (files.isEmpty() && !changes.isEmpty()) {
                return false;
            }
            if (files.isPresent() && (reconfigure || !changes.isEmpty())) {
                outputs = invalidate(files.get(), changes, configuration, products, reconfigure);
            }
        }
        FolderRecord updated = folder.record().idle(now, configuration, products, outputs);
        boolean stillBuilt = old.activity() == Activity.BUILT && changes.isEmpty() && !reconfigure;
        folder.save(stillBuilt ? updated.during(Activity.BUILT, 0) : updated);
        return true;
    }

    private boolean needsConfigure(FolderRecord.Details old, List<Inputs.Change> changes) {
        Configuration configuration = old.configuration();
        return configuration == null
                || old.activity() == Activity.CONFIGURING
                || changes.stream().anyMatch(configuration::isOutdatedBy)
                || !Files.exists(folder.path().resolve("CMakeCache.txt"));
    }

    /** Whether the copy differed in more than the changes, because the last build wrote to it. */
    private boolean syncCopy(List<Inputs.Change> changes) throws IOException {
        Set<String> touched = folder.places()
                .sources()
                .copyTo(subproject.folders().owner(), folder.places().source());
        changes.forEach(change -> touched.remove(change.input().key()));
        touched.removeIf(path -> PathNames.isWithin(path, LinkedCheckout.GIT_FOLDER));
        GitBoundary.lendRepository(context.plan(), subproject);
        return !touched.isEmpty();
    }

    /** Marks the stale commands and removes leftovers. Returns the outputs of all commands. */
    private Set<String> invalidate(
            BuildFiles files,
            List<Inputs.Change> changes,
            Configuration configuration,
            Map<String, Product> products,
            boolean reconfigured)
            throws IOException {
        FolderRecord.Details old = folder.record().details();
        List<Edge> edges = files.edges();
        Set<String> changedProducts = ConfigureProducts.changed(old.products(), products).stream()
                .map(path -> PathNames.text(folder.path()) + "/" + path)
                .collect(toSet());
        ChangedFiles changed = ChangedFiles.of(changes, changedProducts, edges, folder.places(), dependencyPrograms());
        // Nothing tells which command reads a file that no compiler lists, or what a wrapped superbuild's steps read.
        boolean everyCommand =
                reconfigured || changed.anyUnlistedInput() || (!subproject.install() && !changes.isEmpty());
        Leftovers leftovers = new Leftovers(subproject, folder, products.keySet());
        boolean refill =
                everyCommand && !leftovers.shippedFolders(configuration).isEmpty();
        Predicate<Edge> ownCommand = edge -> edge.kind() == Edge.Kind.CUSTOM || (refill && edge.hasExtraSteps());
        folder.rerun(
                files, StaleEdges.of(edges, changed, folder.places(), edge -> everyCommand && ownCommand.test(edge)));
        Set<String> outputs = folder.outputsOf(edges);
        leftovers.removeOrphans(old.outputs(), outputs);
        if (refill) {
            leftovers.removeUndeclared(configuration, outputs);
        }
        return outputs;
    }

    private List<String> dependencyPrograms() {
        return subproject.dependencies().stream()
                .flatMap(name -> context.stages().dist(name).stream())
                .filter(item -> item.entry().isLink() || item.entry().stat().executable())
                .map(Stage.Item::path)
                .filter(path -> Libraries.nameOf(path).isEmpty())
                .toList();
    }
}
