package dev.superbuild.build.incremental;

import dev.superbuild.build.cache.CachedFolder;
import dev.superbuild.build.inputs.Sources;
import dev.superbuild.cache.Store;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Takes over a build folder from the cache, so that only what its changed inputs reach is made again. */
final class WarmStart {
    private final BuildFolders folders;
    private final PlannedSubproject subproject;
    private final Sources sources;
    private Optional<Workshop> adopted = Optional.empty();

    WarmStart(BuildFolders folders, PlannedSubproject subproject, Sources sources) {
        this.folders = folders;
        this.subproject = subproject;
        this.sources = sources;
    }

    Optional<Workshop> from(CachedFolder cached) throws IOException {
        Optional<Store> origin = cached.restore(this::adopt);
        if (origin.isPresent() && adopted.isPresent()) {
            folders.tools()
                    .console()
                    .info("[" + subproject.name() + "] resumed from a build folder in "
                            + origin.get().label());
        }
        return adopted;
    }

    private Optional<String> adopt() throws IOException {
        Path build = subproject.folders().build();
        Optional<FileTimes> times = FileTimes.read(build);
        Optional<FolderState> state = times.isPresent() ? FolderState.read(build) : Optional.empty();
        if (state.isEmpty() || state.get().configuration == null) {
            return Optional.of("its files do not match its record");
        }
        // Dists and the copy of the source come first, so that they are older than what was made from them.
        Workshop shop =
                folders.workshop(subproject, state.get(), folders.observer().program());
        if (shop.state.copiedSource) {
            sources.copyTo(subproject.folders().owner(), shop.places.source());
        }
        if (times.orElseThrow().moveToPresent()) {
            shop.state.snapshot = Snapshot.of(build);
            shop.state.removed.clear();
            shop.state.commands.values().forEach(command -> {
                command.stale |= !command.files.stream().allMatch(shop.watch.territory()::isInBuild);
                // A nested build tool would take a changed source for an old one.
                command.tracked = new int[0];
            });
            shop.save();
            adopted = Optional.of(shop);
        }
        return Optional.empty();
    }
}
