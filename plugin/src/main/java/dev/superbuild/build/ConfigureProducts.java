package dev.superbuild.build;

import dev.superbuild.cmake.Hook;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.Glob;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * The files that configure writes into a build folder. All are removed before the next configure, so that no cache
 * entry or generated header outlives its reason. Those that come back the same get their old times back, so that
 * nothing is recompiled for them.
 */
final class ConfigureProducts {
    /** The plugin's files, the build tool's memory, and downloads. */
    private static final List<Glob> NOT_PRODUCTS = Glob.all(
            Hook.FOLDER, ".ninja_*", "**/compiler_depend.*", "**/depend.make", "_deps/*-src", "_deps/*-subbuild");

    private ConfigureProducts() {}

    /** What a file held, and its modification time. */
    record Product(long hash, long modified) {}

    /** Also removes whatever was written from {@code unfinishedSince} on, by a configure that did not end. */
    static void remove(Path build, Set<String> known, long unfinishedSince) throws IOException {
        OwnedFolder owner = OwnedFolder.exclusive(build);
        List<TreeEntry> entries = scan(build);
        Collections.reverse(entries);
        for (TreeEntry entry : entries) {
            if (entry.isFolder()) {
                owner.deleteIfEmptyFolder(entry.file());
            } else if (known.contains(entry.path())
                    || entry.path().equals("CMakeCache.txt")
                    || entry.stat().changed() >= unfinishedSince) {
                owner.delete(entry.file());
            }
        }
    }

    static Map<String, Product> collect(Path build, long since, Map<String, Product> earlier) throws IOException {
        Map<String, Product> products = new HashMap<>();
        for (TreeEntry entry : scan(build)) {
            if (entry.isFolder() || entry.stat().changed() < since) {
                continue;
            }
            long hash = entry.isFile() ? Fingerprint.of(entry.file()) : Fingerprint.of(entry.linkTarget());
            Product old = earlier.get(entry.path());
            boolean same = old != null && old.hash() == hash;
            if (old != null && same && entry.isFile()) {
                OwnedFolder.exclusive(build).setTime(entry.file(), FileTime.from(old.modified(), TimeUnit.NANOSECONDS));
            }
            products.put(
                    entry.path(),
                    old != null && same ? old : new Product(hash, entry.stat().modified()));
        }
        return products;
    }

    /** The paths that were added, changed or removed. */
    static Set<String> changed(Map<String, Product> earlier, Map<String, Product> now) {
        Set<String> paths = new HashSet<>(earlier.keySet());
        paths.addAll(now.keySet());
        paths.removeIf(path -> Objects.equals(earlier.get(path), now.get(path)));
        return paths;
    }

    private static List<TreeEntry> scan(Path build) throws IOException {
        return FileTrees.scan(
                build, entry -> Glob.firstMatch(NOT_PRODUCTS, entry.path()).isEmpty());
    }
}
