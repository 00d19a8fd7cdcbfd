package dev.superbuild.build.inputs;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.Digest;
import dev.superbuild.files.FileHashes;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.plan.Layout;
import java.io.IOException;
import java.nio.file.Path;

/** The digests of files. Those of the system's compilers and headers are kept for all of the user's checkouts. */
public record Hashes(FileHashes ofProject, FileHashes ofSystem, Layout layout, OwnedFolder hostCache) {
    private static final String FILE = "hashes";

    public static Hashes load(Layout layout, Path hostCache) throws IOException {
        return new Hashes(
                new FileHashes(layout.state(FILE)),
                new FileHashes(hostCache.resolve(FILE)),
                layout,
                OwnedFolder.shared(hostCache));
    }

    Digest of(Path file, FileStat stat) throws IOException {
        boolean shared = HostFolders.isOfTheSystem(file.toString()) && !file.startsWith(layout.directory());
        return (shared ? ofSystem : ofProject).of(file, stat);
    }

    public void save(Console console) throws IOException {
        ofProject.save(layout.owner());
        try {
            ofSystem.save(hostCache);
        } catch (IOException | SuperbuildException readOnlyOrBusy) {
            console.debug("The digests of system files are not kept: " + readOnlyOrBusy);
        }
    }
}
