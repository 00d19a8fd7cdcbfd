package dev.superbuild.artifact;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.files.FileTrees;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.manifest.Descriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The files of a stage that lie beside the folders which descriptors name in it, so that no rule ever sees them. */
final class StageRemainder {
    private StageRemainder() {}

    /** The stage of which this folder is only a part, if there is one. */
    static Optional<String> stageAround(String folder, Set<String> stages) {
        return PathNames.andParents(PathNames.parent(folder))
                .filter(stages::contains)
                .findFirst();
    }

    /** Relative to the stage. A file may stay out if the options of any descriptor that names a part of the stage say so. */
    static List<String> unclaimed(Path tree, String stage, List<Descriptor> all) throws IOException {
        Set<String> named = all.stream()
                .flatMap(descriptor -> descriptor.folders().stream())
                .collect(toSet());
        if (PathNames.andParents(stage).anyMatch(named::contains)) {
            return List.of();
        }
        List<Descriptor> concerned = all.stream()
                .filter(descriptor ->
                        descriptor.folders().stream().anyMatch(folder -> PathNames.isWithin(folder, stage)))
                .toList();
        return FileTrees.scan(PathNames.resolve(tree, stage), entry -> !named.contains(stage + "/" + entry.path()))
                .stream()
                .filter(entry -> !entry.isFolder())
                .map(TreeEntry::path)
                .filter(path -> concerned.stream()
                        .allMatch(
                                descriptor -> RuleChain.excuse(descriptor, path).isEmpty()))
                .toList();
    }
}
