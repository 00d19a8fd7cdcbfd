package dev.superbuild.build.incremental;

import dev.superbuild.build.cache.CachedFolder;
import dev.superbuild.build.inputs.Anchors;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Observations;
import dev.superbuild.build.inputs.Observer;
import dev.superbuild.build.inputs.Sources;
import dev.superbuild.build.inputs.Territory;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.build.stage.Places;
import dev.superbuild.build.steps.GitBoundary;
import dev.superbuild.build.steps.Toolbox;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Opens the build folders of one run. */
public record BuildFolders(Toolbox tools, Observer observer, Observations observations, Anchors anchors) {
    /** The folder, configured for these inputs and with nothing stale in it. One that is missing begins as a stored one. */
    public BuildFolder open(
            PlannedSubproject subproject, Inputs declared, Sources sources, Optional<CachedFolder> cached)
            throws IOException {
        Path build =
                subproject.folders().owner().createFolder(subproject.folders().build());
        Optional<FolderState> known = FolderState.read(build);
        Optional<Workshop> resumed =
                known.isEmpty() && cached.isPresent() && observer.program().isPresent()
                        ? new WarmStart(this, subproject, sources).from(cached.get())
                        : Optional.empty();
        Workshop shop = resumed.isPresent()
                ? resumed.get()
                : known.isPresent()
                        ? workshop(subproject, known.get(), observer.program())
                        : afresh(subproject, subproject.copySource(), Set.of(), observer.program());
        BuildFolder folder = new BuildFolder(
                this,
                declared,
                sources,
                shop,
                resumed.isPresent()
                        ? BuildFolder.Origin.RESUMED
                        : known.isPresent() ? BuildFolder.Origin.KEPT : BuildFolder.Origin.EMPTY);
        folder.update();
        return folder;
    }

    Workshop afresh(PlannedSubproject subproject, boolean copy, Set<String> namedVariables, Optional<Path> program)
            throws IOException {
        FolderState.wipe(subproject.folders().owner(), subproject.folders().build());
        FolderState state = new FolderState();
        state.copiedSource = copy;
        state.namedVariables.addAll(namedVariables);
        return workshop(subproject, state, program);
    }

    Workshop workshop(PlannedSubproject subproject, FolderState state, Optional<Path> program) throws IOException {
        Places places = new Places(tools.stages(), subproject, state.copiedSource);
        places.linkDependencies(tools.stages(), subproject);
        GitBoundary.fence(tools.plan(), subproject);
        Territory territory = new Territory(
                subproject,
                subproject.source().toRealPath(),
                places.dists(),
                anchors,
                observations.probes().host());
        return new Workshop(
                tools,
                subproject,
                state,
                places,
                new Watch(program, subproject.folders().build(), territory, observations));
    }
}
