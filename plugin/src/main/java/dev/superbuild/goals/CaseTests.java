package dev.superbuild.goals;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.BuildSession;
import dev.superbuild.build.ConfiguredFolder;
import dev.superbuild.cmake.DeclaredTest;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.plan.PlannedTestData;
import dev.superbuild.testdata.DataFile;
import dev.superbuild.testdata.Expander;
import dev.superbuild.testing.CaseSuite;
import dev.superbuild.testing.ChosenCases;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.TestResult;
import dev.superbuild.testing.Tester;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The share of {@code test} that runs the programs of YAML suites. */
final class CaseTests {
    private final Workspace workspace;
    private final ChosenCases chosen;
    private final Map<String, DataFile> files = new HashMap<>();

    /** Writes the data file of the chosen cases, for each suite whose subproject is in the build. */
    CaseTests(Workspace workspace, TestChoice choice) throws IOException {
        this.workspace = workspace;
        Plan plan = workspace.plan();
        chosen = new ChosenCases(choice, plan.ci());
        for (PlannedSubproject subproject : plan.subprojects()) {
            for (PlannedTestData suite : suitesOf(subproject)) {
                DataFile file = new Expander(suite, plan.layout()).write(chosen.of(suite.name()), false);
                if (file.written() && !suite.isReadBy(subproject)) {
                    TestDataGoal.announce(workspace, suite, file);
                }
                files.put(suite.name(), file);
            }
        }
    }

    /** Those that have a case to run. */
    Set<String> subprojects() {
        return workspace.plan().subprojects().stream()
                .filter(subproject -> suitesOf(subproject).stream()
                        .anyMatch(
                                suite -> requireNonNull(files.get(suite.name())).cases() > 0))
                .map(PlannedSubproject::name)
                .collect(toSet());
    }

    TestChoice choiceForCtest() {
        return chosen.besides(files);
    }

    /** {@code affected} tells whether a change reaches any ctest test of a subproject. */
    List<TestResult> run(BuildSession session, Tester tester, Predicate<String> affected) throws IOException {
        return OrderedWork.map(
                        workspace.plan().subprojects(), workspace.settings().jobs(), subproject -> {
                            List<TestResult> results = new ArrayList<>();
                            for (PlannedTestData suite : suitesOf(subproject)) {
                                PlannedTestData.Program program =
                                        suite.program().orElseThrow();
                                DataFile file = requireNonNull(files.get(suite.name()));
                                if (file.cases() > 0
                                        && (affected.test(subproject.name()) || !isFollowed(program, subproject))) {
                                    ConfiguredFolder folder = session.configured(subproject);
                                    folder.buildAll();
                                    results.addAll(tester.run(
                                            new CaseSuite(suite.name(), program, file, folder.workbench()),
                                            chosen.choice()));
                                }
                            }
                            return results;
                        })
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** A change is followed only to the programs of ctest tests. Any other one may be affected by every change. */
    private static boolean isFollowed(PlannedTestData.Program program, PlannedSubproject subproject)
            throws IOException {
        Path build = subproject.folders().build();
        String path = PathNames.text(PathNames.resolve(build, program.path()).normalize());
        return DeclaredTest.readAll(build).stream()
                .anyMatch(test -> test.command().contains(path));
    }

    private List<PlannedTestData> suitesOf(PlannedSubproject subproject) {
        return workspace.plan().testData().stream()
                .filter(suite -> workspace.settings().tests(subproject)
                        && suite.program()
                                .filter(each -> each.subproject().equals(subproject.name()))
                                .isPresent())
                .toList();
    }
}
