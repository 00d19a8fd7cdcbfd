package dev.superbuild.scaffold;

import dev.superbuild.files.PathNames;
import dev.superbuild.manifest.Names;
import dev.superbuild.plan.PlanRequest;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/**
 * What {@code init} is asked to do. Paths are absolute and have no links.
 *
 * @param artifactId the POM's; empty in a folder that has none
 * @param buildFolder Maven's, which is not searched
 */
public record InitRequest(
        Path projectFolder,
        Optional<Path> manifest,
        Optional<String> artifactId,
        Path buildFolder,
        String pluginVersion) {

    Path manifestFile() {
        return manifest.orElse(projectFolder.resolve(PlanRequest.DEFAULT_MANIFEST));
    }

    Path manifestFolder() {
        return Objects.requireNonNullElse(manifestFile().getParent(), projectFolder);
    }

    /** The folder to search: the project's, unless the manifest is to lie outside it. */
    Path tree() {
        return manifestFolder().startsWith(projectFolder) ? projectFolder : manifestFolder();
    }

    String projectName() {
        return Names.nearestPlain(artifactId.orElse(PathNames.fileName(PathNames.text(projectFolder))))
                .map(name -> name.replace('+', 'p'))
                .orElse("sdk");
    }
}
