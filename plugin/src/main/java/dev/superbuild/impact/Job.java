package dev.superbuild.impact;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.Glob;
import dev.superbuild.manifest.CiSettings;
import dev.superbuild.manifest.Text;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.plan.PlannedArtifact;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.plan.Planner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One selection for one target family, as a CI server would run it.
 *
 * @param target the family, or {@code generic} if nothing that it packs is target-specific
 * @param paths the selection's own globs
 * @param coveredElsewhere empty for a selection; for the job that builds what those leave out, all that they build
 */
public record Job(
        String name,
        String target,
        List<Glob> paths,
        List<String> artifacts,
        PlanRequest request,
        Plan plan,
        Set<String> coveredElsewhere) {
    private static final String GENERIC = "generic";
    private static final String EVERYTHING = "all";

    /** The jobs of all selections, and one for what those leave out. {@code targets}, unless empty, replaces the manifest's target families. */
    public static List<Job> all(PlanRequest request, List<String> targets, Console console) throws IOException {
        Map<String, CiSettings.NamedSelection> selections = Planner.selections(request);
        if (selections.isEmpty()) {
            return of(plans(request, List.of(), targets, console), EVERYTHING, List.of(), List.of(), Set.of());
        }
        if (request.choice().isExplicit()) {
            throw new SuperbuildException(
                    "superbuild.artifacts and superbuild.subprojects would add to every job of the matrix."
                            + "\n  To narrow it, set superbuild.selection to some of: "
                            + String.join(", ", selections.keySet()) + ".");
        }
        List<Job> jobs = new ArrayList<>();
        for (Map.Entry<String, CiSettings.NamedSelection> entry : selections.entrySet()) {
            CiSettings.NamedSelection selection = entry.getValue();
            List<String> families = targets.isEmpty() ? values(selection.targets()) : targets;
            jobs.addAll(of(
                    plans(request, List.of(entry.getKey()), families, console),
                    entry.getKey(),
                    selection.paths(),
                    values(selection.artifacts()),
                    Set.of()));
        }
        String name = EVERYTHING;
        while (selections.containsKey(name)) {
            name += "+";
        }
        Set<String> covered = jobs.stream().flatMap(Job::builtNames).collect(toSet());
        if (jobs.isEmpty()
                || !covered.containsAll(jobs.getFirst().plan.directories().keySet())) {
            try {
                of(plans(request, List.of(), targets, console), name, List.of(), List.of(), covered).stream()
                        .filter(job -> !job.builtNames().allMatch(covered::contains))
                        .forEach(jobs::add);
            } catch (SuperbuildException failure) {
                // Selections may well be the only way to build, as when each is for another machine.
                console.warn("No job builds what the selections leave out, since a build of everything fails: "
                        + failure.getMessage());
            }
        }
        return jobs;
    }

    private Stream<String> builtNames() {
        return built().map(PlannedSubproject::name);
    }

    /** Its subprojects, and the downstream checks whose archives it packs. */
    Stream<PlannedSubproject> built() {
        List<String> packed =
                plan.artifacts().stream().map(PlannedArtifact::name).toList();
        return Stream.concat(
                plan.subprojects().stream(),
                plan.checks().stream().filter(check -> packed.containsAll(check.consumes())));
    }

    private record Planned(PlanRequest request, Plan plan) {
        boolean isTargetSpecific() {
            return plan.artifacts().stream()
                    .anyMatch(artifact -> !artifact.target().equals(GENERIC));
        }
    }

    private static List<Planned> plans(PlanRequest base, List<String> selection, List<String> families, Console console)
            throws IOException {
        if (families.isEmpty()) {
            PlanRequest request = base.forJob(selection, Optional.empty());
            Planned usual = new Planned(request, Planner.plan(request, console));
            Plan plan = usual.plan();
            List<Planned> each =
                    plans(base, selection, plan.targets().isEmpty() ? List.of(plan.target()) : plan.targets(), console);
            return each.stream().anyMatch(Planned::isTargetSpecific) || isEmpty(plan) ? each : List.of(usual);
        }
        List<Planned> plans = new ArrayList<>();
        for (String family : new LinkedHashSet<>(families)) {
            PlanRequest request = base.forJob(selection, Optional.of(family));
            plans.add(new Planned(request, Planner.plan(request, console)));
        }
        return plans;
    }

    private static List<Job> of(
            List<Planned> plans, String name, List<Glob> paths, List<String> artifacts, Set<String> covered) {
        boolean specific = plans.stream().anyMatch(Planned::isTargetSpecific);
        return plans.stream()
                .filter(each -> !isEmpty(each.plan()))
                .limit(specific ? plans.size() : 1)
                .map(each -> new Job(
                        name,
                        specific ? each.plan().target() : GENERIC,
                        paths,
                        each.plan().artifacts().stream()
                                .map(PlannedArtifact::name)
                                .filter(packed -> artifacts.isEmpty() || artifacts.contains(packed))
                                .toList(),
                        each.request(),
                        each.plan(),
                        covered))
                .toList();
    }

    /** Conditions can turn off all that a selection names. */
    private static boolean isEmpty(Plan plan) {
        return plan.subprojects().isEmpty() && plan.artifacts().isEmpty();
    }

    private static List<String> values(List<Text> texts) {
        return texts.stream().map(Text::value).toList();
    }

    /** The properties that make a run this job. */
    public Map<String, String> properties() {
        Map<String, String> properties = new LinkedHashMap<>();
        request.selections().forEach(selection -> properties.put("superbuild.selection", selection));
        request.target().ifPresent(family -> properties.put("superbuild.target", family));
        return properties;
    }
}
