package dev.superbuild.testing;

import java.time.Duration;
import java.util.Optional;

/**
 * How the chosen tests are run.
 *
 * @param timeout for each test that has none of its own
 * @param retest whether remembered tests run too
 * @param retries how many more times a failed test is run
 */
record RunRules(Optional<Duration> timeout, boolean retest, int retries) {}
