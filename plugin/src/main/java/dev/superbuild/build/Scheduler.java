package dev.superbuild.build;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.superbuild.build.cache.CacheWork;
import dev.superbuild.build.steps.Toolbox;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.manifest.Graph;
import dev.superbuild.plan.PlannedSubproject;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Runs subprojects side by side in dependency order. Of those that are ready, the longest chain goes first. */
final class Scheduler {
    private final Toolbox tools;
    private final boolean remote;
    private final boolean keepGoing;
    private final Graph dependents;
    private final Map<String, PlannedSubproject> byName = new LinkedHashMap<>();
    private final Map<String, Integer> waitingFor = new HashMap<>();
    private final Map<String, SubprojectResult> results = new HashMap<>();
    private final Map<String, Task> tasks = new HashMap<>();
    private final Queue<String> ready;
    private final Queue<String> outdated;

    /** The work for one subproject. */
    interface Task {
        /** The result, if there is one without building. */
        Optional<SubprojectResult> reuse();

        SubprojectResult build();
    }

    /** {@code result} is empty if the subproject has yet to be built. */
    private record Turn(String name, boolean lookedUp, Optional<SubprojectResult> result) {}

    /** {@code remote} says whether there is a remote cache. */
    Scheduler(Toolbox tools, boolean remote, boolean keepGoing, Durations durations) {
        this.tools = tools;
        this.remote = remote;
        this.keepGoing = keepGoing;
        dependents = tools.plan().graph(PlannedSubproject::dependencies).reversed();
        Map<String, Long> remaining = durations.remaining(tools.plan(), dependents);
        Comparator<String> longestFirst = Comparator.comparingLong((String name) -> -remaining.getOrDefault(name, 0L))
                .thenComparing(Function.identity());
        ready = new PriorityQueue<>(longestFirst);
        outdated = new PriorityQueue<>(longestFirst);
        for (PlannedSubproject subproject : tools.plan().subprojects()) {
            byName.put(subproject.name(), subproject);
            waitingFor.put(subproject.name(), subproject.dependencies().size());
            if (subproject.dependencies().isEmpty()) {
                ready.add(subproject.name());
            }
        }
    }

    boolean isNeededByAnother(String name) {
        return !dependents.edgesOf(name).isEmpty();
    }

    /** The results in the plan's order. After a failure, those that are running finish. */
    Map<String, SubprojectResult> run(Function<PlannedSubproject, Task> work) {
        ExecutorService executor = Executors.newCachedThreadPool();
        try {
            runAll(work, new ExecutorCompletionService<>(executor));
        } catch (InterruptedException e) {
            tools.children().stop();
            Thread.currentThread().interrupt();
            throw new SuperbuildException("The build was stopped. Run it again to go on.", e);
        } catch (ExecutionException e) {
            tools.children().stop();
            throw new IllegalStateException(e.getCause());
        } finally {
            executor.shutdown();
        }
        Map<String, SubprojectResult> ordered = new LinkedHashMap<>();
        byName.forEach((name, subproject) ->
                ordered.put(name, results.containsKey(name) ? results.get(name) : skipped(subproject, ordered)));
        return ordered;
    }

    /** With a remote cache, subprojects are looked up in lanes of their own, so that no download waits for a build. */
    private void runAll(Function<PlannedSubproject, Task> work, CompletionService<Turn> running)
            throws InterruptedException, ExecutionException {

        int builders = Math.max(tools.budget().jobs(), tools.budget().remoteJobs());
        int lookingUp = 0;
        int building = 0;
        boolean starting = true;
        while (true) {
            for (; starting && remote && lookingUp < CacheWork.TRANSFERS && !ready.isEmpty(); lookingUp++) {
                String name = ready.remove();
                Task task = work.apply(requireNonNull(byName.get(name)));
                tasks.put(name, task);
                var _ = running.submit(() -> new Turn(name, true, task.reuse()));
            }
            for (Queue<String> next = remote ? outdated : ready;
                    starting && building < builders && !next.isEmpty();
                    building++) {
                String name = next.remove();
                Task task = remote ? requireNonNull(tasks.get(name)) : work.apply(requireNonNull(byName.get(name)));
                var _ = running.submit(() -> new Turn(
                        name,
                        false,
                        Optional.of(remote ? task.build() : task.reuse().orElseGet(task::build))));
            }
            if (lookingUp + building == 0) {
                return;
            }
            Turn turn = running.take().get();
            if (turn.lookedUp()) {
                lookingUp--;
            } else {
                building--;
            }
            turn.result().ifPresentOrElse(this::finish, () -> outdated.add(turn.name()));
            starting &= turn.result().map(SubprojectResult::succeeded).orElse(true) || keepGoing;
        }
    }

    private void finish(SubprojectResult result) {
        results.put(result.name(), result);
        String prefix = "[" + result.name() + "] ";
        String took = String.format(Locale.ROOT, " in %.1f s", result.duration().toMillis() / 1000.0);
        switch (result.outcome()) {
            case UP_TO_DATE -> tools.console().debug(prefix + "up to date");
            case FAILED -> tools.console().warn(prefix + "failed" + took + ". " + firstLines(result.reason()));
            default ->
                tools.console()
                        .info(prefix + result.outcome().label() + took + " (" + results.size() + "/" + byName.size()
                                + ")");
        }
        if (result.succeeded()) {
            dependents.edgesOf(result.name()).stream()
                    .filter(dependent -> waitingFor.merge(dependent, -1, Integer::sum) == 0)
                    .forEach(ready::add);
        }
    }

    /** The whole message comes when the run ends, which with other subprojects running may be hours away. */
    private static String firstLines(String message) {
        return message.lines().limit(2).map(String::strip).collect(joining(" "));
    }

    private static SubprojectResult skipped(PlannedSubproject subproject, Map<String, SubprojectResult> earlier) {
        String reason = subproject.dependencies().stream()
                .filter(name -> !requireNonNull(earlier.get(name)).succeeded())
                .findFirst()
                .map(name -> "its dependency \"" + name + "\" was not built")
                .orElse("another subproject failed");
        return new SubprojectResult(
                subproject.name(),
                SubprojectResult.Outcome.SKIPPED,
                reason,
                Instant.now(),
                Duration.ZERO,
                false,
                false);
    }
}
