package dev.superbuild.artifact;

import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.manifest.Descriptor;
import dev.superbuild.manifest.Descriptor.Component;
import dev.superbuild.manifest.Descriptor.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rules of one descriptor that see a place in the tree, in the order in which they get to claim its files. */
final class RuleChain {
    private final Descriptor descriptor;
    private final List<Link> links = new ArrayList<>();

    private record Link(Component component, Rule rule) {}

    /** Takes the rules whose folder is {@code folder} or holds it. */
    RuleChain(Descriptor descriptor, String folder) {
        this.descriptor = descriptor;
        for (Component component : descriptor.components()) {
            for (Rule rule : component.rules()) {
                if (PathNames.isWithin(folder, rule.folder())) {
                    links.add(new Link(component, rule));
                }
            }
        }
    }

    /** The chain for one path of the tree. */
    static RuleChain forPath(Descriptor descriptor, String treePath) {
        return new RuleChain(descriptor, PathNames.parent(treePath));
    }

    /** A tree path without the folder that it lies below. */
    static String below(String folder, String treePath) {
        return treePath.substring(folder.length() + 1);
    }

    /** One verdict for each rule. */
    List<Verdict> judge(String treePath) {
        List<Verdict> verdicts = new ArrayList<>(links.size());
        for (Link link : links) {
            Match match = Match.of(link.rule(), below(link.rule().folder(), treePath));
            verdicts.add(new Verdict(link.component(), link.rule(), match, earlierClaim(link.component(), verdicts)));
        }
        return verdicts;
    }

    private static @Nullable Verdict earlierClaim(Component component, List<Verdict> verdicts) {
        for (Verdict verdict : verdicts) {
            String owner = verdict.component().name();
            if (verdict.claims()
                    && (owner.equals(component.name()) || component.extended().contains(owner))) {
                return verdict;
            }
        }
        return null;
    }

    boolean claims(String treePath) {
        return judge(treePath).stream().anyMatch(Verdict::claims);
    }

    /** The path relative to each folder that holds it. */
    List<String> flattenings(String treePath) {
        return links.stream()
                .map(link -> below(link.rule().folder(), treePath))
                .distinct()
                .toList();
    }

    /** Why the descriptor's options let the path go unclaimed, if they do. */
    Optional<String> excuse(String treePath) {
        return flattenings(treePath).stream()
                .flatMap(path -> excuse(descriptor, path).stream())
                .findFirst();
    }

    /** Likewise for a path as the SDK would have it. */
    static Optional<String> excuse(Descriptor descriptor, String path) {
        Optional<Glob> excluded = Glob.firstMatch(descriptor.unmatchedExclude(), path);
        if (excluded.isPresent()) {
            return Optional.of("unmatched_exclude \"" + excluded.get() + "\" matches");
        }
        List<Glob> watched = descriptor.unmatchedInclude();
        return !watched.isEmpty() && Glob.firstMatch(watched, path).isEmpty()
                ? Optional.of("no unmatched_include matches")
                : Optional.empty();
    }
}
