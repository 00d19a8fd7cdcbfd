package dev.superbuild.impact;

import dev.superbuild.plan.PlannedSubproject;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The tests that a change reaches.
 *
 * @param changedFiles relative to the checkout's top
 */
public record AffectedTests(List<String> changedFiles, List<Part> parts) {
    /**
     * One subproject's share.
     *
     * @param whole why all of its tests are selected, if they are
     * @param executables the programs that the selected tests run, relative to its build folder
     * @param unaffected the names of its other tests
     */
    public record Part(
            PlannedSubproject subproject,
            Optional<String> whole,
            List<Test> tests,
            List<String> executables,
            Set<String> unaffected) {

        public boolean isEmpty() {
            return whole.isEmpty() && tests.isEmpty();
        }

        /** A test that only ctest knows of may be affected by anything that affects the others. */
        public boolean admits(String test) {
            return whole.isPresent() || (!tests.isEmpty() && !unaffected.contains(test));
        }
    }

    /** {@code reason} is the chain from a changed file. */
    public record Test(String name, String reason) {}
}
