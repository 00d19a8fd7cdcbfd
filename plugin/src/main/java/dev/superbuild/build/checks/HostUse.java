package dev.superbuild.build.checks;

import dev.superbuild.build.stage.Lookup;
import dev.superbuild.build.stage.Stages;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds subprojects that took something from the host, or went without it, although another subproject has it. */
public final class HostUse {
    private final Plan plan;
    private final Stages stages;
    private final Map<String, Set<String>> providers = new HashMap<>();

    /** Knows what the finished stages offer, and what the manifest says that subprojects provide. */
    public HostUse(Plan plan, Stages stages) {
        this(plan, stages, plan.subprojects());
    }

    private HostUse(Plan plan, Stages stages, List<PlannedSubproject> staged) {
        this.plan = plan;
        this.stages = stages;
        plan.providers().forEach((name, provider) -> add(new Lookup(Lookup.Kind.PACKAGE, name, ""), provider));
        staged.stream()
                .map(PlannedSubproject::name)
                .filter(stages::has)
                .forEach(name -> stages.stage(name).offers().forEach(offer -> add(offer, name)));
    }

    /** The part of the check that {@code provides} makes possible straight after configure. */
    public static void checkDeclaredProviders(
            Plan plan, Stages stages, PlannedSubproject subproject, List<Lookup> lookups) {
        new HostUse(plan, stages, List.of()).check(subproject, lookups).throwIfAny();
    }

    private void add(Lookup offer, String provider) {
        providers
                .computeIfAbsent(key(offer.kind(), offer.name()), key -> new TreeSet<>())
                .add(provider);
    }

    private static String key(Lookup.Kind kind, String name) {
        return switch (kind) {
            case PACKAGE, MISSING_PACKAGE -> name.toLowerCase(Locale.ROOT);
            case LIBRARY -> "-l" + name;
            case HEADER -> "/" + name;
        };
    }

    Set<String> providersOf(Lookup.Kind kind, String name) {
        return providers.getOrDefault(key(kind, name), Set.of());
    }

    public Problems check(PlannedSubproject subproject, List<Lookup> lookups) {
        Problems problems = new Problems();
        Set<String> reported = new HashSet<>();
        for (Lookup lookup : lookups) {
            Set<String> candidates = providersOf(lookup.kind(), lookup.name());
            if (candidates.isEmpty() || candidates.contains(subproject.name()) || isAllowed(subproject, candidates)) {
                continue;
            }
            Set<String> visible = stages.withRuntimeDeps(subproject.dependencies());
            String provider = candidates.stream()
                    .filter(visible::contains)
                    .findFirst()
                    .orElse(candidates.iterator().next());
            boolean declared = visible.contains(provider);
            boolean wrong = switch (lookup.kind()) {
                case MISSING_PACKAGE ->
                    !declared
                            && !plan.graph(PlannedSubproject::dependencies)
                                    .reachable(List.of(provider))
                                    .contains(subproject.name());
                case HEADER -> !declared && !isInASource(lookup.foundOnHost());
                case PACKAGE, LIBRARY -> !declared || !lookup.foundOnHost().isEmpty();
            };
            if (wrong && reported.add(provider)) {
                report(subproject, lookup, provider, declared, problems);
            }
        }
        return problems;
    }

    /** A project that includes a header straight from another's source does so on purpose. */
    private boolean isInASource(String path) {
        return plan.subprojects().stream()
                .anyMatch(other -> PathNames.path(path).startsWith(other.source()));
    }

    /** {@code system_packages} may name the providing subproject, or any package or library of it. */
    private boolean isAllowed(PlannedSubproject subproject, Set<String> candidates) {
        return subproject.systemPackages().stream()
                .flatMap(name -> Stream.of(
                        Set.of(name),
                        providersOf(Lookup.Kind.PACKAGE, name),
                        providersOf(Lookup.Kind.LIBRARY, name),
                        providersOf(Lookup.Kind.LIBRARY, name.replaceFirst("^lib", "")),
                        providersOf(Lookup.Kind.HEADER, name)))
                .anyMatch(allowed -> !Collections.disjoint(allowed, candidates));
    }

    static void report(
            PlannedSubproject subproject, Lookup lookup, String provider, boolean declared, Problems problems) {
        String what = switch (lookup.kind()) {
            case PACKAGE -> "uses the host's package ";
            case MISSING_PACKAGE -> "looks for package ";
            case LIBRARY -> "links the host's library ";
            case HEADER -> "includes the host's header ";
        };
        String where = lookup.foundOnHost().isEmpty() ? "" : " (" + lookup.foundOnHost() + ")";
        String remedy = declared
                ? "It is a dependency but was passed over: check the version and the paths that the search asks for."
                : "Add \"%s\" to the runtime_deps or build_deps of \"%s\".".formatted(provider, subproject.name());
        problems.add(
                subproject.position(),
                "subproject \"%s\" %s%s%s, which subproject \"%s\" provides."
                        .formatted(subproject.name(), what, lookup.name(), where, provider),
                remedy + " To leave it to the host, add system_packages = [\"" + provider + "\"].");
    }
}
