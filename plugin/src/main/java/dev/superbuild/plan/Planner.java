package dev.superbuild.plan;

import static java.util.stream.Collectors.joining;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.DiscreetConsole;
import dev.superbuild.diagnostics.Position;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.PathNames;
import dev.superbuild.manifest.CiSettings;
import dev.superbuild.manifest.Condition;
import dev.superbuild.manifest.Descriptor;
import dev.superbuild.manifest.Graph;
import dev.superbuild.manifest.Manifest;
import dev.superbuild.manifest.Names;
import dev.superbuild.manifest.Subproject;
import dev.superbuild.manifest.Subproject.ListKey;
import dev.superbuild.manifest.TestData;
import dev.superbuild.manifest.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Makes the plan of a run. All that is wrong with the manifest and the request is reported at once. */
public final class Planner {
    private final PlanRequest request;
    private final Manifest manifest;
    private final Problems problems;
    private final SecretsInUse secrets;
    private final Replacer replacer;
    private final NamedSelections selections;
    private final Map<String, Object> options;
    private final String target;
    private final Directories directories;
    private final Toolchains toolchains;

    private Planner(PlanRequest request, Manifest manifest, Problems problems) {
        this.request = request;
        this.manifest = manifest;
        this.problems = problems;
        secrets = new SecretsInUse(request.properties());
        request.options().forEach((name, value) -> secrets.took("superbuild.option." + name, value));
        replacer = new Replacer(request, secrets, problems);
        selections = NamedSelections.apply(request, manifest, problems);
        options = Options.resolve(selections.options(), request.options(), problems);
        options.forEach((name, value) -> replacer.define("options." + name, Options.text(value)));
        replacer.define("root", PathNames.text(manifest.root()));
        target = target();
        replacer.define("target", target);
        directories = new Directories(manifest.subprojects().values(), replacer, problems);
        for (String name : manifest.subprojects().keySet()) {
            Layout.Folders folders = request.layout().of(name, directories.of(name));
            replacer.define("stage." + name, PathNames.text(folders.stage()));
            replacer.define("dist." + name, PathNames.text(folders.dist()));
        }
        for (TestData suite : manifest.testData()) {
            replacer.define(
                    "test_data." + suite.name(), PathNames.text(request.layout().testData(suite.name())));
        }
        toolchains = new Toolchains(manifest, replacer, problems);
    }

    public static Plan plan(PlanRequest request, Console console) throws IOException {
        Problems problems = new Problems();
        return new Planner(request, ManifestFinder.load(request, problems), problems).plan(console);
    }

    /** All that the manifest declares. Those that the request names must be among them, but need not agree. */
    public static Map<String, CiSettings.NamedSelection> selections(PlanRequest request) throws IOException {
        Problems problems = new Problems();
        Manifest manifest = ManifestFinder.load(request, problems);
        for (String name : request.selections()) {
            NamedSelections.apply(request.forJob(List.of(name), Optional.empty()), manifest, problems);
        }
        problems.throwIfAny();
        return manifest.ci().selections();
    }

    /** For checking a folder of archives. It needs no manifest, and a manifest needs no sources or descriptors. */
    public static Plan planForArchives(PlanRequest request, Path folder, Console console) throws IOException {
        Problems problems = new Problems();
        PlanRequest unbuilt = request.withTree(folder, request.choice());
        return new Planner(unbuilt, ManifestFinder.load(unbuilt, problems).withImpliedDescriptors(), problems)
                .plan(console);
    }

    /** For finding every subproject's folders, whatever is selected and whether or not its sources are there. */
    public static Plan planFolders(PlanRequest request, Console console) throws IOException {
        Problems problems = new Problems();
        PlanRequest unbuilt = request.withTree(request.layout().tree(), PlanRequest.Choice.EVERYTHING);
        return new Planner(unbuilt, ManifestFinder.load(request, problems), problems).plan(console);
    }

    private Plan plan(Console console) throws IOException {
        try {
            return planOrFail(console);
        } catch (SuperbuildException failure) {
            throw secrets.all().hide(failure);
        }
    }

    private Plan planOrFail(Console console) throws IOException {
        List<Descriptor> descriptors = DefaultDescriptors.of(request, manifest, directories, subproject -> true);
        NameChecks names = new NameChecks(manifest, descriptors, problems);
        names.checkManifest();
        PlanRequest.Choice choice = names.known(selections.choice());
        Machine machine = machine(select(descriptors, choice, given(Machine.host()), new Problems()));
        descriptors =
                DefaultDescriptors.of(request, manifest, directories, subproject -> !isHostTool(subproject, machine));
        Selection selection = select(descriptors, choice, machine, problems);
        List<PlannedTestData> testData = new ArrayList<>();
        for (TestData suite : manifest.testData()) {
            testData.add(PlannedTestData.of(suite, manifest.root(), request.layout(), replacer, selection.facts()));
        }
        SubprojectPlanner planner = new SubprojectPlanner(
                manifest,
                request.layout(),
                directories,
                replacer,
                toolchains,
                target,
                testData,
                request.java(),
                problems);
        List<PlannedSubproject> subprojects = order(selection).stream()
                .filter(name -> selection.has(name) && request.tree().isEmpty())
                .map(name -> planner.plan(selection.settings(name), selection.reason(name)))
                .toList();
        List<PlannedSubproject> checks = manifest.subprojects().values().stream()
                .filter(each -> each.isDownstreamCheck()
                        && each.condition().holds(selection.facts())
                        && !choice.disabled().contains(each.name()))
                .map(each -> planner.plan(selection.settings(each.name()), "it checks the archives"))
                .toList();
        Problems folderProblems = request.strict() ? problems : new Problems();
        ArtifactPlanner.Packing packing = new ArtifactPlanner(
                        manifest,
                        directories,
                        selection,
                        replacer,
                        request.tree().isEmpty())
                .plan(descriptors, request.choice().artifacts(), problems, folderProblems);
        String buildType = manifest.build().type().map(replacer::replace).orElse("Release");
        problems.throwIfAny();
        Secrets hidden = secrets.all();
        folderProblems.report(false, new DiscreetConsole(console, hidden));

        Map<String, String> leftOut = new LinkedHashMap<>();
        manifest.subprojects().keySet().stream()
                .filter(name -> !selection.has(name)
                        && checks.stream().map(PlannedSubproject::name).noneMatch(name::equals))
                .forEach(name -> leftOut.put(name, selection.reason(name)));
        return new Plan(
                manifest.root(),
                request.layout(),
                request.tree().orElse(request.layout().tree()),
                machine,
                target,
                ActiveSettings.names(manifest.build().targets()),
                options,
                buildType,
                manifest.build().splitDebug(),
                manifest.build().passEnv(),
                subprojects,
                checks,
                directories.byName(),
                leftOut,
                packing.artifacts(),
                packing.leftOut(),
                descriptors,
                providers(selection),
                request.java()
                        .map(side -> side.allowingTheJdk(manifest.verify()))
                        .orElse(manifest.verify()),
                manifest.ci(),
                testData,
                selections.tiers(),
                hidden);
    }

