package dev.superbuild.goals;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.Spelling;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.manifest.Descriptor;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.process.Children;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Removes the folders of the subprojects that the user names, or all output. It never takes along what they depend
 * on, and spares what is disabled. A named subproject is then built again, and not restored from a cache.
 */
public final class ExpungeGoal {
    private ExpungeGoal() {}

    /** Takes a workspace from {@link Workspace#useFolders}. Returns the folders that were there. */
    public static List<Path> run(Workspace workspace) throws IOException {
        PlanRequest.Choice choice = workspace.settings().request().choice();
        Plan plan = workspace.plan();
        OwnedFolder owner = plan.layout().owner();
        new Children(owner, plan.layout().state("running")).close();
        workspace.memory().forget();
        if (!workspace.settings().request().selections().isEmpty()) {
            throw new SuperbuildException(
                    "expunge does not take superbuild.selection.\n  Name superbuild.subprojects or superbuild.artifacts.");
        }
        Optional<Path> foreignTree = workspace.settings().request().tree();
        boolean everything = choice.equals(PlanRequest.Choice.EVERYTHING);
        List<Layout.Folders> chosen = everything ? List.of() : chosen(plan, choice);
        List<Path> folders = (everything
                        ? plan.layout().all().stream()
                        : chosen.stream().flatMap(each -> each.all().stream()))
                .filter(folder -> foreignTree
                        .filter(tree -> tree.startsWith(folder) || folder.startsWith(tree))
                        .isEmpty())
                .filter(folder -> owner.holds(folder) && Files.exists(folder, NOFOLLOW_LINKS))
                .toList();
        for (Path folder : folders) {
            owner.delete(folder);
            workspace.console().info("Removed " + folder);
        }
        for (Layout.Folders each : chosen) {
            owner.write(each.expungedMark(), "");
        }
        return folders;
    }

    private static List<Layout.Folders> chosen(Plan plan, PlanRequest.Choice choice) {
        Problems problems = new Problems();
        Set<String> names = new TreeSet<>(
                choice.isExplicit() ? Set.of() : plan.directories().keySet());
        choice.subprojects().forEach(name -> names.addAll(subprojectsOf(name, plan, true, false, problems)));
        choice.artifacts().forEach(name -> names.addAll(subprojectsOf(name, plan, false, true, problems)));
        choice.disabled().forEach(name -> names.removeAll(subprojectsOf(name, plan, true, true, problems)));
        problems.throwIfAny();
        return names.stream()
                .map(name ->
                        plan.layout().of(name, requireNonNull(plan.directories().get(name))))
                .toList();
    }

    private static Set<String> subprojectsOf(
            String name, Plan plan, boolean asSubproject, boolean asArtifact, Problems problems) {
        Map<String, Set<String>> meanings = new HashMap<>();
        if (asArtifact) {
            plan.descriptors().forEach(descriptor -> meanings.put(descriptor.name(), owners(descriptor, plan)));
        }
        if (asSubproject) {
            plan.directories()
                    .keySet()
                    .forEach(each -> meanings.computeIfAbsent(each, key -> new HashSet<>())
                            .add(each));
        }
        if (!meanings.containsKey(name)) {
            problems.add(
                    "There is no \"" + name + "\" to expunge or to spare.", Spelling.suggest(name, meanings.keySet()));
        }
        return meanings.getOrDefault(name, Set.of());
    }

    private static Set<String> owners(Descriptor descriptor, Plan plan) {
        Set<String> owners = new HashSet<>(plan.directories().keySet());
        owners.removeIf(name -> descriptor.folders().stream()
                .noneMatch(folder -> Stream.of(Layout.STAGE, Layout.BUILD)
                        .anyMatch(part ->
                                PathNames.isWithin(folder, plan.directories().get(name) + "/" + part))));
        return owners;
    }
}
