package dev.superbuild.scaffold;

import static java.util.stream.Collectors.joining;

import dev.superbuild.files.Glob;
import dev.superbuild.manifest.Descriptor;
import java.util.List;

/** Spells out the descriptor that a project without one has, so that it can be edited. */
final class DescriptorText {
    private DescriptorText() {}

    static String write(Descriptor descriptor) {
        TomlText toml = new TomlText()
                .comment(
                        "Which installed files go into which archive. Each component takes what its default patterns and")
                .comment("its includes match, unless one above it has. The last has no patterns, and takes the rest.")
                .comment("For a second artifact, move a subproject's tables to another artifact-NAME.toml.");
        List<String> previous = List.of();
        for (Descriptor.Component component : descriptor.components()) {
            String table = "[components." + component.name();
            toml.line("");
            component.rules().stream()
                    .map(Descriptor.Rule::defaultInclude)
                    .filter(patterns -> !patterns.isEmpty())
                    .findFirst()
                    .ifPresent(patterns -> toml.comment("By default: "
                            + patterns.stream().map(Glob::toString).collect(joining(" "))));
            if (!previous.isEmpty()) {
                toml.line(table + "]").line("extends = " + TomlText.strings(previous));
            }
            for (Descriptor.Rule rule : component.rules()) {
                toml.line(table + "." + TomlText.string(rule.folder()) + "]");
                if (!rule.include().isEmpty()) {
                    toml.line("include = " + TomlText.strings(rule.include()));
                }
            }
            previous = List.of(component.name());
        }
        return toml.toString();
    }
}
