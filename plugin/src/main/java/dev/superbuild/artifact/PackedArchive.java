package dev.superbuild.artifact;

import dev.superbuild.archive.ArchiveName;
import java.nio.file.Path;

/**
 * One component's archive.
 *
 * @param unchanged whether the archive was already right and was left alone
 */
public record PackedArchive(
        ArchiveName name,
        Path file,
        Path checksumFile,
        String sha256,
        long size,
        ContentSizes content,
        boolean unchanged) {

    /** The number of files and links, without folders and the manifest. */
    public int files() {
        return content.files();
    }
}
