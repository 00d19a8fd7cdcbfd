package dev.superbuild.build.incremental;

import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Input.Kind;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Territory;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.elf.ElfFile;
import dev.superbuild.files.Digest;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An observed build folder as its tests find it, before any of them has run. */
public final class TestSite {
    private final Workshop shop;
    private final Territory territory;
    private final Snapshot before;
    private final Map<String, List<String>> children;
    private final Map<String, List<String>> filesByName;

    private TestSite(Workshop shop, Snapshot before) {
        this.shop = shop;
        this.before = before;
        territory = shop.watch.territory();
        children = before.stamps().keySet().stream().sorted().collect(Collectors.groupingBy(PathNames::parent));
        Stream<String> ofDependencies = shop.subproject.dependencies().stream()
                .flatMap(name -> shop.tools.stages().dist(name).stream())
                .map(item -> PathNames.text(item.entry().file()));
        filesByName = Stream.concat(before.stamps().keySet().stream().map(territory::absolute), ofDependencies)
                .filter(path -> path.contains(".so"))
                .collect(Collectors.groupingBy(PathNames::fileName));
    }

    static TestSite of(Workshop shop) throws IOException {
        return new TestSite(shop, Snapshot.of(shop.path()));
    }

    public Watch watch() {
        return shop.watch;
    }

    /** Stands for the tools and the environment that all its tests run with. */
    public Digest conditions() {
        return shop.state
                .settings
                .filter(input -> (input.kind() == Kind.TOOLING && !input.equals(Input.PLACE))
                        || input.equals(FolderUpdate.PACKAGES))
                .digest();
    }

    /** Whether the input is a path in the build folder. */
    public boolean covers(Input input) {
        return input.kind().namesPath && input.kind() != Kind.COMMIT && territory.isInBuild(input.key());
    }

    /** The value that the first test sees. */
    public Digest valueOf(Input input) throws IOException {
        if (!covers(input)) {
            return shop.watch.observations().probes().valueOf(input);
        }
        String path = territory.relative(input.key());
        if (!hadBeforeTests(input.key())) {
            return Inputs.ABSENT;
        } else if (input.kind() == Kind.LISTING) {
            return Digest.of(children.getOrDefault(path, List.of()).toString());
        }
        return path.isEmpty() || before.stillHolds(path, PathNames.path(input.key()))
                ? shop.watch.observations().probes().valueOf(input)
                : Inputs.UNSURE;
    }

    /** For a path in the build folder. */
    public boolean hadBeforeTests(String path) {
        return territory.relative(path).isEmpty() || before.has(territory.relative(path));
    }

    /** Removes what tests have added to the build folder at these paths. False if one of them was there before. */
    public boolean undo(Collection<String> written) throws IOException {
        List<String> inBuild = written.stream().filter(territory::isInBuild).toList();
        for (String path : inBuild) {
            if (!hadBeforeTests(path)) {
                shop.products.build().delete(PathNames.path(path));
            }
        }
        return inBuild.stream().noneMatch(this::hadBeforeTests);
    }

    /** A program, and the libraries of the build and its dependencies that it would load. */
    public Set<String> withLibraries(String program) throws IOException {
        Set<String> files = new HashSet<>(Set.of(program));
        for (Deque<String> open = new ArrayDeque<>(files); !open.isEmpty(); ) {
            Path file = PathNames.path(open.remove());
            Optional<ElfFile> binary =
                    Files.isRegularFile(file) && Files.isReadable(file) ? ElfFile.read(file) : Optional.empty();
            binary.stream()
                    .flatMap(each -> each.needed().stream())
                    .flatMap(name -> filesByName.getOrDefault(name, List.of()).stream())
                    .filter(files::add)
                    .forEach(open::add);
        }
        return files;
    }
}
