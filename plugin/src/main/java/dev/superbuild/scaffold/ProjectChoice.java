package dev.superbuild.scaffold;

import static java.util.Objects.requireNonNull;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides which of a tree's CMake projects become subprojects. */
final class ProjectChoice {
    static final int MAX_SUBPROJECTS = 2_000;

    private static final Pattern SUPPORTING = Pattern.compile(
            "(?i)(.*[-_])?(tests?|testing|examples?|samples?)|unittests?|testdata|fixtures|demos?|tutorials?|docs?"
                    + "|bench(marks?)?|fuzz(ers?|ing)?|templates?");
    private static final Pattern VENDORED = Pattern.compile(
            "(?i)(third|3rd)[-_]?party|extern(als?)?|ext|vendor(ed)?|deps|dependencies|contrib|submodules|cmake");

    private final SourceTree tree;
    private final Map<Path, CMakeProject> chosen = new LinkedHashMap<>();
    private final List<CMakeProject> superbuilds = new ArrayList<>();
    /** Left out unless a chosen project looks for them, or there is none. */
    private final List<CMakeProject> reserve = new ArrayList<>();

    private final Map<Path, String> leftOut = new TreeMap<>();

    /** {@code leftOut} has the reason for each project that is neither a subproject nor a part of one. */
    record Result(List<Candidate> subprojects, Map<Path, String> leftOut) {}

    private ProjectChoice(SourceTree tree) {
        this.tree = tree;
    }

    static Result of(SourceTree tree) throws IOException {
        ProjectChoice choice = new ProjectChoice(tree);
        List<Path> folders = tree.foldersWithLists();
        for (Path folder : folders) {
            choice.consider(folder, folders);
        }
        if (choice.chosen.isEmpty()) {
            choice.reserve.forEach(choice::choose);
        }
        choice.addWhatIsLookedFor();
        choice.dropPartsOfNeighbours();
        return new Result(choice.candidates(), choice.leftOut);
    }

    private void consider(Path folder, List<Path> all) throws IOException {
        Optional<CMakeProject> parent = Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .flatMap(above -> Stream.ofNullable(chosen.get(above)))
                .findFirst();
        Path real = folder.toRealPath();
        if ((parent.isPresent() && parent.get().builds(folder))
                || superbuilds.stream()
                        .anyMatch(superbuild -> superbuild.parts().contains(real))) {
            return;
        }
        Path base = parent.map(CMakeProject::folder).orElse(tree.root());
        boolean named =
                superbuilds.stream().flatMap(CMakeProject::externalFolders).anyMatch(folder::equals);
        boolean supporting = !named && passes(base, folder, SUPPORTING);
        if (!CMakeProject.isTop(tree, folder)) {
            if (parent.isEmpty() && !supporting) {
                leftOut.put(folder, "its CMakeLists.txt has no project() call");
            }
            return;
        }
        if (tree.name(folder).matches("(?s).*[;\\\\\\p{Cntrl}\uFFFD].*")) {
            leftOut.put(folder, "CMake cannot use its path; rename the folder");
            return;
        }
        CMakeProject project = CMakeProject.read(tree, folder);
        if (supporting) {
            leftOut.put(folder, "it seems to hold tests, examples or documents");
            // Such as Google's "benchmark", beside the projects that use it.
            if (parent.isEmpty() && !passes(base, requireNonNull(folder.getParent()), SUPPORTING)) {
                reserve.add(project);
            }
        } else if (parent.isPresent() && !named) {
            considerNested(project, parent.get());
        } else if (project.isSuperbuild() || (project.doesNothing() && holdsProjects(project, all))) {
            leftOut.put(folder, "it only gathers other projects, as this file now does");
            superbuilds.add(project);
        } else {
            choose(project);
        }
    }

