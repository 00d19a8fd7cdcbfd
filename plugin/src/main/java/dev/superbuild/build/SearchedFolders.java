package dev.superbuild.build;

import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.Mentions;
import dev.superbuild.files.PathNames;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Where a compiler or linker looked in the folders that its flags name outside the source. Its records have at most what it found. */
final class SearchedFolders {
    private static final String INCLUDE = "/include/";

    private SearchedFolders() {}

    /** The paths that would change the result by appearing, and the libraries that are linked by bare name. */
    static Set<String> candidates(List<Edge> edges, Places places) {
        Set<String> candidates = new HashSet<>();
        Set<String> includeFolders = named(edges, Edge.Kind.COMPILE, List.of("-I", "-isystem", "-iquote"));
        List<String> outside = includeFolders.stream()
                .filter(folder -> places.isOnHost(folder)
                        && !HostFolders.isOfTheSystem(folder, places.sources().folder()))
                .toList();
        if (!outside.isEmpty()) {
            edges.stream()
                    .filter(edge -> edge.kind() == Edge.Kind.COMPILE)
                    .flatMap(edge -> edge.inputs().stream())
                    .distinct()
                    .flatMap(header -> spellings(header, includeFolders))
                    .distinct()
                    .forEach(name -> outside.forEach(folder -> candidates.add(folder + "/" + name)));
        }
        List<String> libraryFolders = named(edges, Edge.Kind.LINK, List.of("-L")).stream()
                .filter(places::isOnHost)
                .toList();
        for (Lookup library : libraryFolders.isEmpty() ? List.<Lookup>of() : BuildReads.bareLibraries(edges)) {
            List<String> files = library.name().startsWith(":")
                    ? List.of(library.name().substring(1))
                    : List.of("lib" + library.name() + ".so", "lib" + library.name() + ".a");
            libraryFolders.forEach(folder -> files.forEach(file -> candidates.add(folder + "/" + file)));
        }
        return candidates;
    }

    /** How an {@code #include} may have named the header. */
    private static Stream<String> spellings(String header, Set<String> includeFolders) {
        Stream<String> named = PathNames.andParents(PathNames.parent(header))
                .filter(includeFolders::contains)
                .map(folder -> header.substring(folder.length() + 1));
        int at = header.lastIndexOf(INCLUDE);
        return at < 0 ? named : Stream.concat(named, Stream.of(header.substring(at + INCLUDE.length())));
    }

    private static Set<String> named(List<Edge> edges, Edge.Kind kind, List<String> flags) {
        Set<String> folders = new HashSet<>();
        edges.stream()
                .filter(edge -> edge.kind() == kind)
                .map(Edge::command)
                .distinct()
                .forEach(command -> {
                    String previous = "";
                    for (String word : Mentions.shellWords(command).toList()) {
                        String joined = flags.contains(previous) ? previous + word : word;
                        flags.stream()
                                .filter(flag -> joined.startsWith(flag + "/"))
                                .forEach(flag ->
                                        folders.add(PathNames.text(PathNames.path(joined.substring(flag.length()))
                                                .normalize())));
                        previous = word;
                    }
                });
        return folders;
    }
}
