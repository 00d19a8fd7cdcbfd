package dev.superbuild.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.StateFile;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.files.TreeSync;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A commit with its submodules. The cache holds their files, and a digest that is written after them. */
record GitOrigin(Address address, Revision revision, Git git, Console console) implements Origin {
    static String key(Address address, String rev) {
        return UUID.nameUUIDFromBytes((address.location() + "\0" + rev).getBytes(UTF_8))
                .toString();
    }

    @Override
    public String version() {
        return key(address, revision.commit());
    }

    @Override
    public Path writeTo(Path folder) throws IOException {
        SourceAccess access = git.environment().access();
        return access.withEntry("git", version(), console, entry -> {
            Path cached = entry.root().resolve("files");
            StateFile digest = new StateFile(entry.root().resolve("digest"), 2);
            List<TreeEntry> files = FileTrees.scan(cached);
            if (digest.read(DataInputStream::readLong).equals(Optional.of(digestOf(files)))) {
                TreeSync.sync(git.owner(), files, folder, TreeSync.Method.COPY);
                return folder;
            }
            access.checkReachable(
                    address,
                    (files.isEmpty() ? "" : "an undamaged copy of ") + "commit " + revision.commit() + " of "
                            + address);
            // Git works outside the cache, where one that outlives a killed run can harm no other build.
            new Checkout(git, address, revision).into(folder);
            List<TreeEntry> fetched = FileTrees.scan(folder);
            TreeSync.sync(entry, fetched, cached, TreeSync.Method.COPY);
            digest.write(entry, out -> out.writeLong(digestOf(fetched)));
            return folder;
        });
    }

    private static long digestOf(List<TreeEntry> entries) throws IOException {
        Fingerprint digest = new Fingerprint();
        for (TreeEntry entry : entries) {
            digest.add(entry.path()).add(entry.linkTarget()).add(entry.stat().executable() ? 1 : 0);
            digest.add(entry.isFile() ? Fingerprint.of(entry.file()) : 0);
        }
        return digest.value();
    }
}
