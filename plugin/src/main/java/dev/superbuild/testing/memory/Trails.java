package dev.superbuild.testing.memory;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.TestBed;
import dev.superbuild.build.incremental.TestSite;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.TestFootprint;
import dev.superbuild.files.Digest;
import dev.superbuild.files.PathNames;
import dev.superbuild.testing.listing.CtestTest;
import dev.superbuild.testing.listing.Ties;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the tests of one run have read and written, and which of them share a file. Paths are in portable form. */
final class Trails {
    private final TestBed bed;
    private final TestSite site;
    private final Map<Integer, Trail> byNumber = new HashMap<>();
    private final Map<Map<Input, Digest>, Facts> shared = new HashMap<>();
    private final Map<Facts, Optional<Facts>> beforeTests = new HashMap<>();
    private @Nullable Writers writers;

    /** {@code seen} has the values that the test saw, and {@code created} is the part of {@code written} that was not there. */
    private record Trail(String name, Set<Facts> seen, Set<String> written, Set<String> created, boolean repeatable) {}

    /** The names of the tests that wrote each path, and the paths that one of them created. */
    private record Writers(Map<String, Set<String>> byPath, Set<String> created) {
        static Writers of(Collection<Trail> trails) {
            Writers writers = new Writers(new HashMap<>(), new HashSet<>());
            for (Trail trail : trails) {
                trail.written.forEach(path -> writers.byPath
                        .computeIfAbsent(path, _ -> new HashSet<>())
                        .add(trail.name));
                trail.written.forEach(path -> writers.byPath
                        .computeIfAbsent(namesIn(PathNames.parent(path)), _ -> new HashSet<>())
                        .add(trail.name));
                writers.created.addAll(trail.created);
            }
            return writers;
        }

        /** The path itself and the folders above it, as far as they were written. */
        Stream<String> writtenAt(Input input) {
            return Stream.concat(
                            PathNames.andParents(input.key()),
                            input.kind() == Input.Kind.LISTING ? Stream.of(namesIn(input.key())) : Stream.empty())
                    .filter(byPath::containsKey);
        }

        /** Stands for the list of a folder's files, which whoever writes one of them may change. */
        private static String namesIn(String folder) {
            return folder + "/";
        }
    }

    Trails(TestBed bed, TestSite site) {
        this.bed = bed;
        this.site = site;
    }

    void add(CtestTest test, TestFootprint footprint, Inputs premises) {
        // Variables, built files and other files each tend to be the same for many tests.
        List<Map<Input, Digest>> parts = List.of(new HashMap<>(), new HashMap<>(), new HashMap<>());
        Inputs inputs = premises.with(footprint.inputs());
        for (Input input : inputs.keys()) {
            boolean path = input.kind().namesPath;
            parts.get(!path ? 0 : bed.isBuilt(input) ? 1 : 2)
                    .put(path ? new Input(input.kind(), bed.portable().path(input.key())) : input, inputs.get(input));
        }
        Set<String> created =
                footprint.created().stream().map(bed.portable()::path).collect(toSet());
        byNumber.put(
                test.number(),
                new Trail(
                        test.name(),
                        parts.stream()
                                .map(part -> shared.computeIfAbsent(part, Facts::new))
                                .collect(toSet()),
                        Stream.concat(
                                        created.stream(),
                                        footprint.changed().stream().map(bed.portable()::path))
                                .collect(toSet()),
                        created,
                        footprint.isRepeatable()));
    }

    /** Forgets the runs of these tests, and removes what they have created in the build folder. False if they have changed more there. */
    boolean undo(List<CtestTest> tests) throws IOException {
        boolean undone = true;
        for (CtestTest test : tests) {
            Trail trail = byNumber.remove(test.number());
            if (trail != null) {
                undone &= site.undo(
                        trail.written.stream().map(bed.portable()::localPath).toList());
            }
        }
        return undone;
    }

    /** Ties each test to those that write what it reads, whether they have run or are remembered. */
    void tie(Ties ties, List<Pass> remembered) {
        List<Trail> trails = new ArrayList<>(byNumber.values());
        for (Pass pass : remembered) {
            String name = pass.tests().getFirst().name();
            trails.add(new Trail(name, pass.facts(), pass.written(), Set.of(), true));
            pass.tests().forEach(test -> ties.tie(name, test.name()));
        }
        Writers all = Writers.of(trails);
        Map<Facts, Set<String>> sharedPaths = new HashMap<>();
        Set<String> tied = new HashSet<>();
        for (Trail trail : trails) {
            for (Facts facts : trail.seen) {
                for (String path : sharedPaths.computeIfAbsent(
                        facts, _ -> facts.paths().flatMap(all::writtenAt).collect(toSet()))) {
                    Set<String> names = requireNonNull(all.byPath.get(path));
                    names.stream()
                            .limit(tied.add(path) ? names.size() : 1)
                            .forEach(writer -> ties.tie(trail.name, writer));
                }
            }
        }
    }

    /** When all tests have run. Nothing unless it is known for sure what these depended on. */
    Optional<Pass> passOf(List<CtestTest> tests, List<PassedTest> results, Digest circumstances) throws IOException {
        Pass pass = new Pass(results, circumstances, new HashSet<>(), new HashSet<>());
        for (CtestTest test : tests) {
            Trail trail = byNumber.get(test.number());
            if (trail == null || !trail.repeatable) {
                return Optional.empty();
            }
            pass.written().addAll(trail.written);
            for (Facts seen : trail.seen) {
                if (!beforeTests.containsKey(seen)) {
                    beforeTests.put(seen, beforeTests(seen));
                }
                Optional<Facts> facts = beforeTests.getOrDefault(seen, Optional.empty());
                if (facts.isEmpty()) {
                    return Optional.empty();
                }
                pass.facts().add(facts.get());
            }
        }
        return Optional.of(pass);
    }

    private Optional<Facts> beforeTests(Facts seen) throws IOException {
        Inputs inputs = new Inputs();
        for (Map.Entry<Input, Digest> fact : seen.values().entrySet()) {
            Digest value = beforeTests(fact.getKey(), fact.getValue());
            if (value.equals(Inputs.UNSURE)) {
                return Optional.empty();
            }
            inputs.put(bed.portable().local(fact.getKey()), value);
        }
        return Optional.of(Facts.of(bed.portable().of(inputs)));
    }

    private Digest beforeTests(Input portable, Digest seen) throws IOException {
        if (writers == null) {
            writers = Writers.of(byNumber.values());
        }
        Input input = bed.portable().local(portable);
        boolean created = input.kind().namesPath && writers.writtenAt(portable).anyMatch(writers.created::contains);
        if (!site.covers(input)) {
            return created ? Inputs.ABSENT : seen;
        }
        boolean ofUnknownOrigin = !created && !seen.equals(Inputs.ABSENT) && !site.hadBeforeTests(input.key());
        return ofUnknownOrigin ? Inputs.UNSURE : site.valueOf(input);
    }
}
