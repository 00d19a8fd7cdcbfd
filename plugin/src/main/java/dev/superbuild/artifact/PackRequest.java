package dev.superbuild.artifact;

import dev.superbuild.archive.ArchiveFolder;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.manifest.Descriptor;
import dev.superbuild.plan.PlannedArtifact;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * What to pack, and where.
 *
 * @param tree what descriptors' folders are relative to; it is only read
 * @param stages the folders of the tree in which every file must be accounted for
 * @param allDescriptors also those that are not packed in this run: a file that one of them claims is accounted for
 * @param strict false turns unclaimed files, collisions and missing folders into warnings
 * @param timestamp the time of every entry
 *
 */
public record PackRequest(
        Path tree,
        Set<String> stages,
        List<PlannedArtifact> artifacts,
        List<Descriptor> allDescriptors,
        String platform,
        boolean strict,
        ArchiveFormat format,
        Instant timestamp,
        int threads,
        ArchiveFolder archives) {}
