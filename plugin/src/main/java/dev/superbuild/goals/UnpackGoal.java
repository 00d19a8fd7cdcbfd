package dev.superbuild.goals;

import dev.superbuild.archive.ArchiveName;
import dev.superbuild.artifact.Catalog;
import dev.superbuild.artifact.PublishedRelease;
import dev.superbuild.artifact.ReleaseFolder;
import dev.superbuild.artifact.UnpackRequest;
import dev.superbuild.artifact.Unpacker;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.plan.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Extracts archives from a folder, or from the Maven dependencies that are SDKs or parts of one.
 *
 * @param machine whose archives a dependency on a whole release stands for
 */
public record UnpackGoal(UnpackRequest request, Machine machine, Console console) {

    /** A dependency of the project, which may have nothing to do with an SDK. */
    public record Dependency(PublishedRelease release, String classifier, String type) {}

    public List<ArchiveName> fromFolder(Path folder) throws IOException {
        return Unpacker.unpack(
                List.of(ReleaseFolder.read(folder).requireArchives().catalog()), request, console);
    }

    public List<ArchiveName> fromDependencies(List<Dependency> dependencies) throws IOException {
        List<String> targets = request.filter().targets();
        List<Catalog> catalogs = new ArrayList<>();
        List<String> withoutIndex = new ArrayList<>();
        for (Dependency dependency : dependencies) {
            PublishedRelease release = dependency.release();
            if (PublishedRelease.isAttachment(dependency.classifier(), dependency.type())) {
                catalogs.add(release.attachment(dependency.classifier(), dependency.type(), targets));
            } else if (dependency.type().equals("pom")) {
                release.whole(machine, targets)
                        .ifPresentOrElse(
                                catalogs::add,
                                () -> withoutIndex.add(
                                        release.coordinates() + " has no index for " + machine.classifier()
                                                + " and the target "
                                                + (targets.isEmpty()
                                                        ? ArchiveName.GENERIC
                                                        : String.join(" or ", targets))
                                                + ".\n  Check that this version is published, and superbuild.target. A module of this build must reach the package phase first."));
            }
        }
        if (catalogs.isEmpty()) {
            throw new SuperbuildException(
                    withoutIndex.isEmpty()
                            ? "There is nothing to unpack.\n  Set superbuild.from to a folder of archives or superbuild.release to GROUP:ARTIFACT:VERSION,"
                                    + " or add a dependency on an SDK with <type>pom</type>."
                            : String.join("\n", withoutIndex));
        }
        withoutIndex.forEach(console::warn);
        return Unpacker.unpack(catalogs, request, console);
    }
}
