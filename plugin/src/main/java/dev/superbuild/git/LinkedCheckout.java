package dev.superbuild.git;

import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes a copy of a checkout's files answer git as the original does, in the manner of {@code git worktree}. */
public final class LinkedCheckout {
    public static final String GIT_FOLDER = ".git";

    private LinkedCheckout() {}

    /** Does nothing unless {@code original} is the top of a checkout. That checkout is only read. */
    public static void create(Path original, OwnedFolder owner, Path copy) throws IOException {
        Path repository = original.resolve(GIT_FOLDER);
        if (Files.isRegularFile(repository)) {
            repository = PathNames.resolve(
                    original,
                    TextFiles.read(repository).replaceFirst("^gitdir:", "").strip());
        }
        if (!Files.isRegularFile(repository.resolve("HEAD"))) {
            return;
        }
        Path folder = copy.resolve(GIT_FOLDER);
        for (String name : List.of("HEAD", "index")) {
            if (Files.isRegularFile(repository.resolve(name))) {
                Files.copy(repository.resolve(name), owner.vacate(folder.resolve(name)));
            }
        }
        Path pointer = repository.resolve("commondir");
        Path common = Files.isRegularFile(pointer)
                ? PathNames.resolve(repository, TextFiles.read(pointer).strip())
                : repository;
        owner.write(folder.resolve("commondir"), PathNames.text(common) + "\n");
    }
}
