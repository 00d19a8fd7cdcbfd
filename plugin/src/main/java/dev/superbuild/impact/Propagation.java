package dev.superbuild.impact;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.cmake.InstallRule;
import dev.superbuild.cmake.Libraries;
import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.manifest.Graph;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Follows one change through all subprojects, in dependency order. In doubt, it selects. */
final class Propagation {
    private final Plan plan;
    private final List<SubprojectModel> models;
    private final Map<String, String> wholes = new HashMap<>();
    private final Map<String, Reach> reaches = new HashMap<>();

    /** For each subproject, the affected files of its dist. */
    private final Map<String, Map<String, Reach.Staged>> dists = new HashMap<>();

    private final Graph runtimeDeps;
    private final Map<String, PlannedSubproject> planned = new HashMap<>();

    Propagation(Plan plan, List<SubprojectModel> models) {
        this.plan = plan;
        this.models = models;
        runtimeDeps = plan.graph(PlannedSubproject::runtimeDeps);
        plan.subprojects().forEach(subproject -> planned.put(subproject.name(), subproject));
    }

    void selectEverything(String reason) {
        models.forEach(model -> wholes.putIfAbsent(model.name(), reason));
    }

    void follow(List<String> all) throws IOException {
        List<String> changed = all.stream().filter(this::matters).toList();
        for (String path : changed) {
            selectWholes(path);
        }
        for (SubprojectModel model : models) {
            model.folder.subproject().dependencies().stream()
                    .filter(wholes::containsKey)
                    .findFirst()
                    .ifPresent(name -> wholes.putIfAbsent(model.name(), wholes.get(name)));
            if (!wholes.containsKey(model.name())) {
                followInto(model, changed);
            }
        }
    }

    /** Why all of the subproject's tests are selected, if they are. */
    Optional<String> whole(SubprojectModel model) {
        return Optional.ofNullable(wholes.get(model.name()));
    }

    /** Each affected test, with the chain from a changed file. */
    Map<String, String> tests(SubprojectModel model) {
        Map<String, String> tests = new TreeMap<>();
        Optional.ofNullable(reaches.get(model.name()))
                .ifPresent(reach -> reach.tests().forEach((name, trail) -> tests.put(name, describe(trail))));
        return tests;
    }

    private boolean matters(String path) {
        return !isIgnored(shorten(path))
                || models.stream()
                        .anyMatch(model -> model.configuresWith(model.seen(path)) || model.explains(model.seen(path)));
    }

    private void selectWholes(String path) throws IOException {
        String shown = shorten(path);
        boolean explained = FileKinds.isC(path);
        boolean configures = false;
        for (SubprojectModel model : models) {
            if (model.configuresWith(model.seen(path))) {
                wholes.putIfAbsent(model.name(), shown + " is read when " + model.name() + " is configured");
                configures = true;
            }
            explained |= model.explains(model.seen(path));
        }
        boolean ignored = !configures && isIgnored(shown);
        List<SubprojectModel> holders =
                models.stream().filter(model -> model.holds(path)).toList();
        boolean folder = Files.isDirectory(PathNames.path(path));
        if (!ignored && (folder || FileKinds.isCMake(path) || !(explained || configures))) {
            String reason = shown
                    + (FileKinds.isCMake(path)
                            ? " is a CMake file"
                            : " is neither read by the build nor named by a test");
            (holders.isEmpty() || folder ? models : holders).forEach(model -> wholes.putIfAbsent(model.name(), reason));
        }
        for (SubprojectModel model : models) {
            if (model.build.isEmpty()
                    && !wholes.containsKey(model.name())
                    && ((!ignored && (holders.isEmpty() || holders.contains(model))) || model.mentions(path))) {
                wholes.put(model.name(), shown + " changed, and " + tooLittle(model));
            }
        }
    }

    private static String tooLittle(SubprojectModel model) {
        return "the generator " + model.folder.generator() + " tells too little to pick tests of " + model.name()
                + "; Ninja does";
    }

    private boolean isIgnored(String relativePath) {
        return Glob.firstMatch(plan.ci().ignore(), relativePath).isPresent();
    }

