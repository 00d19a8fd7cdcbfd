package dev.superbuild.build.inputs;

import dev.superbuild.files.PathNames;
import dev.superbuild.git.GitHead;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells paths from the folders that move with a checkout, so that they read the same in a clone elsewhere. */
public final class Anchors {
    private static final String OUTPUT = "${output}";
    private static final String ROOT = "${root}";
    private static final String SOURCE = "${source}";

    private final String output;
    private final String root;
    private final String checkout;

    public Anchors(Plan plan) {
        output = PathNames.text(plan.layout().directory());
        root = PathNames.text(plan.root());
        checkout = PathNames.text(GitHead.topOf(plan.root()));
    }

    /** For an argument, or the value of a variable. */
    public String inText(String text) {
        String anchored = text;
        for (String folder : List.of(output, root, checkout)) {
            if (anchored.contains(folder)) {
                anchored = anchored.replaceAll(
                        "(?:(?<![\\w.}])|(?<=-[A-Z]))" + Pattern.quote(folder) + "(?![\\w.+-])",
                        Matcher.quoteReplacement(folder.equals(output) ? OUTPUT : way(ROOT, root, folder)));
            }
        }
        return anchored;
    }

    /** Nothing for a path that is in none of the folders. */
    public Optional<String> anchored(String path, PlannedSubproject subproject) {
        if (PathNames.isWithin(path, output)) {
            return Optional.of(way(OUTPUT, output, path));
        }
        if (PathNames.isWithin(path, checkout)) {
            return Optional.of(way(ROOT, root, path));
        }
        String source = PathNames.text(subproject.source());
        return PathNames.isWithin(path, source) ? Optional.of(way(SOURCE, source, path)) : Optional.empty();
    }

    /** The ways through {@code ..} by which a build may have reached a path that is in none of the folders. */
    public List<String> waysTo(String path, PlannedSubproject subproject) {
        String source = PathNames.text(subproject.source());
        return PathNames.isWithin(source, checkout) || PathNames.isWithin(source, output)
                ? List.of(way(ROOT, root, path))
                : List.of(way(ROOT, root, path), way(SOURCE, source, path));
    }

    /** The path that an anchored one stands for here. */
    public String absolute(String path, PlannedSubproject subproject) {
        if (!path.startsWith("${")) {
            return path;
        }
        String folder =
                path.startsWith(OUTPUT) ? output : path.startsWith(ROOT) ? root : PathNames.text(subproject.source());
        String rest = path.substring(path.indexOf('}') + 1);
        for (; PathNames.isWithin(rest, "/.."); rest = rest.substring("/..".length())) {
            folder = PathNames.parent(folder);
        }
        return folder + rest;
    }

    /** The folders themselves. */
    public List<String> folders(PlannedSubproject subproject) {
        return List.of(output, checkout, PathNames.text(subproject.source()));
    }

    private static String way(String anchor, String from, String to) {
        StringBuilder way = new StringBuilder(anchor);
        String common = from;
        for (; !common.isEmpty() && !PathNames.isWithin(to, common); common = PathNames.parent(common)) {
            way.append("/..");
        }
        return way.append(to, common.length(), to.length()).toString();
    }
}
