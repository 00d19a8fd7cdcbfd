package dev.superbuild.goals;

import static java.util.Objects.requireNonNull;

import dev.superbuild.build.BuildSession;
import dev.superbuild.build.ConfiguredFolder;
import dev.superbuild.build.cache.CacheWork;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.testing.Suite;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.Tester;
import dev.superbuild.testing.memory.TestMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Gets every subproject's tests ready. A subproject whose chosen tests are all remembered needs no build folder for that. */
final class Suites {
    private final Workspace workspace;
    private final BuildSession session;

    /** Those that have a test to run. */
    private final Set<String> needingFolders = new HashSet<>();

    /** Both hold only while the stages stay as they are. */
    private final Map<String, Suite> suites = new ConcurrentHashMap<>();

    private final Map<String, Optional<TestMemory>> memories = new ConcurrentHashMap<>();

    private Suites(Workspace workspace, BuildSession session) {
        this.workspace = workspace;
        this.session = session;
    }

    /** {@code alsoNeeded} are the subprojects that need a build folder for other tests than ctest's. */
    static List<Suite> of(Workspace workspace, Tester tester, TestChoice choice, Set<String> alsoNeeded)
            throws IOException {
        BuildGoal.build(workspace);
        Suites all = new Suites(workspace, workspace.session());
        all.needingFolders.addAll(alsoNeeded);
        while (true) {
            Optional<List<Suite>> listed = all.list();
            Set<String> lacking = listed.isPresent() ? tester.lackingFolders(listed.get(), choice) : Set.of();
            if (listed.isPresent() && lacking.isEmpty()) {
                return listed.get();
            }
            all.needingFolders.addAll(lacking);
            lacking.forEach(all.suites::remove);
        }
    }

    /** Nothing if a stage has changed on the way. */
    private Optional<List<Suite>> list() throws IOException {
        List<PlannedSubproject> tested = workspace.plan().subprojects().stream()
                .filter(subproject -> workspace.settings().tests(subproject)
                        && (session.mayHaveTests(subproject) || needingFolders.contains(subproject.name())))
                .toList();
        OrderedWork.map(unlisted(tested), CacheWork.TRANSFERS, this::recall);
        List<PlannedSubproject> toBuild = unlisted(tested);
        toBuild.stream()
                .filter(subproject -> !Files.exists(subproject.folders().build()))
                .forEach(subproject -> workspace
                        .console()
                        .info("[" + subproject.name() + "] has no build folder, and is built for its tests"));
        Optional<List<ConfiguredFolder>> folders = session.buildForTests(toBuild, workspace.timeline());
        workspace.report(report -> report.withSubprojects(session.results()));
        if (folders.isEmpty()) {
            suites.clear();
            memories.clear();
            return Optional.empty();
        }
        OrderedWork.map(
                        folders.get(),
                        workspace.settings().jobs(),
                        folder -> Suite.of(folder, memoryOf(folder.subproject())))
                .forEach(suite -> suites.put(suite.name(), suite));
        return Optional.of(tested.stream()
                .map(subproject -> requireNonNull(suites.get(subproject.name())))
                .toList());
    }

    private List<PlannedSubproject> unlisted(List<PlannedSubproject> subprojects) {
        return subprojects.stream()
                .filter(subproject -> !suites.containsKey(subproject.name()))
                .toList();
    }

    private PlannedSubproject recall(PlannedSubproject subproject) throws IOException {
        Optional<TestMemory> memory = memoryOf(subproject);
        if (memory.isPresent() && !needingFolders.contains(subproject.name())) {
            Suite.recalled(subproject.name(), memory.get()).ifPresent(suite -> suites.put(suite.name(), suite));
        }
        return subproject;
    }

    private Optional<TestMemory> memoryOf(PlannedSubproject subproject) {
        return memories.computeIfAbsent(
                subproject.name(), _ -> session.testBed(subproject).map(TestMemory::new));
    }
}
