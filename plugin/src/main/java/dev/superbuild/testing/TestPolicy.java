package dev.superbuild.testing;

/**
 * What the user has asked for beyond the choice of tests.
 *
 * @param ignoreFailures whether failed tests are only warnings
 * @param retest whether remembered tests run too
 * @param retries how many more times a failed test is run
 */
public record TestPolicy(boolean ignoreFailures, boolean retest, int retries) {
    public static final TestPolicy DEFAULT = new TestPolicy(false, false, 0);
}