    private void followInto(SubprojectModel model, List<String> changed) throws IOException {
        Optional<Reach> reach = model.tests().map(tests -> new Reach(model.build.orElseThrow(), tests));
        for (String dependency : model.folder.subproject().dependencies()) {
            Layout.Folders folders = requireNonNull(planned.get(dependency)).folders();
            for (Map.Entry<String, Reach.Staged> file :
                    dists.getOrDefault(dependency, Map.of()).entrySet()) {
                if (reach.isEmpty()) {
                    wholes.put(model.name(), describe(file.getValue().trail()) + ", and " + tooLittle(model));
                    return;
                }
                followStaged(model, reach.get(), folders, file.getKey(), file.getValue());
            }
        }
        if (reach.isEmpty()) {
            return;
        }
        for (String path : changed) {
            reach.get().follow(Trail.from(model.seen(path)));
        }
        reach.get()
                .everything()
                .ifPresent(trail -> wholes.putIfAbsent(model.name(), describe(trail) + ", which any test may use"));
        reaches.put(model.name(), reach.get());
        dists.put(model.name(), affectedDist(model, reach.get(), changed));
    }

    private void followStaged(
            SubprojectModel model, Reach reach, Layout.Folders folders, String path, Reach.Staged staged)
            throws IOException {
        String inDist = model.realPath(PathNames.text(folders.dist()) + "/" + path);
        String inStage = PathNames.text(folders.stage()) + "/" + path;
        Trail trail = staged.trail().then(inDist);
        boolean library = Libraries.nameOf(path).isPresent();
        boolean code = library || FileKinds.isC(path) || path.startsWith("include/") || path.startsWith("bin/");
        boolean used = model.explains(inDist) || model.explains(inStage);
        if (model.configuresWith(inDist)
                || model.folder.configureReads().probedNames().contains(PathNames.fileName(path))
                || (library && !used && (staged.plugin() || isLoadedByADependency(model, path)))
                || (!code && !used && !isIgnored(path))) {
            wholes.putIfAbsent(
                    model.name(), describe(trail) + ", which any test of " + model.name() + " may depend on");
        } else if (library && !used && !path.endsWith(".a")) {
            reach.followPlugin(trail);
        } else {
            reach.follow(trail);
            reach.follow(staged.trail().then(inStage));
        }
    }

    /** Whether a library that the model sees calls {@code dlopen}, and names this one or could mean no linked one. */
    private boolean isLoadedByADependency(SubprojectModel model, String library) throws IOException {
        Set<String> visible = runtimeDeps.reachable(model.folder.subproject().dependencies());
        boolean linked = models.stream().anyMatch(other -> other.links(library));
        for (SubprojectModel other : models) {
            if (visible.contains(other.name()) && other.tests().isPresent() && !library.endsWith(".a")) {
                SourceLiterals literals = other.tests().get().runTime.literals();
                if (!literals.loaders().isEmpty()
                        && (!linked || !literals.filesNaming(library).isEmpty())) {
                    return true;
                }
            }
        }
        return false;
    }

    private Map<String, Reach.Staged> affectedDist(SubprojectModel model, Reach reach, List<String> changed)
            throws IOException {
        PlannedSubproject subproject = model.folder.subproject();
        Map<String, Reach.Staged> dist = new TreeMap<>(reach.staged());
        Optional<Trail> any = reach.any()
                .or(() -> changed.stream()
                        .filter(model::holds)
                        .filter(path -> !isIgnored(shorten(path)))
                        .map(Trail::from)
                        .findFirst());
        if (any.isPresent() && (model.folder.configureReads().installsByCode() || !subproject.install())) {
            Set<String> byRule = model.folder.installRules().stream()
                    .map(InstallRule::destination)
                    .collect(toSet());
            model.folder.staged().stream()
                    .filter(path -> !path.startsWith(".build-id/")
                            && PathNames.andParents(path).noneMatch(byRule::contains))
                    .forEach(path -> dist.putIfAbsent(path, new Reach.Staged(any.get(), false)));
        }
        subproject
                .runtimeDeps()
                .forEach(name -> dists.getOrDefault(name, Map.of()).forEach(dist::putIfAbsent));
        return dist;
    }

    private String describe(Trail trail) {
        return trail.describe(this::shorten);
    }

    private String shorten(String path) {
        Path file = PathNames.path(path);
        return PathNames.text((file.startsWith(plan.tree()) ? plan.tree() : plan.root()).relativize(file));
    }
}
