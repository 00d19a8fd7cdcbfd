package dev.superbuild.build.relocate;

import dev.superbuild.build.stage.Places;
import dev.superbuild.build.stage.Stages;
import dev.superbuild.cmake.Hook;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.files.TreeSync;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes an installation relocatable where it lies, and then syncs the stage with it by content. */
public record Relocator(Plan plan, Stages stages, PlannedSubproject subproject, Places places, Steps steps) {
    public void stage(Installation installation) throws IOException {
        OwnedFolder owner = subproject.folders().owner();
        OwnedFolder installed = owner.claim(installation.folder());
        List<TreeEntry> entries = withoutOwnFiles(installed, TreeSync.detach(installed, installed.root()));
        List<String> roots = new ArrayList<>(places.dependencyFolders());
        roots.addAll(List.of(
                installation.prefix(),
                PathNames.text(installed.root()),
                PathNames.text(subproject.folders().stage())));
        SdkRoots sdkRoots = new SdkRoots(roots);

        new TextRelocation(installed, sdkRoots).apply(entries);
        Optional<DebugSplitter> splitter = plan.splitDebug()
                ? Optional.of(new DebugSplitter(steps, installation.objcopy(), installed))
                : Optional.empty();
        List<BinaryRepair> repairs = List.of(
                new ElfRepair(installed, new RunPaths(stages, subproject, places, sdkRoots, entries), splitter));
        for (BinaryRepair repair : repairs) {
            repair.apply(entries);
        }
        TreeSync.sync(
                owner, FileTrees.scan(installed.root()), subproject.folders().stage(), TreeSync.Method.MOVE);
        owner.delete(installed.root());
    }

    /** A project that installs from its whole build folder takes the plugin's folder there along. */
    private static List<TreeEntry> withoutOwnFiles(OwnedFolder installed, List<TreeEntry> entries) throws IOException {
        List<TreeEntry> kept = new ArrayList<>();
        for (TreeEntry entry : entries) {
            if (("/" + entry.path() + "/").contains("/" + Hook.FOLDER + "/")) {
                installed.delete(entry.file());
            } else {
                kept.add(entry);
            }
        }
        return kept;
    }
}
