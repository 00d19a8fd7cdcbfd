package dev.superbuild.testing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs failed tests again, until they pass or have had all their runs. */
final class Retries {
    /** Runs the tests of these names, and perhaps others. */
    @FunctionalInterface
    interface Rerun {
        List<TestResult> run(Set<String> failed) throws IOException;
    }

    private Retries() {}

    static List<TestResult> after(List<TestResult> first, int retries, Rerun rerun) throws IOException {
        List<TestResult> results = first;
        for (int left = retries; left > 0 && results.stream().anyMatch(TestResult::failed); left--) {
            results = merged(results, rerun.run(TestResult.namesOfFailed(results)));
        }
        return results;
    }

    /** Of several tests with one name, the worst result of the retry counts. A test that a crash had kept from running is added. */
    private static List<TestResult> merged(List<TestResult> earlier, List<TestResult> retry) {
        Map<String, TestResult> byName = new LinkedHashMap<>();
        retry.forEach(result -> byName.merge(result.name(), result, (one, other) -> one.failed() ? one : other));
        List<TestResult> results = new ArrayList<>();
        for (TestResult result : earlier) {
            TestResult again = byName.get(result.name());
            results.add(again != null ? result.followedBy(again) : result);
        }
        earlier.forEach(result -> byName.remove(result.name()));
        results.addAll(byName.values());
        return results;
    }
}
