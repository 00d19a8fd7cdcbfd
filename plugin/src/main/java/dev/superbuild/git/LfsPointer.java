package dev.superbuild.git;

import dev.superbuild.files.TextFiles;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.util.regex.Pattern;

/** The small text that stands in a checkout for a file which Git LFS has not fetched. */
public final class LfsPointer {
    private static final int FEWEST_BYTES = 120;
    private static final int MOST_BYTES = 1024;
    private static final Pattern FORM = Pattern.compile(
            "version https://(?:git-lfs|hawser)\\.github\\.com/spec/v1\\R(?:ext-.*\\R)*oid sha256:\\p{XDigit}{64}\\Rsize \\d+\\s*");

    private LfsPointer() {}

    public static boolean is(TreeEntry entry) throws IOException {
        long size = entry.stat().size();
        return entry.isFile()
                && size >= FEWEST_BYTES
                && size < MOST_BYTES
                && FORM.matcher(TextFiles.read(entry.file())).matches();
    }
}
