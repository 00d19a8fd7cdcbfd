package dev.superbuild.impact;

import dev.superbuild.cmake.DiscoverySettings;
import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.Mentions;
import dev.superbuild.cmake.NinjaStatement;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a build makes that a test could run, load or open, and the ways in which a test can come to use it. */
final class RunTimeFiles {
    private final BuildModel build;
    private final Set<NinjaStatement> builtForTests;
    private @Nullable SourceLiterals literals;

    RunTimeFiles(BuildModel build) {
        this.build = build;
        PlannedSubproject subproject = build.folder.subproject();
        Stream<NinjaStatement> testTargets = subproject.testTargets().isEmpty()
                ? Stream.empty()
                : build.graph.targets(subproject.testTargets()).stream();
        builtForTests =
                build.graph.neededFor(Stream.concat(build.graph.targets(subproject.targets()).stream(), testTargets)
                        .map(NinjaStatement::output)
                        .toList());
    }

    boolean areMadeBy(NinjaStatement statement) {
        return statement.linksProgram()
                || statement.linksModule()
                || statement.linksSharedLibrary()
                || statement.isSymlink()
                || !sideNames(statement).isEmpty()
                || (statement.is(Edge.Kind.CUSTOM)
                        && !statement.outputs().stream().allMatch(build::isRead));
    }

    /** A library that is there to be loaded, since nothing links it. */
    boolean isPlugin(NinjaStatement statement) {
        return statement.linksModule() || (statement.linksSharedLibrary() && !build.isRead(statement.output()));
    }

    /** A custom command of a full build whose result no other command takes. */
    boolean isLooseEnd(NinjaStatement statement) {
        return statement.is(Edge.Kind.CUSTOM)
                && builtForTests.contains(statement)
                && statement.outputs().stream().noneMatch(build::isRead);
    }

    /** The file names under which its results can be found. */
    Set<String> namesOf(NinjaStatement statement) {
        Set<String> names = sideNames(statement);
        statement.outputs().forEach(output -> names.add(PathNames.fileName(output)));
        return names;
    }

    /** A POST_BUILD step declares nothing, so any file that it names may be one that it makes. */
    private static Set<String> sideNames(NinjaStatement statement) {
        Set<String> names = new HashSet<>();
        for (String command :
                (statement.variable("PRE_LINK") + " && " + statement.variable("POST_BUILD")).split("&&", -1)) {
            List<String> words = command.length() < 8
                    ? List.of()
                    : Mentions.shellWords(command).toList();
            if (!words.isEmpty() && !words.getFirst().equals("cd") && !DiscoverySettings.isDiscovery(command)) {
                words.stream()
                        .skip(words.indexOf("-E") == 1 ? 3 : 1)
                        .filter(word -> !word.startsWith("-"))
                        .forEach(word -> names.add(PathNames.fileName(word)));
            }
        }
        return names;
    }

    /** The folders of the build through which its results can be used: by PATH, as a plugin folder, or as data. */
    Stream<String> foldersOf(NinjaStatement statement) {
        boolean findable = builtForTests.contains(statement)
                && (statement.linksProgram()
                        || isPlugin(statement)
                        || (statement.is(Edge.Kind.CUSTOM) && areMadeBy(statement)));
        String top = PathNames.text(build.folder.path());
        return (findable ? statement.outputs().stream() : Stream.<String>empty())
                .filter(output -> !output.contains("/CMakeFiles/"))
                .flatMap(output -> PathNames.andParents(PathNames.parent(output)))
                .filter(folder -> PathNames.isWithin(folder, top));
    }

    /** The C and C++ files that have one of its results' names in a string, or that could load it. */
    List<String> codeUsing(NinjaStatement statement) throws IOException {
        List<String> files = new ArrayList<>(isPlugin(statement) ? literals().loaders() : List.of());
        for (String name : namesOf(statement)) {
            files.addAll(literals().filesNaming(name));
        }
        return files;
    }

    SourceLiterals literals() throws IOException {
        if (literals == null) {
            String top = PathNames.text(build.folder.path());
            Stream<String> own = build.folder
                    .sourceFiles()
                    .filter(FileKinds::isC)
                    .map(path -> PathNames.text(build.folder.source()) + "/" + path);
            Stream<String> generated = build.scan.files().stream().filter(path -> PathNames.isWithin(path, top));
            literals = new SourceLiterals(Stream.concat(own, generated).toList());
        }
        return literals;
    }
}
