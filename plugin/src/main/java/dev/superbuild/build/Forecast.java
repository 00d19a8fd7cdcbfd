package dev.superbuild.build;

import static java.util.Objects.requireNonNull;

import dev.superbuild.build.stage.Stage;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a build would do with a subproject, as far as that shows without building. */
public record Forecast(String name, Action action, String reason) {
    /** UNKNOWN is for one whose inputs are not all there yet. */
    public enum Action {
        KEEP,
        RESTORE,
        BUILD,
        UNKNOWN;

        /** As reports spell it. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static List<Forecast> of(Services services) throws IOException {
        Map<String, Forecast> forecasts = new LinkedHashMap<>();
        for (PlannedSubproject subproject : services.tools().plan().subprojects()) {
            Optional<String> missing = subproject.dependencies().stream()
                    .filter(name -> !services.stages().has(name)
                            || (subproject
                                            .source()
                                            .startsWith(services.stages()
                                                    .folders(name)
                                                    .dist())
                                    && requireNonNull(forecasts.get(name)).action != Action.KEEP))
                    .findFirst();
            forecasts.put(
                    subproject.name(),
                    missing.isPresent()
                            ? new Forecast(
                                    subproject.name(),
                                    Action.UNKNOWN,
                                    "it depends on what \"" + missing.get() + "\" will stage")
                            : of(services, subproject));
        }
        return List.copyOf(forecasts.values());
    }

    private static Forecast of(Services services, PlannedSubproject subproject) throws IOException {
        String name = subproject.name();
        try {
            services.fetcher().update(subproject);
        } catch (SuperbuildException notAtHand) {
            return new Forecast(name, Action.UNKNOWN, "its source must be fetched first");
        }
        Situation situation = Situation.of(subproject, services.inputs(), services.cache());
        Decision decision = situation.decide(services.probes(), Scope.ALL, true, Set.of());
        Action action = switch (decision) {
            case Decision.Keep _ -> {
                services.stages().add(subproject, situation.stage(), false);
                yield Action.KEEP;
            }
            case Decision.Restore restore -> {
                services.stages()
                        .add(subproject, new Stage(List.of(), restore.hit().stageDigest()), true);
                yield Action.RESTORE;
            }
            case Decision.Build _ -> Action.BUILD;
        };
        return new Forecast(name, action, decision.reason());
    }
}
