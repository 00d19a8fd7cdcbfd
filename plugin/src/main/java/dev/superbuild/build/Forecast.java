package dev.superbuild.build;

import static java.util.Objects.requireNonNull;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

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

    static List<Forecast> of(BuildContext context) throws IOException {
        Map<String, Forecast> forecasts = new LinkedHashMap<>();
        for (PlannedSubproject subproject : context.plan().subprojects()) {
            Optional<String> missing = subproject.dependencies().stream()
                    .filter(name -> !context.stages().has(name)
                            || (subproject
                                            .source()
                                            .startsWith(context.stages()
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
                            : of(context, subproject));
        }
        return List.copyOf(forecasts.values());
    }

    private static Forecast of(BuildContext context, PlannedSubproject subproject) throws IOException {
        String name = subproject.name();
        try {
            context.fetcher().update(subproject);
        } catch (SuperbuildException notAtHand) {
            return new Forecast(name, Action.UNKNOWN, "its source must be fetched first");
        }
        StageCheck check = StageCheck.of(context, subproject);
        if (check.outdated().isEmpty()) {
            context.stages().add(subproject, check.stage(), false);
            return new Forecast(name, Action.KEEP, "nothing that it reads has changed");
        }
        Optional<CachedStage> cached = CachedStage.of(context, subproject, check);
        Optional<Shelf.Hit> hit = cached.isPresent() ? cached.get().find() : Optional.empty();
        if (hit.isEmpty()) {
            return new Forecast(
                    name,
                    Action.BUILD,
                    cached.isPresent()
                            ? cached.get().explainMiss()
                            : check.outdated().get());
        }
        context.stages()
                .add(subproject, new Stage(List.of(), hit.get().entry().facts().digest()), true);
        return new Forecast(
                name, Action.RESTORE, "found in " + hit.get().shelf().store().label());
    }
}