    private void considerNested(CMakeProject project, CMakeProject parent) throws IOException {
        Path folder = project.folder();
        String outer = tree.name(parent.folder().resolve(SourceTree.LISTS));
        if (project.builds(parent.folder())) {
            leftOut.put(folder, "it builds " + outer + " again");
        } else if (passes(parent.folder(), folder, VENDORED)) {
            leftOut.put(folder, "it is bundled with another project, and no subproject looks for it");
            reserve.add(project);
        } else if (parent.hasUnknownParts()) {
            leftOut.put(folder, outer + " may add it, under a name that only CMake can work out");
        } else if (!project.installs()) {
            leftOut.put(folder, "it lies in another project and installs nothing");
        } else if (parent.folder().equals(tree.root())) {
            choose(project);
        } else {
            leftOut.put(folder, outer + " does not add it, and no subproject looks for it");
            reserve.add(project);
        }
    }

    private boolean holdsProjects(CMakeProject project, List<Path> all) throws IOException {
        for (Path folder : all) {
            if (folder.startsWith(project.folder())
                    && !project.builds(folder)
                    && !passes(project.folder(), folder, SUPPORTING)
                    && CMakeProject.isTop(tree, folder)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a folder on the way down from {@code base} has such a name. */
    private static boolean passes(Path base, Path folder, Pattern names) {
        return Stream.of(PathNames.text(base.relativize(folder)).split("/", -1)).anyMatch(names.asMatchPredicate());
    }

    private void choose(CMakeProject project) {
        leftOut.remove(project.folder());
        chosen.put(project.folder(), project);
        if (chosen.size() > MAX_SUBPROJECTS) {
            throw new SuperbuildException(tree.root() + " has more than " + MAX_SUBPROJECTS
                    + " CMake projects.\n  Run init in a folder below it, or write the manifest with a script.");
        }
    }

    private void addWhatIsLookedFor() {
        Deque<CMakeProject> open = new ArrayDeque<>(chosen.values());
        while (!open.isEmpty()) {
            for (Search search : open.remove().searches()) {
                Offers.Query query = Offers.Query.of(search);
                Predicate<CMakeProject> answers = project ->
                        project.installs() && project.offers().fit(query).isPresent();
                reserve.stream()
                        .filter(answers)
                        .findFirst()
                        .filter(project -> chosen.values().stream().noneMatch(answers))
                        .ifPresent(project -> {
                            choose(project);
                            open.add(project);
                        });
            }
        }
    }

    private void dropPartsOfNeighbours() throws IOException {
        for (Path folder : List.copyOf(chosen.keySet())) {
            Path real = folder.toRealPath();
            if (chosen.values().stream()
                    .anyMatch(other ->
                            !other.folder().equals(folder) && other.parts().contains(real))) {
                chosen.remove(folder);
            }
        }
    }

    private List<Candidate> candidates() {
        Map<Path, Candidate> local = new TreeMap<>();
        chosen.forEach((folder, project) -> local.put(folder, Candidate.of(project)));
        List<Candidate> all = new ArrayList<>(local.values());
        Set<String> seen = new HashSet<>();
        superbuilds.stream()
                .flatMap(superbuild -> superbuild.externals().stream())
                .filter(external -> Variables.isKnown(external.name()) && seen.add(external.name()))
                .forEach(external -> {
                    Optional<Candidate> download = external.download().map(source -> Candidate.of(external, source));
                    Optional<Candidate> onDisk = external.folder().map(local::get);
                    if (onDisk.isEmpty()) {
                        download.ifPresent(all::add);
                    }
                    onDisk.or(() -> download)
                            .ifPresentOrElse(
                                    candidate -> candidate.adopt(external, tree.root()),
                                    () -> tree.warn(external.call().position() + ": external project " + external.name()
                                            + " is left out: it is neither a CMake project in the tree nor an unpatched"
                                            + " one with a GIT_TAG or SHA-256. Add it by hand, or wrap the old"
                                            + " superbuild with install = false."));
                });
        return all;
    }
}
