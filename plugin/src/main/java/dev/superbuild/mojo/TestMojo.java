package dev.superbuild.mojo;

import dev.superbuild.goals.TestGoal;
import dev.superbuild.testing.NamePatterns;
import dev.superbuild.testing.Shard;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.TestPolicy;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Builds, runs each subproject's ctest tests inside the job budget, and writes the results as JUnit XML. */
@Mojo(name = "test", defaultPhase = LifecyclePhase.TEST, threadSafe = true)
public final class TestMojo extends ChangeMojo {
    /** Runs no test. */
    @Parameter(property = "skipTests", defaultValue = "false")
    private boolean skipTests;

    /** Runs no test, like {@code skipTests}. */
    @Parameter(property = "maven.test.skip", defaultValue = "false")
    private boolean skipAllTests;

    /** Reports failed tests as warnings. A build that fails is still an error. */
    @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
    private boolean testFailureIgnore;

    /** Runs only the tests with these names: a comma list with {@code *}, {@code ?}, {@code !} and {@code subproject#name}. */
    @Parameter(property = "test")
    private @Nullable String test;

    /** Fails if {@code test} matches no test. */
    @Parameter(property = "surefire.failIfNoSpecifiedTests", defaultValue = "true")
    private boolean failIfNoSpecifiedTests;

    /** Runs only the tests of these tiers. The default is the tiers of the named selections, or else all tests. */
    @Parameter(property = "superbuild.tier")
    private @Nullable List<String> tier;

    /** Runs one part of the tests, such as {@code 2/8}. All parts together run each test once. */
    @Parameter(property = "superbuild.shard")
    private @Nullable String shard;

    /** Also runs the tests that have passed before with the same inputs. */
    @Parameter(property = "superbuild.retest", defaultValue = "false")
    private boolean retest;

    /** Runs a failed test up to this many more times. One that then passes is reported as flaky, and does not fail the build. */
    @Parameter(property = "surefire.rerunFailingTestsCount", defaultValue = "0")
    private int rerunFailingTestsCount;

    /** Where the JUnit XML files go. */
    @Parameter(defaultValue = "${project.build.directory}/surefire-reports")
    private File reportsDirectory;

    static TestChoice choice(
            @Nullable List<String> tier, @Nullable String test, @Nullable String shard, boolean mustMatch) {
        return new TestChoice(
                names(tier),
                given(test).map(NamePatterns::parse).orElse(NamePatterns.ALL),
                given(shard).map(Shard::parse).orElse(Shard.WHOLE),
                mustMatch);
    }

    @Override
    void run() throws IOException {
        if (skipTests || skipAllTests) {
            getLog().info("Tests are skipped.");
            return;
        }
        TestChoice choice = choice(tier, test, shard, failIfNoSpecifiedTests);
        TestGoal goal = new TestGoal(
                choice, path(reportsDirectory), new TestPolicy(testFailureIgnore, retest, rerunFailingTestsCount));
        inWorkspace(workspace -> goal.runFor(auditOrChange(workspace), workspace));
    }
}
