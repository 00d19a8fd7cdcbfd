package dev.superbuild.archive;

import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** Where archives and their digests lie, and where the records of them are kept. */
public record ArchiveFolder(OwnedFolder owner, Path folder, Path stateFolder) {
    private static final String STATE_SUFFIX = ".state";

    public Path archive(ArchiveName name) {
        return PathNames.resolve(folder, name.fileName());
    }

    public Path checksum(ArchiveName name) {
        return PathNames.resolve(folder, name.fileName() + ArchiveName.CHECKSUM_SUFFIX);
    }

    Path scratch(ArchiveName name) {
        return PathNames.resolve(folder, "." + name.stem() + OwnedFolder.PARTIAL_SUFFIX);
    }

    Path state(ArchiveName name) {
        return PathNames.resolve(stateFolder, name.fileName() + STATE_SUFFIX);
    }

    /** Removes all other archives with their digests and records, and what a killed run left. Other files stay. */
    public void keepOnly(Set<ArchiveName> names) throws IOException {
        prune(folder, ArchiveName.CHECKSUM_SUFFIX, names);
        prune(stateFolder, STATE_SUFFIX, names);
    }

    private void prune(Path folder, String companionSuffix, Set<ArchiveName> names) throws IOException {
        for (TreeEntry entry : FileTrees.scan(owner.createFolder(folder), child -> !child.isFolder())) {
            String name = entry.path();
            String archive =
                    name.endsWith(companionSuffix) ? name.substring(0, name.length() - companionSuffix.length()) : name;
            if (name.endsWith(OwnedFolder.PARTIAL_SUFFIX)
                    || ArchiveName.parse(archive)
                            .filter(owner -> !names.contains(owner))
                            .isPresent()) {
                owner.delete(entry.file());
            }
        }
    }
}
