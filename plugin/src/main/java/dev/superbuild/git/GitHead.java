package dev.superbuild.git;

import dev.superbuild.files.OutputFolder;
import dev.superbuild.process.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What git can tell a build of its checkout. */
public final class GitHead {
    /** Git sets these for its hooks, from which Maven may be run. They would make every folder the hook's repository. */
    public static final Set<String> VARIABLES_OF_A_CHECKOUT = Set.of(
            "GIT_DIR",
            "GIT_WORK_TREE",
            "GIT_INDEX_FILE",
            "GIT_COMMON_DIR",
            "GIT_OBJECT_DIRECTORY",
            "GIT_ALTERNATE_OBJECT_DIRECTORIES",
            "GIT_NAMESPACE",
            "GIT_PREFIX",
            "GIT_SHALLOW_FILE",
            "GIT_DEFAULT_HASH");

    private GitHead() {}

    /** The top of the checkout that holds the folder, or else the folder itself. No checkout reaches into an output folder. */
    public static Path topOf(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .takeWhile(top -> !OutputFolder.isMarked(top))
                .filter(GitHead::isTop)
                .findFirst()
                .orElse(folder);
    }

    private static boolean isTop(Path folder) {
        return Files.isRegularFile(folder.resolve(".git")) || Files.exists(folder.resolve(".git/HEAD"));
    }

    /**
     * The commit, the branch, the tags, the edits, and whether the checkout is shallow. It is the same in every clone.
     *
     * @param allBranches whether the other branches count too, as for a repository that is cloned from
     */
    public static Optional<String> describe(Path top, boolean allBranches, Map<String, String> environment)
            throws IOException {
        if (!isTop(top) || Programs.find("git", environment).isEmpty()) {
            return Optional.empty();
        }
        Git git = Git.in(top, environment);
        return Optional.of(String.join(
                "\n",
                git.ask("rev-parse", "--is-shallow-repository", "HEAD", "--symbolic-full-name", "HEAD")
                        .output(),
                git.ask("show-ref", "--tags", allBranches ? "--heads" : "--tags")
                        .output(),
                git.ask(
                                "diff",
                                "--binary",
                                "--full-index",
                                "--no-color",
                                "--no-ext-diff",
                                "--no-textconv",
                                "HEAD",
                                "--")
                        .output()));
    }
}
