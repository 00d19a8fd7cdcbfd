package dev.superbuild.scaffold;

import dev.superbuild.files.PathNames;
import dev.superbuild.manifest.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Gives each subproject a legal name of its own: its folder's, where that says something. */
final class SubprojectNames {
    private static final Pattern GENERIC =
            Pattern.compile("(?i)\\.|src|sources?|cpp|c\\+\\+|c|cmake|build|main|native");

    private SubprojectNames() {}

    static Map<String, Candidate> assign(List<Candidate> candidates, SourceTree tree, String projectName) {
        Function<Candidate, String> wish = candidate -> wish(candidate, tree).orElse(projectName);
        Map<String, Integer> wishes = new HashMap<>();
        candidates.forEach(candidate -> wishes.merge(folded(wish.apply(candidate)), 1, Integer::sum));
        Set<String> taken = new HashSet<>();
        Map<String, Candidate> named = new LinkedHashMap<>();
        for (Candidate candidate : candidates) {
            String base = wish.apply(candidate);
            if (wishes.getOrDefault(folded(base), 0) > 1 && candidate.download().isEmpty()) {
                base = Names.nearestPlain(tree.name(candidate.folder())).orElse(base);
            }
            String name = base;
            for (int number = 2; !taken.add(folded(name)); number++) {
                name = base + "-" + number;
            }
            named.put(name, candidate);
        }
        return named;
    }

    private static Optional<String> wish(Candidate candidate, SourceTree tree) {
        return Optional.of(PathNames.fileName(tree.name(candidate.folder())))
                .filter(folder -> candidate.download().isEmpty()
                        && !GENERIC.matcher(folder).matches())
                .flatMap(Names::nearestPlain)
                .or(() -> Names.nearestPlain(candidate.title()));
    }

    /** A name is also a folder, and some file systems ignore case. */
    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
