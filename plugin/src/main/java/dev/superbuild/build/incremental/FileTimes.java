package dev.superbuild.build.incremental;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.NinjaTimes;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.StateFile;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;

/**
 * Carries the times of a build folder's files through an archive. In a fresh clone every source is newer than they
 * are, so they move to the present. Their order stays, by which the build tool knows what it has yet to link.
 */
final class FileTimes {
    private static final String FILE = Hook.FOLDER + "/times";

    /** The finest step that all common file systems keep. */
    private static final long STEP_NANOS = 100;

    /** The plugin's files that each run makes anew. */
    private static final Pattern OF_ONE_RUN = Pattern.compile(Pattern.quote(Hook.FOLDER)
            + "/(deps|observed|observer|tests|env\\.sh|\\w+_PATH|times|gtest-.*)|Testing/Temporary");

    private final OwnedFolder build;
    private final Map<String, Long> times;

    private FileTimes(OwnedFolder build, Map<String, Long> times) {
        this.build = build;
        this.times = times;
    }

    private static StateFile file(Path build) {
        return new StateFile(build.resolve(FILE), 1);
    }

    /** The entries to pack, with a file of their times. */
    static List<TreeEntry> addedToEntriesOf(Path build) throws IOException {
        List<TreeEntry> entries =
                FileTrees.scan(build, entry -> !OF_ONE_RUN.matcher(entry.path()).matches());
        List<TreeEntry> timed =
                entries.stream().filter(entry -> !entry.isLink()).toList();
        file(build).write(OwnedFolder.exclusive(build), out -> {
            out.writeInt(timed.size());
            for (TreeEntry entry : timed) {
                StateFile.writeText(out, entry.path());
                out.writeLong(entry.stat().modified());
            }
        });
        entries.add(TreeEntry.of(FILE, file(build).file()));
        return entries;
    }

    /** Of a folder that was just unpacked. Nothing unless it has exactly the files that were packed. */
    static Optional<FileTimes> read(Path build) throws IOException {
        Optional<List<Map.Entry<String, Long>>> listed = file(build)
                .read(in -> StateFile.readList(in, item -> Map.entry(StateFile.readText(item), item.readLong())));
        Map<String, Long> times = new HashMap<>();
        listed.orElse(List.of()).forEach(time -> times.put(time.getKey(), time.getValue()));
        Set<String> present = FileTrees.scan(
                        build, entry -> !entry.isLink() && !entry.path().equals(FILE))
                .stream()
                .map(TreeEntry::path)
                .collect(toSet());
        return Optional.of(new FileTimes(OwnedFolder.exclusive(build), times))
                .filter(_ -> listed.isPresent() && present.equals(times.keySet()));
    }

    /** Makes the files newer than all that exists, and older than all that is written next. False if the file system cannot. */
    boolean moveToPresent() throws IOException {
        long[] distinct = times.values().stream()
                .mapToLong(Long::longValue)
                .sorted()
                .distinct()
                .toArray();
        Path clock = file(build.root()).file();
        long start = (readClock(clock) / STEP_NANOS + 1) * STEP_NANOS;
        LongUnaryOperator moved = time -> {
            int place = Arrays.binarySearch(distinct, time);
            return start + STEP_NANOS * (place >= 0 ? place + 1 : -place - 1);
        };
        long last = moved.applyAsLong(Long.MAX_VALUE);
        build.setTime(clock, FileTime.from(last, TimeUnit.NANOSECONDS));
        if (FileStat.of(clock).modified() != last) {
            return false;
        }
        for (String path : times.keySet()) {
            NinjaTimes.change(build, PathNames.resolve(build.root(), path), moved);
        }
        for (Map.Entry<String, Long> time : times.entrySet()) {
            build.setOwnTime(
                    PathNames.resolve(build.root(), time.getKey()),
                    FileTime.from(moved.applyAsLong(time.getValue()), TimeUnit.NANOSECONDS));
        }
        while (readClock(clock) <= last) {
            LockSupport.parkNanos(1_000_000);
        }
        return true;
    }

    /** The file system's own clock, which may not be this machine's. */
    private long readClock(Path file) throws IOException {
        build.write(file, "");
        return FileStat.of(file).modified();
    }
}
