package dev.superbuild.impact;

import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.Libraries;
import dev.superbuild.cmake.Mentions;
import dev.superbuild.cmake.NinjaStatement;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows changed files through one subproject's build, to its tests and to its stage. */
final class Reach {
    private final BuildModel build;
    private final TestModel tests;
    private final Map<String, Trail> reachedFiles = new HashMap<>();
    private final Set<NinjaStatement> reachedCommands = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<String, Trail> reachedTests = new TreeMap<>();
    private final Map<String, Staged> staged = new TreeMap<>();
    private final Deque<Trail> open = new ArrayDeque<>();
    private @Nullable Trail everything;

    /** A file of the stage that the change affects. */
    record Staged(Trail trail, boolean plugin) {}

    Reach(BuildModel build, TestModel tests) {
        this.build = build;
        this.tests = tests;
    }

    Map<String, Trail> tests() {
        return reachedTests;
    }

    Map<String, Staged> staged() {
        return staged;
    }

    /** Present if something was reached whose users cannot be told. */
    Optional<Trail> everything() {
        return Optional.ofNullable(everything);
    }

    /** Any trail that reached a command or an installed file. */
    Optional<Trail> any() {
        return reachedCommands.stream()
                .findAny()
                .map(command -> reachedFiles.get(command.output()))
                .or(() -> staged.values().stream().map(Staged::trail).findFirst());
    }

    /** Follows a change of the file at the end of the trail, which the build does not make itself. */
    void follow(Trail change) throws IOException {
        String path = change.path();
        if (FileKinds.isC(path) || build.isRead(path) || build.commandsByPath.has(path)) {
            runAll(build.unsure, change);
            tests.byName.get(TestUses.BUILD_AND_TEST).forEach(uses -> select(uses, change));
        }
        touch(change);
        while (!open.isEmpty()) {
            spread(open.remove());
        }
    }

    /** For a shared library of a dependency that nothing here links. */
    void followPlugin(Trail change) throws IOException {
        recompile(tests.runTime.literals().loaders(), change);
        follow(change);
    }

    private void touch(Trail trail) {
        if (reachedFiles.putIfAbsent(trail.path(), trail) == null) {
            open.add(trail);
        }
    }

    private void run(NinjaStatement command, Trail cause) {
        if (reachedCommands.add(command)) {
            Trail trail = command.is(Edge.Kind.COMPILE) && !command.inputs().isEmpty()
                    ? cause.then(command.inputs().getFirst())
                    : cause;
            command.outputs().forEach(output -> touch(trail.then(output)));
        }
    }

    private void spread(Trail trail) throws IOException {
        String path = trail.path();
        Optional<NinjaStatement> maker = build.graph.makerOf(path).filter(statement -> !statement.isAlias());
        build.readers.get(path).forEach(command -> run(command, trail));
        install(trail);
        if (maker.isEmpty() || maker.get().is(Edge.Kind.CUSTOM)) {
            build.includers(path).forEach(command -> run(command, trail));
        }
        if (maker.isEmpty()) {
            spreadSource(trail);
        } else {
            spreadOutput(maker.get(), trail);
        }
    }

    /** For a file that no build command makes. */
    private void spreadSource(Trail trail) throws IOException {
        String path = trail.path();
        build.folder.configureReads().templates().getOrDefault(path, Set.of()).forEach(made -> touch(trail.then(made)));
        tests.byPath.get(path).forEach(uses -> select(uses, trail));
        tests.byName.get(Mentions.nameOf(path)).forEach(uses -> select(uses, trail));
        Stream.of(
                        build.definitionsByPath.get(path),
                        build.commandsByPath.get(path),
                        build.commandsByName.get(Mentions.nameOf(path)),
                        Libraries.nameOf(path)
                                .map(name -> build.commandsByName.get("-l" + name))
                                .orElse(List.of()))
                .forEach(commands -> runAll(commands, trail));
        recompile(tests.runTime.literals().filesNaming(path), trail);
        boolean compiled = FileKinds.isC(path) && build.isRead(path);
        PathNames.andParents(PathNames.parent(path)).forEach(folder -> spreadThrough(folder, compiled, trail));
    }

    private void spreadThrough(String folder, boolean compiled, Trail trail) {
        // A test whose data lies beside its code is not affected by every other test's code.
        tests.byPath.get(folder).stream()
                .filter(uses -> !compiled || uses.inCommand().contains(folder))
                .forEach(uses -> select(uses, trail));
        if (!compiled) {
            runAll(build.definitionsByPath.get(folder), trail);
        }
        String top = PathNames.text(build.folder.path());
        if (!PathNames.isWithin(trail.path(), top)) {
            build.commandsByPath.get(folder).stream()
                    .filter(command -> !asksGit(command))
                    .forEach(command -> run(command, trail));
        } else if (!compiled && tests.byPath.has(folder) && !tests.byPath.has(trail.path())) {
            // If one test says that it runs in this folder, those that run there by default may open the file too.
            tests.byWorkingFolder.get(folder).forEach(uses -> select(uses, trail));
        }
    }

    /** It names the source folder only to find the checkout. */
    private static boolean asksGit(NinjaStatement command) {
        return Mentions.names(command.command()).anyMatch("git"::equals);
    }

    private void spreadOutput(NinjaStatement maker, Trail trail) throws IOException {
        tests.byOutput.get(trail.path()).forEach(uses -> select(uses, trail));
        if (tests.runTime.areMadeBy(maker)) {
            runAll(build.commandsByPath.get(trail.path()), trail);
            runAll(tests.compilationsUsing(maker), trail);
            if (everything == null && tests.mayServeAny(maker)) {
                everything = trail;
            }
        }
    }

    /** Code that names a file in a string, or loads libraries, may use it at run time. */
    private void recompile(List<String> files, Trail trail) {
        files.forEach(file -> runAll(build.compilersOf(file), trail.then(file)));
    }

    private void runAll(List<NinjaStatement> commands, Trail cause) {
        commands.forEach(command -> run(command, cause));
    }

    private void install(Trail trail) {
        PathNames.andParents(trail.path())
                .forEach(source -> build.installRules
                        .get(source)
                        .forEach(rule -> staged.putIfAbsent(
                                rule.place(trail.path().substring(source.length())),
                                new Staged(trail, rule.plugin()))));
    }

    private void select(TestUses uses, Trail trail) {
        reachedTests.putIfAbsent(uses.test().name(), trail);
    }
}
