package dev.superbuild.goals;

import static java.util.Objects.requireNonNull;

import dev.superbuild.build.BuildSession;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlanRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** What the earlier goals of one Maven run have done in one module, so that a later goal does not repeat it. */
public final class RunMemory {
    final long id = ThreadLocalRandom.current().nextLong();
    private final Map<Class<?>, Done> results = new HashMap<>();
    final RunJournal journal = new RunJournal();

    Optional<BuildSession> session = Optional.empty();

    private record Done(Object request, Object result) {}

    /** A step of a goal. */
    @FunctionalInterface
    interface Step<T> {
        T run() throws IOException;
    }

    /** What this run did no longer counts if another had the output folder in between. */
    void beginTurn(boolean uninterrupted, PlanRequest request, Optional<Plan> plan) {
        if (!uninterrupted) {
            forget();
        }
        journal.beginGoal(request, plan);
    }

    void endTurn() throws IOException {
        if (session.isPresent()) {
            session.get().pause(journal.timeline());
        }
    }

    /** Runs the step, unless its last success had an equal request. */
    <T> T once(Object request, Step<T> step) throws IOException {
        Done last = results.remove(request.getClass());
        @SuppressWarnings("unchecked") // Each type of request belongs to one step.
        T result = last != null && last.request.equals(request) ? (T) last.result : run(step);
        results.put(request.getClass(), new Done(request, requireNonNull(result)));
        return result;
    }

    private <T> T run(Step<T> step) throws IOException {
        journal.beginWork();
        return step.run();
    }

    /** After a build, which the results of later steps depend on. */
    void forgetSteps() {
        results.clear();
    }

    void forget() {
        forgetSteps();
        journal.forget();
        session = Optional.empty();
    }
}
