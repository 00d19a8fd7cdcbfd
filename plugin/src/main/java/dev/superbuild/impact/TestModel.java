package dev.superbuild.impact;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.cmake.DeclaredTest;
import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.Mentions;
import dev.superbuild.cmake.NinjaStatement;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A build folder's tests, indexed by what they name. It is read again after a build, which may discover more. */
final class TestModel {
    final List<TestUses> tests;
    final RunTimeFiles runTime;
    final Index<TestUses> byPath = new Index<>();
    final Index<TestUses> byWorkingFolder = new Index<>();
    final Index<TestUses> byName = new Index<>();

    /** By each built file that they use at run time. */
    final Index<TestUses> byOutput = new Index<>();

    private final BuildModel build;
    private final Index<NinjaStatement> statementsByName = new Index<>();
    private final Index<NinjaStatement> statementsByFolder = new Index<>();
    private final Set<String> testPrograms = new HashSet<>();
    private final Index<DeclaredTest> byFixture = new Index<>();
    private final Map<String, TestUses> named = new HashMap<>();
    private final Map<String, Set<NinjaStatement>> used = new HashMap<>();

    TestModel(BuildModel build, List<DeclaredTest> declared) throws IOException {
        this.build = build;
        runTime = new RunTimeFiles(build);
        tests = build.usesOf(declared);
        for (TestUses uses : tests) {
            uses.test().command().stream().limit(1).forEach(testPrograms::add);
            uses.test().undiscoveredTarget().ifPresent(testPrograms::add);
        }
        for (NinjaStatement statement : build.graph.statements()) {
            if (statement.is(Edge.Kind.LINK) || runTime.areMadeBy(statement)) {
                statementsByName.addAll(runTime.namesOf(statement), statement);
                folders(statement).forEach(folder -> statementsByFolder.add(folder, statement));
            }
            if (statement.is(Edge.Kind.LINK) || statement.is(Edge.Kind.COMPILE)) {
                statementsByName.add(statement.target(), statement);
            }
        }
        for (TestUses uses : tests) {
            DeclaredTest test = uses.test();
            named.put(test.name(), uses);
            byPath.addAll(uses.paths(), uses);
            byName.addAll(uses.names(), uses);
            byWorkingFolder.add(uses.workingFolder(), uses);
            Stream.of("FIXTURES_SETUP", "FIXTURES_CLEANUP").forEach(role -> byFixture.addAll(test.list(role), test));
            Set<NinjaStatement> statements = findUsed(uses);
            used.put(test.name(), statements);
            statements.forEach(statement -> byOutput.add(statement.output(), uses));
        }
    }

    boolean isTestProgram(NinjaStatement statement) {
        return statement.linksProgram()
                && (testPrograms.contains(statement.output()) || testPrograms.contains(statement.target()));
    }

    /** Test programs lie side by side in one folder without using each other. */
    private Stream<String> folders(NinjaStatement statement) {
        return isTestProgram(statement) ? Stream.empty() : runTime.foldersOf(statement);
    }

    /** What it names, and what the programs among that were told to wait for with {@code add_dependencies}. */
    private Set<NinjaStatement> findUsed(TestUses uses) {
        Set<NinjaStatement> statements = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<String> names = new HashSet<>(uses.names());
        for (String path : uses.paths()) {
            Optional<NinjaStatement> maker =
                    build.graph.makerOf(path).filter(each -> each.kind().isPresent());
            maker.ifPresentOrElse(statements::add, () -> names.add(PathNames.fileName(path)));
            // Merely running in a folder is no sign of running the programs there.
            statementsByFolder.get(path).stream()
                    .filter(each -> !uses.onlyRunsIn(path) || (each.is(Edge.Kind.CUSTOM) && !isBuildFolder(path, uses)))
                    .forEach(statements::add);
        }
        names.stream()
                .flatMap(name -> statementsByName.get(name).stream()
                        .filter(each ->
                                uses.names().contains(name) || !each.target().equals(name)))
                .filter(statement -> uses.buildsItself() || !statement.is(Edge.Kind.COMPILE))
                .forEach(statements::add);
        List<String> awaited = statements.stream()
                .flatMap(statement -> statement.after().stream())
                .toList();
        Set<String> linked = statements.stream()
                .flatMap(statement -> statement.inputs().stream())
                .collect(toSet());
        build.graph.behind(awaited).stream()
                .filter(runTime::areMadeBy)
                .filter(other ->
                        !linked.contains(other.isSymlink() ? other.inputs().getFirst() : other.output()))
                .forEach(statements::add);
        return statements;
    }

    private static boolean isBuildFolder(String path, TestUses uses) {
        return uses.test().folder().startsWith(PathNames.path(path));
    }

    /** The compilations whose definitions or strings lead to what this command makes. */
    List<NinjaStatement> compilationsUsing(NinjaStatement statement) throws IOException {
        List<NinjaStatement> users = new ArrayList<>();
        Stream.concat(statement.outputs().stream(), folders(statement))
                .forEach(path -> users.addAll(build.definitionsByPath.get(path)));
        runTime.codeUsing(statement).forEach(file -> users.addAll(build.compilersOf(file)));
        return users;
    }

    /** Whether it makes something for run time whose users cannot be told. */
    boolean mayServeAny(NinjaStatement statement) throws IOException {
        return !byOutput.has(statement.output())
                && (runTime.isLooseEnd(statement)
                        || (statement.linksModule()
                                && runTime.literals().loaders().isEmpty()));
    }

    Set<NinjaStatement> usedBy(String test) {
        return used.getOrDefault(test, Set.of());
    }

    Optional<TestUses> named(String test) {
        return Optional.ofNullable(named.get(test));
    }

    /** Adds the tests that use what a selected one prepares, and then those that prepare or clean up for any. */
    void addTiedTests(Map<String, String> reasons) {
        Index<String> users = new Index<>();
        tests.forEach(uses -> users.addAll(helpersOf(uses.test()), uses.test().name()));
        extend(reasons, users::get, name -> reasons.get(name) + " -> test " + name);
        extend(
                reasons,
                name -> named(name).map(uses -> helpersOf(uses.test())).orElse(List.of()),
                name -> "test " + name + " needs it");
    }

    private static void extend(
            Map<String, String> reasons, Function<String, List<String>> next, UnaryOperator<String> reason) {
        Deque<String> open = new ArrayDeque<>(reasons.keySet());
        while (!open.isEmpty()) {
            String name = open.remove();
            next.apply(name).stream()
                    .filter(other -> reasons.putIfAbsent(other, reason.apply(name)) == null)
                    .forEach(open::add);
        }
    }

    private List<String> helpersOf(DeclaredTest test) {
        return Stream.concat(
                        test.list("FIXTURES_REQUIRED").stream()
                                .flatMap(name -> byFixture.get(name).stream())
                                .map(DeclaredTest::name),
                        test.list("DEPENDS").stream().filter(named::containsKey))
                .toList();
    }

    /** Whether a test names the file, or a folder that holds it and is neither the whole source nor the whole build. */
    boolean explains(String path) {
        String source = PathNames.text(build.folder.source());
        String top = PathNames.text(build.folder.path());
        return byName.has(Mentions.nameOf(path))
                || PathNames.andParents(path)
                        .filter(each -> !PathNames.isWithin(source, each) && !PathNames.isWithin(top, each))
                        .anyMatch(each -> byPath.has(each) || build.definitionsByPath.has(each));
    }
}