    private Selection select(List<Descriptor> descriptors, PlanRequest.Choice choice, Machine machine, Problems found) {
        return Selection.of(
                toolchains, new Holdings(descriptors, directories), choice, enabled -> facts(machine, enabled), found);
    }

    private Condition.Facts facts(Machine machine, Predicate<String> enabled) {
        return new Condition.Facts(machine.platform(), machine.processor(), target, options, enabled);
    }

    private String target() {
        Text target = request.target()
                .map(name -> new Text(name, Position.of("superbuild.target")))
                .or(() -> manifest.build().target().map(text -> new Text(replacer.replace(text), text.position())))
                .or(() -> manifest.build().targets().stream().findFirst())
                .orElse(new Text(ArtifactPlanner.GENERIC, Position.of("superbuild.target")));
        Names.checkArchivePart("a target", target.value(), target.position(), problems);
        return target.value();
    }

    /** The one that the selected subprojects' toolchains build for, if that is not the host. */
    private Machine machine(Selection onHost) {
        List<Machine> cross = manifest.subprojects().keySet().stream()
                .filter(onHost::has)
                .flatMap(name -> toolchains.machineOf(onHost.settings(name)).stream())
                .filter(machine -> !machine.equals(Machine.host()))
                .distinct()
                .toList();
        if (cross.size() > 1
                && (request.platform().isEmpty() || request.processor().isEmpty())) {
            problems.add(
                    Position.of("superbuild.platform"),
                    "the toolchains build for "
                            + cross.stream().map(Machine::classifier).collect(joining(" and ")) + ".",
                    "Build for one machine at a time, or name the SDK's with superbuild.platform and superbuild.processor.");
        }
        return given(cross.isEmpty() ? Machine.host() : cross.getFirst());
    }

    private Machine given(Machine otherwise) {
        return otherwise.unlessGiven(request.platform(), request.processor(), problems);
    }

    /** Whether it is built for the host while others are built for another machine. */
    private boolean isHostTool(Subproject subproject, Machine machine) {
        Function<Subproject, Optional<Machine>> machineOf =
                each -> toolchains.machineOf(ActiveSettings.of(toolchains, each, facts(machine, name -> true)));
        return !machine.equals(Machine.host())
                && machineOf.apply(subproject).equals(Optional.of(Machine.host()))
                && manifest.subprojects().values().stream()
                        .anyMatch(other -> machineOf.apply(other).equals(Optional.of(machine)))
                && manifest.subprojects().values().stream()
                        .flatMap(other -> other.blocks().stream())
                        .flatMap(block -> block.list(ListKey.RUNTIME_DEPS).stream())
                        .noneMatch(dependency -> dependency.value().equals(subproject.name()));
    }

    /** All declared subprojects, each after its dependencies. Those that are not in the build are checked too. */
    private List<String> order(Selection selection) {
        Map<String, List<String>> edges = new LinkedHashMap<>();
        for (Subproject subproject : manifest.subprojects().values()) {
            new ActiveSettings(manifest, subproject, subproject.blocks(), Optional.empty())
                    .strings()
                    .forEach(replacer::check);
            edges.put(
                    subproject.name(),
                    ActiveSettings.names(selection.settings(subproject.name()).dependencies()));
        }
        Graph graph = new Graph(edges);
        graph.cycle()
                .ifPresent(cycle -> problems.add(
                        selection.settings(cycle.getFirst()).subproject().position(),
                        "subprojects depend on each other in a cycle: " + String.join(" -> ", cycle) + ".",
                        "Remove one of these dependencies, or split one subproject in two."));
        return graph.order();
    }

    private Map<String, String> providers(Selection selection) {
        Map<String, String> providers = new TreeMap<>();
        manifest.subprojects().values().stream()
                .filter(subproject -> subproject.condition().holds(selection.facts()))
                .forEach(subproject -> ActiveSettings.names(
                                selection.settings(subproject.name()).list(ListKey.PROVIDES))
                        .forEach(name -> providers.putIfAbsent(name.toLowerCase(Locale.ROOT), subproject.name())));
        return providers;
    }
}
