package dev.superbuild.impact;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.ConfiguredFolder;
import dev.superbuild.build.steps.ConfigureReads;
import dev.superbuild.cmake.DeclaredTest;
import dev.superbuild.cmake.DiscoverySettings;
import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.Libraries;
import dev.superbuild.cmake.NinjaFiles;
import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** All that the analysis knows of one subproject. With a generator other than Ninja, that is little. */
final class SubprojectModel {
    final ConfiguredFolder folder;
    final Optional<BuildModel> build;
    private final RealPaths real = new RealPaths();
    private final Set<String> configureReads;
    private final Set<String> linkedLibraries;
    private Optional<TestModel> tests = Optional.empty();
    private List<DeclaredTest> declaredTests = List.of();

    SubprojectModel(ConfiguredFolder folder, int threads) throws IOException {
        this.folder = folder;
        Optional<NinjaFiles> ninja = folder.ninja();
        build = ninja.isPresent() ? Optional.of(new BuildModel(folder, ninja.get(), real, threads)) : Optional.empty();
        configureReads = folder.configureReads().files().stream()
                .flatMap(path -> Stream.of(path, real.of(path)))
                .collect(toSet());
        linkedLibraries = build.stream()
                .flatMap(model -> model.graph.statements().stream())
                .filter(statement -> statement.is(Edge.Kind.LINK) && !statement.isSymlink())
                .flatMap(statement -> statement.inputs().stream())
                .filter(input -> !input.endsWith(".o"))
                .distinct()
                .flatMap(input -> Libraries.nameOf(input).stream())
                .collect(toSet());
        readTests();
    }

    void readTests() throws IOException {
        declaredTests = DeclaredTest.readAll(folder.path());
        if (build.isPresent()) {
            DiscoverySettings.apply(build.get().graph, declaredTests);
        }
        tests = build.isPresent() ? Optional.of(new TestModel(build.get(), declaredTests)) : Optional.empty();
    }

    String name() {
        return folder.subproject().name();
    }

    Optional<TestModel> tests() {
        return tests;
    }

    List<DeclaredTest> declaredTests() {
        return declaredTests;
    }

    String realPath(String path) {
        return real.of(path);
    }

    boolean holds(String path) {
        return PathNames.isWithin(
                path, real.of(PathNames.text(folder.subproject().source())));
    }

    /** The path under which this build sees a file: in the copy of its source, if it has one. */
    String seen(String path) {
        String source = real.of(PathNames.text(folder.subproject().source()));
        return holds(path) && !folder.source().equals(folder.subproject().source())
                ? PathNames.text(folder.source()) + path.substring(source.length())
                : path;
    }

    /** Whether the file's change, or its removal, may have changed anything that configure decided. */
    boolean configuresWith(String path) {
        ConfigureReads reads = folder.configureReads();

        return configureReads.contains(path)
                || (reads.tested().contains(path)
                        && !(Files.exists(PathNames.path(path))
                                && build.filter(model -> model.isRead(path)).isPresent()))
                || reads.folders().stream().anyMatch(copied -> PathNames.isWithin(path, copied))
                || (!Files.exists(PathNames.path(path))
                        && reads.globs().stream().anyMatch(glob -> new Glob(glob).matches(path)))
                || folder.subproject().inputs().stream().anyMatch(input -> new Glob(input + "/**").matches(path))
                || templateResults(path).stream()
                        .anyMatch(made -> configureReads.contains(made) || !(FileKinds.isC(made) || explains(made)));
    }

    private Set<String> templateResults(String path) {
        return folder.configureReads().templates().getOrDefault(path, Set.of());
    }

    /** Whether the build reads the file or a test names it, so that its users are known. */
    boolean explains(String path) {
        return build.filter(model -> model.isRead(path) || model.commandsByPath.has(path))
                        .isPresent()
                || tests.filter(model -> model.explains(path)).isPresent()
                || (build.isPresent() && !templateResults(path).isEmpty());
    }

    /** Whether any of its targets links a library of this name. */
    boolean links(String library) {
        return Libraries.nameOf(library).filter(linkedLibraries::contains).isPresent();
    }

    /** For a build whose graph is not known: whether any of its C files has the file's name in it. */
    boolean mentions(String path) throws IOException {
        for (String file : folder.sourceFiles().filter(FileKinds::isC).toList()) {
            if (TextFiles.read(PathNames.resolve(folder.source(), file)).contains(PathNames.fileName(path))) {
                return true;
            }
        }
        return false;
    }
}
