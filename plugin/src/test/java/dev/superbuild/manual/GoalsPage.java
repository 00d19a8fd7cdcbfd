package dev.superbuild.manual;

import dev.superbuild.files.TextFiles;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.codehaus.plexus.configuration.PlexusConfiguration;

/** The tables of goals and parameters, from the Mojos' Javadoc. */
record GoalsPage(List<MojoDescriptor> goals) {
    static GoalsPage read() throws Exception {
        try (BufferedReader descriptor = TextFiles.open(Path.of("target/classes/META-INF/maven/plugin.xml"))) {
            return new GoalsPage(new PluginDescriptorBuilder().build(descriptor).getMojos());
        }
    }

    String tables() {
        StringBuilder page = new StringBuilder("| Goal | Phase | Does |\n|---|---|---|\n");
        Map<String, List<String>> goalsByRow = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (MojoDescriptor goal : goals) {
            page.append("| `%s` | %s | %s |\n"
                    .formatted(goal.getGoal(), code(goal.getPhase()), text(goal.getDescription())));
            goal.getParameters().stream()
                    .filter(parameter ->
                            parameter.isEditable() && !goal.getGoal().equals("help"))
                    .forEach(parameter -> goalsByRow
                            .computeIfAbsent(row(goal, parameter), _ -> new ArrayList<>())
                            .add(goal.getGoal()));
        }
        page.append("\n| Element | Property | Default | Meaning | Goals |\n|---|---|---|---|---|\n");
        goalsByRow.forEach((row, having) ->
                page.append(row).append(" ").append(list(having)).append(" |\n"));
        return page.toString();
    }

    Stream<String> properties() {
        return goals.stream()
                .flatMap(goal -> goal.getParameters().stream().map(parameter -> property(goal, parameter)));
    }

    private static String row(MojoDescriptor goal, Parameter parameter) {
        PlexusConfiguration values = goal.getMojoConfiguration().getChild(parameter.getName());
        return "| `%s` | %s | %s | %s |"
                .formatted(
                        parameter.getName(),
                        code(property(goal, parameter)),
                        code(values.getAttribute("default-value", "")),
                        text(parameter.getDescription()));
    }

    private static String property(MojoDescriptor goal, Parameter parameter) {
        return goal.getMojoConfiguration()
                .getChild(parameter.getName())
                .getValue("")
                .replaceAll("[${}]", "");
    }

    private String list(List<String> having) {
        List<String> others = goals.stream()
                .map(MojoDescriptor::getGoal)
                .filter(goal -> !having.contains(goal) && !goal.equals("help"))
                .toList();
        return others.isEmpty()
                ? "all"
                : others.size() < having.size() ? "all but " + String.join(", ", others) : String.join(", ", having);
    }

    private static String code(String value) {
        return value == null || value.isEmpty() ? "" : "`" + value + "`";
    }

    private static String text(String javadoc) {
        return javadoc.replaceAll("\\s+", " ").replace("<", "&lt;").strip();
    }
}
