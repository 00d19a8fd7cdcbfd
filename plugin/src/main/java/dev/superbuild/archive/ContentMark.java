package dev.superbuild.archive;

import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** Tells whether a file or link still holds what was extracted. It is no defence against tampering. */
public final class ContentMark {
    private ContentMark() {}

    static long ofFile(long size, CRC32C sum) {
        return size << Integer.SIZE | sum.getValue();
    }

    static long ofLink(String target) {
        return Fingerprint.of(target);
    }

    public static long of(TreeEntry entry) throws IOException {
        if (!entry.isFile()) {
            return ofLink(entry.linkTarget());
        }
        CRC32C sum = new CRC32C();
        return ofFile(Files.copy(entry.file(), new CheckedOutputStream(OutputStream.nullOutputStream(), sum)), sum);
    }
}
