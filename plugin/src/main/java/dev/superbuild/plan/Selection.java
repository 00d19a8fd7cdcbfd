package dev.superbuild.plan;

import static java.util.Objects.requireNonNull;

import dev.superbuild.diagnostics.Position;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.manifest.Condition;
import dev.superbuild.manifest.Manifest;
import dev.superbuild.manifest.Subproject;
import dev.superbuild.manifest.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The subprojects and artifacts that the user's choice brings into the build.
 *
 * <p>An {@code enabled} condition looks at the result itself. So selection starts from an empty build and repeats
 * until nothing more comes in: no subproject can then be the reason for its own presence.
 */
final class Selection {
    private final Manifest manifest;
    private final Toolchains toolchains;
    private final Holdings holdings;
    private final PlanRequest.Choice choice;
    private final Condition.Facts facts;
    private final Map<String, String> reasons = new HashMap<>();
    private final Set<String> artifacts = new HashSet<>();
    private final Deque<Runnable> pending = new ArrayDeque<>();
    private final List<Consumer<Problems>> complaints = new ArrayList<>();

    private Selection(Toolchains toolchains, Holdings holdings, PlanRequest.Choice choice, Condition.Facts facts) {
        this.manifest = toolchains.manifest();
        this.toolchains = toolchains;
        this.holdings = holdings;
        this.choice = choice;
        this.facts = facts;
    }

    static Selection of(
            Toolchains toolchains,
            Holdings holdings,
            PlanRequest.Choice choice,
            Function<Predicate<String>, Condition.Facts> facts,
            Problems problems) {
        Set<String> enabled = Set.of();
        while (true) {
            Selection selection = new Selection(toolchains, holdings, choice, facts.apply(enabled::contains));
            selection.select();
            if (selection.reasons.size() == enabled.size()) {
                selection.complaints.forEach(complaint -> complaint.accept(problems));
                return selection;
            }
            enabled = selection.reasons.keySet();
        }
    }

    Condition.Facts facts() {
        return facts;
    }

    Holdings holdings() {
        return holdings;
    }

    boolean has(String subproject) {
        return reasons.containsKey(subproject);
    }

    /** Why the subproject is in the build, or why it is not. */
    String reason(String subproject) {
        return Optional.ofNullable(reasons.get(subproject))
                .or(() -> whyOff(subproject))
                .orElse("nothing selected needs it");
    }

    ActiveSettings settings(String subproject) {
        return ActiveSettings.of(toolchains, declared(subproject), facts);
    }

    /** Why the artifact is not packed; empty if it is. */
    Optional<String> whyNotPacked(String artifact) {
        List<String> held = holdings.subprojectsOf(artifact);
        if (choice.disabled().contains(artifact)) {
            return Optional.of("it is disabled");
        }
        if (!held.isEmpty() && held.stream().noneMatch(this::has)) {
            return Optional.of("none of its subprojects is in the build");
        }
        if (artifacts.contains(artifact)) {
            return Optional.empty();
        }
        if (manifest.descriptors().isEmpty()) {
            // The default artifact has no contents of its own: it is whatever is built.
            return Optional.empty();
        }
        if (held.isEmpty() || choice.subprojects().isEmpty()) {
            return Optional.of("it is not selected");
        }
        return held.stream()
                .filter(name -> !has(name) && whyOff(name).isEmpty())
                .findFirst()
                .map(name -> "it also needs \"" + name + "\", which is not selected");
    }

    private void select() {
        Position property = Position.of("superbuild.subprojects");
        choice.subprojects().forEach(name -> require(new Text(name, property), "selected", "the selection names"));
        if (choice.isExplicit()) {
            choice.artifacts().forEach(this::selectArtifact);
        } else {
            manifest.subprojects().keySet().forEach(name -> offer(name, "everything is selected"));
            holdings.artifactNames().stream()
                    .filter(name -> !choice.disabled().contains(name))
                    .forEach(this::selectArtifact);
        }
        while (!pending.isEmpty()) {
            pending.remove().run();
        }
    }

    private void selectArtifact(String artifact) {
        if (!artifacts.add(artifact)) {
            return;
        }
        for (String name : holdings.subprojectsOf(artifact)) {
            offer(name, "artifact \"" + artifact + "\" holds it");
            if (has(name)) {
                pending.add(() -> settings(name)
                        .runtimeDeps()
                        .forEach(dependency -> holdings.artifactsOf(dependency.value()).stream()
                                .filter(holder -> !choice.disabled().contains(holder))
                                .forEach(this::selectArtifact)));
            }
        }
    }

    private void offer(String name, String reason) {
        if (whyOff(name).isEmpty() && reasons.putIfAbsent(name, reason) == null) {
            String needs = "subproject \"" + name + "\" depends on";
            pending.add(() -> settings(name)
                    .dependencies()
                    .forEach(dependency -> require(dependency, "\"" + name + "\" depends on it", needs)));
        }
    }

    private void require(Text name, String reason, String who) {
        offer(name.value(), reason);
        whyOff(name.value())
                .ifPresent(why -> complaints.add(problems -> problems.add(
                        name.position(),
                        "%s \"%s\", which is not in the build: %s.".formatted(who, name.value(), why),
                        name.position().line() == 0
                                ? "Remove it from the list."
                                : "Leave both out, or name it only in a \"when\" block with if = { enabled = \"%s\" }."
                                        .formatted(name.value()))));
    }

    private Optional<String> whyOff(String name) {
        List<String> holders = holdings.artifactsOf(name);
        if (choice.disabled().contains(name)) {
            return Optional.of("it is disabled");
        }
        if (!holders.isEmpty() && choice.disabled().containsAll(holders)) {
            return Optional.of("artifact \"" + holders.getFirst() + "\" is disabled");
        }
        return declared(name)
                .condition()
                .unmet(facts)
                .or(() -> Optional.of("it is a downstream check, which verify builds")
                        .filter(why -> declared(name).isDownstreamCheck()));
    }

    private Subproject declared(String name) {
        return requireNonNull(manifest.subprojects().get(name));
    }
}
