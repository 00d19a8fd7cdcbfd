package dev.superbuild.process;

import dev.superbuild.files.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Ends processes with all that they started. */
final class ProcessTrees {
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final long POLL_MILLIS = 20;

    private ProcessTrees() {}

    /**
     * Asks first, so that build tools can remove half-written files, and then kills.
     *
     * @param marker an environment variable that finds, on Linux, the processes whose parents are gone
     */
    static void end(Collection<ProcessHandle> roots, String marker) {
        Instant start = Instant.now();
        Set<ProcessHandle> asked = new HashSet<>();
        Set<ProcessHandle> alive = new HashSet<>(roots);
        while (Instant.now().isBefore(start.plus(PATIENCE))) {
            List.copyOf(alive).forEach(process -> process.descendants().forEach(alive::add));
            ProcessHandle.allProcesses()
                    .filter(process -> carries(process, marker))
                    .forEach(alive::add);
            // A process that nobody has reaped yet still counts as alive, but has no command.
            alive.removeIf(process -> process.info().command().isEmpty());
            if (alive.isEmpty()) {
                return;
            }
            for (ProcessHandle process : parentsFirst(alive)) {
                if (Instant.now().isAfter(start.plus(GRACE))) {
                    process.destroyForcibly();
                } else if (asked.add(process)) {
                    process.destroy();
                }
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
        }
    }

    /** A script that outlived its child could end well with half a result, and its build tool would record that. */
    private static List<ProcessHandle> parentsFirst(Set<ProcessHandle> processes) {
        Map<ProcessHandle, Long> depths = new HashMap<>();
        processes.forEach(process -> depths.put(
                process,
                Stream.iterate(
                                process.parent(),
                                Optional::isPresent,
                                parent -> parent.orElseThrow().parent())
                        .count()));
        return processes.stream()
                .sorted(Comparator.comparing(process -> depths.getOrDefault(process, 0L)))
                .toList();
    }

    private static boolean carries(ProcessHandle process, String marker) {
        try {
            return TextFiles.read(Path.of("/proc/" + process.pid() + "/environ"))
                    .contains(marker + "=");
        } catch (IOException goneOrNotOurs) {
            return false;
        }
    }
}
