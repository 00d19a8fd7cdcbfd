package dev.superbuild.sources;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.git.LfsPointer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Fetches the files of one commit and of its submodules, without history where the server allows it. */
record Checkout(Git git, Address address, Revision revision) {
    private static final int SHA256_DIGITS = 64;
    private static final int MAX_NESTING = 16;
    private static final Pattern SUBMODULE_URL = Pattern.compile("(?im)^\\s*url\\s*=\\s*\"?([^\"\\r\\n]+)");

    void into(Path folder) throws IOException {
        List<Address> servers = List.of(address);
        String format = revision.commit().length() == SHA256_DIGITS ? "sha256" : "sha1";
        run(Files.createDirectories(folder), servers, "init", "--quiet", "--template=", "--object-format=" + format);
        run(folder, servers, "config", "--", "remote.origin.url", address.location());
        String[] checkout = {"checkout", "--quiet", "--detach", revision.commit() + "^{commit}"};
        if (!git.attempt(folder, servers, "fetch", "--quiet", "--depth=1", "--no-tags", "--", "origin", revision.ref())
                        .succeeded()
                || !git.attempt(folder, servers, checkout).succeeded()) {
            // The id is abbreviated, the server gives out only whole branches, or the branch has just moved.
            String depth = Files.exists(folder.resolve(".git/shallow")) ? "--unshallow" : "--force";
            run(folder, servers, "fetch", "--quiet", "--tags", depth, "origin", "+refs/heads/*:refs/remotes/origin/*");
            run(folder, servers, checkout);
        }
        addSubmodules(folder, servers, 0);
    }

    /** One level at a time, so that each server's proxy is known before git goes there. */
    private void addSubmodules(Path folder, List<Address> above, int nesting) throws IOException {
        Path list = folder.resolve(".gitmodules");
        if (Files.isRegularFile(list, NOFOLLOW_LINKS)) {
            if (nesting == MAX_NESTING) {
                throw new SuperbuildException("the submodules of " + address + " nest more than " + MAX_NESTING
                        + " deep.\n  Choose another \"rev\".");
            }
            List<Address> servers = new ArrayList<>(above);
            SUBMODULE_URL
                    .matcher(TextFiles.read(list))
                    .results()
                    .forEach(url -> servers.add(Address.of(url.group(1).strip(), folder)));
            // As in git itself, a repository from the network may not name a folder of this machine.
            String local = "protocol.file.allow=" + (above.stream().allMatch(Address::isLocal) ? "always" : "user");
            run(folder, servers, "-c", local, "submodule", "--quiet", "update", "--init");
            for (Path submodule : submodulesOf(folder)) {
                addSubmodules(submodule, servers, nesting + 1);
            }
        }
        addLargeFiles(folder, above);
        git.owner().delete(folder.resolve(".git"));
    }

    /** Git LFS does this by itself only where the user has set up its filter. */
    private void addLargeFiles(Path folder, List<Address> servers) throws IOException {
        List<String> pointers = pointersIn(folder);
        if (pointers.isEmpty()) {
            return;
        }
        if (!git.attempt(folder, servers, "lfs", "install", "--local", "--skip-repo")
                .succeeded()) {
            throw new SuperbuildException(
                    address + " keeps " + pointers.getFirst()
                            + " in Git LFS, and git-lfs is not installed.\n  Install it, or use a release archive that holds the files themselves.");
        }
        Git.Result pull = git.attempt(folder, servers, "lfs", "pull", "--include=", "--exclude=");
        List<String> left = pointersIn(folder);
        if (!left.isEmpty()) {
            throw git.failure(
                    "cannot fetch " + left.getFirst() + " of " + address + " from Git LFS",
                    pull,
                    "Check that git lfs pull works in a clone of it.");
        }
    }

    private List<String> pointersIn(Path folder) throws IOException {
        List<String> pointers = new ArrayList<>();
        for (String name : run(folder, List.of(), "ls-files", "-z", "--", ":(attr:filter=lfs)")
                .split("\0", -1)) {
            Path file = PathNames.resolve(folder, name);
            if (Files.isRegularFile(file) && LfsPointer.is(TreeEntry.of(name, file))) {
                pointers.add(name);
            }
        }
        return pointers;
    }

    private static List<Path> submodulesOf(Path folder) throws IOException {
        return FileTrees.scan(folder, entry -> entry.isFolder() && !entry.path().equals(".git")).stream()
                .map(TreeEntry::file)
                .filter(child -> Files.exists(child.resolve(".git")))
                .toList();
    }

    private String run(Path folder, List<Address> servers, String... arguments) throws IOException {
        Git.Result result = git.attempt(folder, servers, arguments);
        if (!result.succeeded()) {
            throw git.failure(
                    "cannot fetch " + revision.ref() + " of " + address,
                    result,
                    "Check \"git\" and \"rev\", and that git can read the repository and its submodules without asking.");
        }
        return result.output();
    }
}
