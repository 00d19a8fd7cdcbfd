package dev.superbuild.cache;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.files.TreeSync;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/**
 * A folder that all of the user's builds share, without a lock. A file appears whole by a rename and is never written
 * to again, and its time is that of its last use.
 */
public final class LocalStore implements Store {
    private static final int MOST_FILES = 50_000;
    private static final Duration ABANDONED_AFTER = Duration.ofDays(1);
    private static final Duration DISUSED_AFTER = Duration.ofDays(30);

    /** The cache's folder is the user's choice, so any other file there is the user's. */
    private static final Pattern OWN_FILE = Pattern.compile(
            "[\\w-]+-\\p{XDigit}{64}(-last|-folder|-(part)?\\d+)?\\.(inputs|entry|(inputs|entry|folder|tests|tar)\\.zst)"
                    + "|\\p{XDigit}{16}\\.partial");

    private final OwnedFolder owner;
    private final Path folder;
    private final long mostBytes;
    private final FirstWarning warning;
    private final AtomicBoolean grown = new AtomicBoolean();
    private volatile boolean writable = true;

    /** {@code size} is as the user wrote it, such as {@code 20GB}. */
    public LocalStore(Path cache, String size, Console console) {
        owner = OwnedFolder.shared(cache);
        folder = cache.resolve("stages");
        mostBytes = ByteSize.parse("superbuild.cache.size", size);
        warning = new FirstWarning(console);
    }

    @Override
    public String label() {
        return "the local cache";
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public boolean isWritable() {
        return writable;
    }

    @Override
    public Optional<Path> get(CacheFile file, Path scratch) {
        return has(file) ? Optional.of(folder.resolve(file.name())) : Optional.empty();
    }

    @Override
    public boolean has(CacheFile file) {
        Path place = folder.resolve(file.name());
        try {
            owner.setTime(place, FileTime.from(Instant.now()));
        } catch (IOException absentOrReadOnly) {
            // The time only decides the order of eviction.
        }
        return Files.isRegularFile(place, NOFOLLOW_LINKS);
    }

    @Override
    public boolean put(CacheFile file, Path content) {
        Path partial = folder.resolve(
                HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()) + OwnedFolder.PARTIAL_SUFFIX);
        try {
            TreeSync.linkOrCopy(content, owner.vacate(partial));
            owner.move(partial, folder.resolve(file.name()));
            grown.set(true);
            return true;
        } catch (IOException failure) {
            fail(SuperbuildException.of(failure));
        } catch (SuperbuildException failure) {
            fail(failure);
        } finally {
            discard(partial);
        }
        return false;
    }

    @Override
    public void reject(CacheFile file, String why) {
        warning.damaged(this, file, why);
        discard(folder.resolve(file.name()));
    }

    private void discard(Path file) {
        try {
            owner.delete(file);
        } catch (IOException failure) {
            fail(SuperbuildException.of(failure));
        }
    }

    private void fail(SuperbuildException failure) {
        writable = false;
        warning.warn(
                "write",
                "Nothing more is stored in the local cache: "
                        + failure.getMessage()
                        + "\n  superbuild.cache.dir moves it, and superbuild.cache.size limits it.");
    }

    /** Keeps the files that were used last, as far as they fit. Build folders get the room that stages in use leave. */
    void trim() {
        if (!grown.getAndSet(false)) {
            return;
        }
        long abandoned = FileStat.now() - ABANDONED_AFTER.toNanos();
        long bytes = 0;
        int count = 0;
        try {
            for (TreeEntry file : mostWantedFirst()) {
                boolean keep = file.path().endsWith(OwnedFolder.PARTIAL_SUFFIX)
                        ? file.stat().changed() > abandoned
                        : bytes + file.stat().size() <= mostBytes && count < MOST_FILES;
                if (keep) {
                    bytes += file.stat().size();
                    count++;
                } else {
                    owner.delete(file.file());
                }
            }
        } catch (IOException failure) {
            fail(SuperbuildException.of(failure));
        }
    }

    private List<TreeEntry> mostWantedFirst() throws IOException {
        List<TreeEntry> files = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(
                folder,
                child -> OWN_FILE.matcher(String.valueOf(child.getFileName())).matches()
                        && !Files.isSymbolicLink(child))) {
            for (Path child : children) {
                // Another build may just have removed it.
                FileStat.following(child)
                        .filter(stat -> stat.kind() == FileStat.Kind.FILE)
                        .ifPresent(
                                stat -> files.add(new TreeEntry(String.valueOf(child.getFileName()), child, stat, "")));
            }
        }
        long disused = FileStat.now() - DISUSED_AFTER.toNanos();
        files.sort(Comparator.comparing((TreeEntry file) -> file.stat().modified() < disused)
                .thenComparing(file -> file.path().endsWith(CacheFile.OF_FOLDER + ".tar.zst"))
                .thenComparingLong(file -> -file.stat().modified()));
        return files;
    }
}
