package dev.superbuild.git;

import static java.util.stream.Collectors.joining;

import dev.superbuild.process.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What git can tell a build of its checkout. */
public final class GitHead {
    private GitHead() {}

    /** The top of the checkout that holds the folder, or else the folder itself. */
    public static Path topOf(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(top -> Files.exists(top.resolve(".git")))
                .findFirst()
                .orElse(folder);
    }

    /** The commit, the branch, the tags, and whether the checkout is shallow or edited. It is the same in every clone. */
    public static Optional<String> describe(Path top, Map<String, String> environment) throws IOException {
        if (!Files.exists(top.resolve(".git"))
                || Programs.find("git", environment).isEmpty()) {
            return Optional.empty();
        }
        Git git = Git.in(top, environment);
        String status = git.ask("status", "--porcelain=v2", "--branch", "--untracked-files=no")
                .output()
                .lines()
                .filter(line -> !line.startsWith("# ") || line.matches("# branch\\.(oid|head) .*"))
                .map(line -> line.startsWith("# ") ? line : "edited")
                .distinct()
                .collect(joining("\n"));
        return Optional.of(status + "\n" + git.isShallow() + "\n"
                + git.ask("show-ref", "--tags").output());
    }
}
