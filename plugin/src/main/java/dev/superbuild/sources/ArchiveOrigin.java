package dev.superbuild.sources;

import dev.superbuild.archive.ReadLimits;
import dev.superbuild.archive.Sha256;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An archive, which the cache knows by its digest alone. */
record ArchiveOrigin(Address address, String sha256, SourceAccess access, Console console) implements Origin {
    @Override
    public String version() {
        return sha256;
    }

    @Override
    public Path writeTo(Path folder) throws IOException {
        return access.withEntry("archives", sha256, console, entry -> {
            Path archive = entry.root().resolve("archive");
            boolean cached = Files.exists(archive);
            if (!cached || !Sha256.of(archive).equals(sha256)) {
                access.checkReachable(address, (cached ? "an undamaged copy of " : "") + address);
                fetch(entry, archive);
            }
            try {
                return SourceArchive.extract(archive, folder, ReadLimits.DEFAULT);
            } catch (IOException | IllegalArgumentException e) {
                throw new SuperbuildException(
                        "cannot extract " + address + ": " + e.getMessage()
                                + ".\n  Give a sound zip or tar archive, plain or packed with gzip, xz, zstd or bzip2.",
                        e);
            }
        });
    }

    private void fetch(OwnedFolder entry, Path archive) throws IOException {
        Path partial = archive.resolveSibling("archive" + OwnedFolder.PARTIAL_SUFFIX);
        try {
            if (address.isLocal()) {
                Path file = PathNames.path(address.location());
                if (!Files.isRegularFile(file)) {
                    throw new SuperbuildException(
                            address + " is not a file.\n  Correct \"url\"; a path is relative to the manifest.");
                }
                Files.copy(file, entry.vacate(partial));
            } else {
                new Download(access.proxies(), Download.PATIENCE).save(address, entry, partial);
            }
            String found = Sha256.of(partial);
            if (!found.equals(sha256)) {
                throw new SuperbuildException(address + " has the wrong SHA-256.\n    expected " + sha256
                        + "\n    found    " + found + "\n  Change \"sha256\" only if you trust the new file.");
            }
            entry.move(partial, archive);
        } finally {
            entry.delete(partial);
        }
    }
}
