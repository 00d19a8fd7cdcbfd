package dev.superbuild.report;

import dev.superbuild.build.Forecast;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.files.Json;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.manifest.Descriptor;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedArtifact;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Shows a plan: as text, as {@code plan.json}, and as a Graphviz graph. */
public final class PlanReport {
    private PlanReport() {}

    public static List<String> lines(Plan plan, List<Forecast> forecasts) {
        Map<String, Forecast> byName = byName(forecasts);
        List<String> lines = new ArrayList<>();
        lines.add("Plan for " + plan.machine().classifier() + ", target " + plan.target() + ", " + plan.buildType());
        Shell shell = new Shell(plan.secrets());
        int place = 0;
        for (PlannedSubproject subproject : plan.subprojects()) {
            lines.add("  " + ++place + ". " + subproject.name() + ": " + subproject.reason());
            Optional.ofNullable(byName.get(subproject.name()))
                    .ifPresent(forecast -> detail(lines, forecast.action().label(), forecast.reason()));
            detail(lines, "runtime_deps", String.join(", ", subproject.runtimeDeps()));
            detail(lines, "build_deps", String.join(", ", subproject.buildDeps()));
            detail(lines, "cmake_args", shell.line(subproject.cmakeArgs()));
        }
        plan.checks()
                .forEach(check ->
                        lines.add("  Downstream check " + check.name() + ": " + String.join(", ", check.consumes())));
        plan.leftOut().forEach((name, reason) -> lines.add("  Left out " + name + ": " + reason));
        for (PlannedArtifact artifact : plan.artifacts()) {
            lines.add("  Artifact " + artifact.name() + " (" + artifact.target() + "): "
                    + String.join(", ", components(artifact)));
            detail(lines, "needs", String.join(", ", artifact.needs()));
        }
        plan.artifactsLeftOut().forEach((name, reason) -> lines.add("  Left out artifact " + name + ": " + reason));
        return lines;
    }

    private static Map<String, Forecast> byName(List<Forecast> forecasts) {
        return forecasts.stream().collect(Collectors.toMap(Forecast::name, forecast -> forecast));
    }

    private static void detail(List<String> lines, String label, String text) {
        if (!text.isEmpty()) {
            lines.add("       " + label + ": " + text);
        }
    }

    public static void write(Plan plan, List<Forecast> forecasts) throws IOException {
        Map<String, Forecast> byName = byName(forecasts);
        Forecast unknown = new Forecast("", Forecast.Action.UNKNOWN, "");
        Secrets secrets = plan.secrets();
        Map<String, Object> options = new LinkedHashMap<>(plan.options());
        options.replaceAll((name, value) -> {
            String shown = secrets.hide(value.toString());
            return shown.equals(value.toString()) ? value : shown;
        });
        List<Object> subprojects = plan.subprojects().stream()
                .<Object>map(subproject -> Json.object(
                        "name",
                        subproject.name(),
                        "reason",
                        secrets.hide(subproject.reason()),
                        "action",
                        byName.getOrDefault(subproject.name(), unknown).action().label(),
                        "action_reason",
                        secrets.hide(
                                byName.getOrDefault(subproject.name(), unknown).reason()),
                        "source",
                        secrets.hide(PathNames.text(subproject.source())),
                        "directory",
                        secrets.hide(subproject.directory()),
                        "runtime_deps",
                        subproject.runtimeDeps(),
                        "build_deps",
                        subproject.buildDeps(),
                        "cmake_args",
                        subproject.cmakeArgs().stream().map(secrets::hide).toList()))
                .toList();
        List<Object> artifacts = plan.artifacts().stream()
                .<Object>map(artifact -> Json.object(
                        "name", artifact.name(),
                        "target", artifact.target(),
                        "components", components(artifact),
                        "needs", artifact.needs()))
                .toList();
        Path folder = plan.layout().directory();
        OwnedFolder owner = plan.layout().owner();
        owner.writeIfChanged(
                folder.resolve("plan.json"),
                Json.text(Json.object(
                        "platform",
                        plan.machine().platform(),
                        "processor",
                        plan.machine().processor(),
                        "target",
                        plan.target(),
                        "options",
                        options,
                        "subprojects",
                        subprojects,
                        "checks",
                        plan.checks().stream()
                                .map(check -> Json.object("name", check.name(), "consumes", check.consumes()))
                                .toList(),
                        "left_out",
                        reasons(plan.leftOut(), secrets),
                        "artifacts",
                        artifacts,
                        "artifacts_left_out",
                        reasons(plan.artifactsLeftOut(), secrets))));
        owner.writeIfChanged(folder.resolve("plan.dot"), graph(plan));
    }

    private static List<Map<String, Object>> reasons(Map<String, String> byName, Secrets secrets) {
        return byName.entrySet().stream()
                .map(entry -> Json.object("name", entry.getKey(), "reason", secrets.hide(entry.getValue())))
                .toList();
    }

    private static List<String> components(PlannedArtifact artifact) {
        return artifact.descriptor().components().stream()
                .map(Descriptor.Component::name)
                .toList();
    }

    /** A solid edge is a runtime dependency, a dashed one a build dependency. */
    private static String graph(Plan plan) {
        StringBuilder dot = new StringBuilder("digraph superbuild {\n  node [shape=box];\n");
        for (PlannedSubproject subproject : plan.subprojects()) {
            dot.append("  \"%s\";\n".formatted(subproject.name()));
            for (String dependency : subproject.dependencies()) {
                String style = subproject.runtimeDeps().contains(dependency) ? "" : " [style=dashed]";
                dot.append("  \"%s\" -> \"%s\"%s;\n".formatted(subproject.name(), dependency, style));
            }
        }
        return dot.append("}\n").toString();
    }
}
