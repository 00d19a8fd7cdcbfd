package dev.superbuild.testing.memory;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.files.Digest;
import java.util.List;
import java.util.Set;

/**
 * Tests that belong together and have all passed.
 *
 * @param circumstances stands for their time-out, and the variables that reach every test
 * @param facts what they depended on, as it was before any of them ran
 * @param written the paths that they wrote, in portable form
 */
record Pass(List<PassedTest> tests, Digest circumstances, Set<Facts> facts, Set<String> written) {
    Set<String> names() {
        return tests.stream().map(PassedTest::name).collect(toSet());
    }
}
