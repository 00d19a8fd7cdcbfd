package dev.superbuild.sources;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileHashes;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.StateFile;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.files.TreeSync;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.plan.RemoteSource;
import dev.superbuild.process.Launcher;
import dev.superbuild.process.Steps;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Keeps each download folder equal to its source with its patches applied.
 *
 * @param root where relative paths start
 * @param run the same for all goals of one Maven run
 */
public record Fetcher(
        SourceAccess access,
        Path root,
        long run,
        Map<String, String> environment,
        FileHashes hashes,
        Launcher launcher) {

    /** Does nothing for a subproject whose source is a folder. */
    public void update(PlannedSubproject subproject) throws IOException {
        if (subproject.remote().isEmpty()) {
            return;
        }
        RemoteSource remote = subproject.remote().get();
        try {
            update(subproject, remote);
            if (!Files.isRegularFile(
                    PathNames.resolve(subproject.source(), subproject.subdir()).resolve("CMakeLists.txt"))) {
                throw new SuperbuildException("there is no CMakeLists.txt in "
                        + PathNames.resolve(subproject.source(), subproject.subdir())
                        + ".\n  Set \"subdir\" to the folder that has it, leaving out an archive's single top folder.");
            }
        } catch (SuperbuildException e) {
            // Without its cause, which mvn -X would print with a login in it.
            throw new SuperbuildException(
                    remote.position() + ": source of \"" + subproject.name() + "\": " + e.getMessage());
        }
    }

    private void update(PlannedSubproject subproject, RemoteSource remote) throws IOException {
        Layout.Folders folders = subproject.folders();
        Path scratch = folders.state().resolve("fetch");
        Git git = git(subproject, scratch);
        Origin origin = origin(remote, git);
        Fingerprint recipe = new Fingerprint().add(origin.version());
        for (Path patch : remote.patches()) {
            recipe.add(Fingerprint.of(patch));
        }
        StateFile record = new StateFile(folders.state().resolve("download"), 2);
        if (record.read(DataInputStream::readLong).equals(Optional.of(digest(recipe.value(), folders.download())))) {
            return;
        }
        if (!remote.git()) {
            launcher.console().info("[" + subproject.name() + "] fetch archive");
        }
        Path work = scratch.resolve("files");
        folders.owner().vacate(work);
        try {
            Path top = origin.writeTo(work);
            for (Path patch : remote.patches()) {
                Patch.apply(patch, top, git);
            }
            TreeSync.sync(folders.owner(), FileTrees.scan(top), folders.download(), TreeSync.Method.MOVE);
        } finally {
            folders.owner().delete(work);
        }
        record.write(folders.owner(), out -> out.writeLong(digest(recipe.value(), folders.download())));
    }

    private Origin origin(RemoteSource remote, Git git) throws IOException {
        if (remote.url().isBlank() || remote.pin().isBlank()) {
            throw new SuperbuildException(
                    "its address or its " + (remote.git() ? "\"rev\"" : "\"sha256\"") + " is empty.\n  Give both.");
        }
        Address address = Address.of(remote.url(), root);
        Console console = launcher.console();
        return remote.git()
                ? new GitOrigin(address, Revision.find(address, remote.pin(), run, git, console), git, console)
                : new ArchiveOrigin(address, remote.pin(), access, console);
    }

    private Git git(PlannedSubproject subproject, Path scratch) throws IOException {
        Path script = scratch.resolve("env.sh");
        subproject.folders().owner().writeIfChanged(script, "# Logins and proxies are not written down.\n");
        Steps.Site site = new Steps.Site(
                subproject.name(),
                subproject.folders().owner(),
                scratch,
                subproject.folders().logs(),
                Map.of(),
                script,
                UnaryOperator.identity());
        return new Git(new Steps(launcher, site), new GitEnvironment(environment, access));
    }

    private long digest(long recipe, Path folder) throws IOException {
        Fingerprint digest = new Fingerprint().add(recipe);
        for (TreeEntry entry : FileTrees.scan(folder)) {
            digest.add(entry.path()).add(hashes.of(entry).toString());
        }
        return digest.value();
    }
}
