package dev.superbuild.testing.listing;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.process.JobBudget;
import java.util.List;
import java.util.Set;

/**
 * What tests need to themselves while they run. Each ctest knows only its own tests, so between subprojects it is the
 * job budget that keeps them apart.
 *
 * @param processors the sum of their {@code PROCESSORS}
 * @param jobsOfWidest what the most demanding one takes; with {@code RUN_SERIAL}, all that there are
 * @param resources their {@code RESOURCE_LOCK}s
 */
public record Demand(int processors, int jobsOfWidest, Set<String> resources) {
    static Demand ofTest(int processors, boolean serial, List<String> resources) {
        int jobs = Math.clamp(processors, 1, JobBudget.MAX_JOBS);
        return new Demand(jobs, serial ? JobBudget.MAX_JOBS : jobs, Set.copyOf(resources));
    }

    public static Demand ofAll(List<CtestTest> tests) {
        List<Demand> each = tests.stream().map(CtestTest::demand).toList();
        return new Demand(
                (int) Math.min(
                        JobBudget.MAX_JOBS,
                        each.stream().mapToLong(Demand::processors).sum()),
                each.stream().mapToInt(Demand::jobsOfWidest).max().orElse(1),
                each.stream().flatMap(demand -> demand.resources.stream()).collect(toSet()));
    }
}
