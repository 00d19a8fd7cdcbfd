package dev.superbuild.sources;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.StateFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a manifest's {@code rev} stands for.
 *
 * @param commit its id, which may be abbreviated
 * @param ref what to ask the server for
 */
record Revision(String commit, String ref) {
    private static final Pattern FULL_ID = Pattern.compile("\\p{XDigit}{40}|\\p{XDigit}{64}");
    private static final Pattern SHORT_ID = Pattern.compile("\\p{XDigit}{7,}");
    private static final Pattern LISTED = Pattern.compile("(?m)^(\\p{XDigit}{40,64})\\t(\\S+)$");
    private static final String TAGS = "refs/tags/";

    private record Sighting(Revision revision, long run) {}

    /** A tag is looked up once, and a branch once in each online run. */
    static Revision find(Address address, String rev, long run, Git git, Console console) throws IOException {
        if (FULL_ID.matcher(rev).matches()) {
            return ofCommit(rev);
        }
        SourceAccess access = git.environment().access();
        return access.withEntry("refs", GitOrigin.key(address, rev), console, entry -> {
            StateFile file = new StateFile(entry.root().resolve("revision"), 1);
            Optional<Sighting> known = file.read(
                            in -> new Sighting(new Revision(in.readUTF(), in.readUTF()), in.readLong()))
                    .filter(last -> !last.revision().canMove() || last.run() == run || access.offline());
            if (known.isPresent()) {
                return known.get().revision();
            }
            access.checkReachable(address, "\"" + rev + "\" of " + address);
            Revision found = lookUp(address, rev, git);
            file.write(entry, out -> {
                out.writeUTF(found.commit);
                out.writeUTF(found.ref);
                out.writeLong(run);
            });
            return found;
        });
    }

    private static Revision lookUp(Address address, String rev, Git git) throws IOException {
        Git.Result listing = git.attempt(
                git.folder(),
                List.of(address),
                "--git-dir=no-repository",
                "ls-remote",
                "--",
                address.location(),
                rev,
                rev + "^{}");
        if (!listing.succeeded()) {
            throw git.failure(
                    "cannot look up \"" + rev + "\" in " + address,
                    listing,
                    "Check \"git\", and that git can read it without asking. With mvn -o, a branch stays where it was last seen.");
        }
        Map<String, String> ids = new HashMap<>();
        LISTED.matcher(listing.output()).results().forEach(line -> ids.put(line.group(2), line.group(1)));
        for (String ref : List.of(rev, TAGS + rev, "refs/heads/" + rev)) {
            String id = ids.getOrDefault(ref + "^{}", ids.get(ref));
            if (id != null) {
                return new Revision(id, ref);
            }
        }
        if (SHORT_ID.matcher(rev).matches()) {
            return ofCommit(rev);
        }
        throw new SuperbuildException(address + " has no tag or branch \"" + rev
                + "\".\n  Correct \"rev\". A commit needs at least seven digits.");
    }

    private static Revision ofCommit(String digits) {
        String id = digits.toLowerCase(Locale.ROOT);
        return new Revision(id, id);
    }

    private boolean canMove() {
        return !ref.equals(commit) && !ref.startsWith(TAGS);
    }
}
