package dev.superbuild.artifact;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.manifest.Descriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Says which rule puts a path in which component, or why none does. */
public final class Explainer {
    private Explainer() {}

    /**
     * Returns the lines to show.
     *
     * @param path a path in the flattened SDK, a path relative to the tree, or an absolute path in the tree; it need
     *     not exist
     */
    public static List<String> explain(Path tree, List<Descriptor> descriptors, String path) throws IOException {
        String relative = relativeTo(tree, path);
        List<String> folders = descriptors.stream()
                .flatMap(descriptor -> descriptor.folders().stream())
                .distinct()
                .toList();
        if (folders.contains(relative)) {
            return List.of(relative + " is a folder that a descriptor names. Give the path of a file in it.");
        }
        if (folders.stream().anyMatch(folder -> PathNames.isWithin(relative, folder))) {
            return describe(tree, descriptors, relative);
        }
        List<String> candidates =
                folders.stream().map(folder -> folder + "/" + relative).toList();
        List<String> present =
                candidates.stream().filter(candidate -> exists(tree, candidate)).toList();
        if (folders.isEmpty() || PathNames.path(path).isAbsolute() || (present.isEmpty() && exists(tree, relative))) {
            return List.of(relative + " is in no component: it lies in no folder that a descriptor names.");
        }
        List<String> lines = new ArrayList<>();
        for (String candidate : present.isEmpty() ? candidates : present) {
            lines.addAll(describe(tree, descriptors, candidate));
        }
        for (int i = 1; i < present.size(); i++) {
            lines.add(compare(tree, present.getFirst(), present.get(i)));
        }
        return List.copyOf(lines);
    }

    private static String relativeTo(Path tree, String text) throws IOException {
        Path path = PathNames.path(text).normalize();
        if (path.isAbsolute()) {
            Path root = tree.toAbsolutePath().normalize();
            path = (!path.startsWith(root) && Files.exists(root) ? root.toRealPath() : root).relativize(path);
        }
        String relative = PathNames.text(path);
        if (relative.isEmpty() || PathNames.isWithin(relative, "..")) {
            throw new SuperbuildException("superbuild.path is \"" + text + "\", which is not inside the tree "
                    + PathNames.text(tree) + ".\n  Give a path as the SDK has it, such as bin/tool, or a path in the"
                    + " tree.");
        }
        return relative;
    }

    private static List<String> describe(Path tree, List<Descriptor> descriptors, String treePath) {
        List<String> owners = new ArrayList<>();
        List<String> details = new ArrayList<>();
        List<String> consequences = new ArrayList<>();
        for (Descriptor descriptor : descriptors) {
            RuleChain chain = RuleChain.forPath(descriptor, treePath);
            List<Verdict> verdicts = chain.judge(treePath);
            for (Verdict verdict : verdicts) {
                details.add("  " + verdict.rule().position() + ": " + describe(verdict));
                if (verdict.claims()) {
                    owners.add("component " + verdict.component().name() + " of artifact " + descriptor.name());
                }
            }
            if (!verdicts.isEmpty()) {
                consequences.add("  " + descriptor.position() + ": "
                        + chain.excuse(treePath)
                                .map(excuse -> "it may stay unclaimed: " + excuse)
                                .orElse("an unclaimed file is an error; add an include, or list it in [options]"
                                        + " unmatched_exclude"));
            }
        }
        List<String> lines = new ArrayList<>();
        lines.add(treePath + (exists(tree, treePath) ? " is in " : " does not exist; it would be in ")
                + (owners.isEmpty() ? "no component" : String.join(" and ", owners)) + ".");
        lines.addAll(details);
        if (owners.isEmpty()) {
            lines.addAll(consequences);
        }
        return lines;
    }

    private static String describe(Verdict verdict) {
        String component = verdict.component().name();
        Verdict earlier = verdict.earlier();
        if (earlier != null && verdict.match().accepts()) {
            return component + " skips it: " + verdict.match().reason() + ", but "
                    + earlier.component().name() + " took it first";
        }
        return component
                + (verdict.claims() ? " takes it: " : " leaves it: ")
                + verdict.match().reason();
    }

    private static String compare(Path tree, String first, String second) throws IOException {
        TreeEntry one = TreeEntry.of(first, PathNames.resolve(tree, first));
        TreeEntry other = TreeEntry.of(second, PathNames.resolve(tree, second));
        return first + " and " + second
                + (one.sameContentAs(other)
                        ? " are identical: an artifact that ships one has shipped both."
                        : " differ: shipping both is a collision.");
    }

    private static boolean exists(Path tree, String treePath) {
        return Files.exists(PathNames.resolve(tree, treePath), NOFOLLOW_LINKS);
    }
}
