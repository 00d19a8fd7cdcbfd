package dev.superbuild.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Applies a unified diff as {@code git apply} does. */
final class Patch {
    private static final Pattern FAILED_HUNK = Pattern.compile("(?m)^error: patch failed: (.*):(\\d+)$");
    private static final Pattern BARE_LINE_FEED = Pattern.compile("(?<!\r)\n");

    private Patch() {}

    static void apply(Path patch, Path folder, Git git) throws IOException {
        // A patch of CRLF files still has headers that end in LF; one without any was converted as a whole.
        String text = Files.readString(patch, ISO_8859_1);
        boolean converted = !BARE_LINE_FEED.matcher(text).find();
        Path file = converted ? git.folder().resolve("lf.patch") : patch;
        if (converted) {
            git.owner().write(file, out -> out.write(text.replace("\r\n", "\n").getBytes(ISO_8859_1)));
        }
        // Inside a checkout, git would take paths from that one's top, and skip them without a word.
        Git.Result result = git.attempt(
                folder,
                List.of(),
                "--git-dir=" + git.folder().resolve("no-repository"),
                "apply",
                "--whitespace=nowarn",
                converted ? "--ignore-whitespace" : "--no-ignore-whitespace",
                "--",
                file.toString());
        if (!result.succeeded()) {
            Matcher hunk = FAILED_HUNK.matcher(result.output());
            String where = hunk.find() ? " at its hunk for line " + hunk.group(2) + " of " + hunk.group(1) : "";
            throw git.failure(
                    "patch " + patch + " fails" + where,
                    result,
                    "Make it again with git diff, against this version and after the patches before it.");
        }
    }
}
