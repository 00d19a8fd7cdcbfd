package dev.superbuild.goals;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.BuildSession;
import dev.superbuild.plan.Plan;
import dev.superbuild.process.JobBudget;
import dev.superbuild.testing.JUnitReports;
import dev.superbuild.testing.Suite;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.TestPolicy;
import dev.superbuild.testing.TestResult;
import dev.superbuild.testing.Tester;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Builds, and then runs the chosen ctest tests and YAML cases of every subproject. */
public record TestGoal(TestChoice choice, Path reportFolder, TestPolicy policy) {
    private record Request(TestGoal goal, Plan plan, Optional<AffectedGoal> change) {}

    public List<TestResult> run(Workspace workspace) throws IOException {
        return runFor(Optional.empty(), workspace);
    }

    /** With a change, only the tests that it affects are built and run. */
    public List<TestResult> runFor(Optional<AffectedGoal> change, Workspace workspace) throws IOException {
        Plan plan = workspace.plan();
        JUnitReports reports = new JUnitReports(reportFolder, plan.secrets());
        return workspace.memory().once(new Request(this, plan, change), () -> {
            reports.removeOld(plan.directories().keySet());
            List<TestResult> results = plan.subprojects().isEmpty() ? List.of() : test(workspace, change, reports);
            workspace.report(report -> report.withTests(results));
            workspace.console().info(results.isEmpty() ? "No test to run." : "Tests: " + Tester.summary(results));
            Tester.failures(results).report(!policy.ignoreFailures(), workspace.console());
            return results;
        });
    }

    private List<TestResult> test(Workspace workspace, Optional<AffectedGoal> change, JUnitReports reports)
            throws IOException {
        Plan plan = workspace.plan();
        int jobs = workspace.settings().jobs();
        Tester tester =
                new Tester(plan.ci(), Optional.of(reports), jobs, policy, workspace.timeline(), workspace.console());
        TestChoice asked = choice.orTiers(plan.tiers());
        TestChoice chosen = workspace.settings().part().isEmpty() ? asked : asked.mayMatchNothing();
        CaseTests cases = plan.testData().isEmpty() ? null : new CaseTests(workspace, chosen);
        TestChoice ofCtest =
                change.isPresent() ? chosen.mayMatchNothing() : cases == null ? chosen : cases.choiceForCtest();
        List<Suite> suites = change.isPresent()
                ? change.get().suites(workspace)
                : Suites.of(workspace, tester, ofCtest, cases == null ? Set.of() : cases.subprojects());
        Set<String> affected = suites.stream().map(Suite::name).collect(toSet());
        BuildSession session = workspace.session();
        JobBudget.Work<List<TestResult>> tests = () -> {
            List<TestResult> results = new ArrayList<>(tester.run(suites, ofCtest));
            if (cases != null) {
                results.addAll(cases.run(session, tester, name -> change.isEmpty() || affected.contains(name)));
            }
            return results;
        };
        return cases == null && suites.stream().noneMatch(Suite::hasFolder) ? tests.run() : session.whileTesting(tests);
    }
}
