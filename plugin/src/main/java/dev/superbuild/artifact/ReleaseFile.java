package dev.superbuild.artifact;

import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Json;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The index or the bill of materials, which lie beside the archives. */
public record ReleaseFile(Path folder, String stem, String extension) {
    public Path file() {
        return PathNames.resolve(folder, stem + "." + extension);
    }

    /** Brings both up to date, and removes those of other targets. */
    public static List<ReleaseFile> write(Plan plan, Coordinates project, List<PackedArchive> archives)
            throws IOException {
        OwnedFolder owner = plan.layout().owner();
        Path folder = owner.createFolder(plan.layout().archives());
        ReleaseIndex index = ReleaseIndex.of(plan, archives);
        ReleaseFile indexFile = new ReleaseFile(folder, ReleaseIndex.stem(index.target()), ReleaseIndex.EXTENSION);
        ReleaseFile sbomFile = new ReleaseFile(folder, "sbom_" + index.target(), "cdx.json");
        for (TreeEntry entry : FileTrees.scan(folder, TreeEntry::isFile)) {
            boolean ours = ReleaseIndex.FILE_NAME.matcher(entry.path()).matches()
                    || Sbom.FILE_NAME.matcher(entry.path()).matches();
            if (ours && !entry.file().equals(indexFile.file()) && !entry.file().equals(sbomFile.file())) {
                owner.delete(entry.file());
            }
        }
        owner.writeIfChanged(indexFile.file(), Json.text(index.toJson()));
        owner.writeIfChanged(sbomFile.file(), Json.text(new Sbom(plan, index, project).toJson()));
        return List.of(indexFile, sbomFile);
    }
}
