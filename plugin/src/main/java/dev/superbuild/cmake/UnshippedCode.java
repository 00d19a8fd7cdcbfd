package dev.superbuild.cmake;

import dev.superbuild.files.PathNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the targets whose code cannot end up in what is installed, as that of most tests and generators. */
public final class UnshippedCode {
    private static final String OBJECT_FOLDER = ".dir/";

    private final Map<String, Edge> makers = new HashMap<>();
    private final Map<String, List<Edge>> linksByName = new HashMap<>();
    private final Set<Edge> shipped = Collections.newSetFromMap(new IdentityHashMap<>());

    private UnshippedCode() {}

    /**
     * The {@linkplain #objectFolderOf object folders} of those targets.
     *
     * @param installed the files and folders that the install step names
     */
    public static Set<String> objectFolders(List<Edge> edges, Set<String> installed, String buildFolder) {
        Set<String> folders = foldersOf(edges.stream());
        if (!folders.isEmpty()) {
            folders.removeAll(foldersOf(new UnshippedCode().shipped(edges, installed, buildFolder).stream()));
        }
        return folders;
    }

    /** The folder that CMake keeps for the target of an object file, or an empty text for any other file. */
    static String objectFolderOf(String output) {
        int end = output.indexOf(OBJECT_FOLDER, Math.max(0, output.lastIndexOf("/CMakeFiles/")));
        return end < 0 ? "" : output.substring(0, end + OBJECT_FOLDER.length());
    }

    /** The targets that CMake makes up for imported C++ modules count as shipped. */
    private static Set<String> foldersOf(Stream<Edge> edges) {
        return edges.filter(edge -> edge.kind() == Edge.Kind.COMPILE)
                .map(edge -> objectFolderOf(edge.outputs().get(0)))
                .filter(folder -> !folder.isEmpty() && !folder.contains("@synth"))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private Set<Edge> shipped(List<Edge> edges, Set<String> installed, String buildFolder) {
        for (Edge edge : edges) {
            for (String output : edge.outputs()) {
                makers.put(output, edge);
                if (edge.kind() == Edge.Kind.LINK) {
                    linksByName
                            .computeIfAbsent(PathNames.fileName(output), name -> new ArrayList<>())
                            .add(edge);
                }
            }
        }
        Predicate<String> isInstalled = path -> PathNames.andParents(path).anyMatch(installed::contains);
        Deque<Edge> open = new ArrayDeque<>();
        // Install code may spell a path with variables, so that only its last name tells.
        installed.stream()
                .filter(path -> path.contains("${") || !path.contains("/"))
                .forEach(path -> open.addAll(linksNamed(path)));
        for (Edge edge : edges) {
            boolean mayCopy = edge.kind() == Edge.Kind.CUSTOM || edge.hasExtraSteps();
            if (edge.outputs().stream().anyMatch(isInstalled)
                    || (mayCopy
                            && Mentions.absolutePaths(edge.command())
                                    .anyMatch(path -> PathNames.isWithin(path, buildFolder)
                                            && !makers.containsKey(path)
                                            && isInstalled.test(path)
                                            && !isFolderOfCommand(path, edge)))) {
                open.add(edge);
            }
        }
        while (!open.isEmpty()) {
            Edge edge = open.remove();
            if (shipped.add(edge) && edge.kind() != Edge.Kind.COMPILE) {
                contributors(edge).forEach(open::add);
            }
        }
        return shipped;
    }

    private static boolean isFolderOfCommand(String path, Edge edge) {
        return edge.command().contains("cd " + path + " ");
    }

    /** A custom command may copy a program that it is given, but does not pass on the code of one that it runs. */
    private Stream<Edge> contributors(Edge edge) {
        Stream<Edge> inputs = edge.inputs().stream().flatMap(input -> Stream.ofNullable(makers.get(input)));
        if (edge.kind() == Edge.Kind.LINK) {
            return inputs;
        }
        List<String> words =
                Mentions.shellWords(edge.command().replace("\t", " && ")).toList();
        Stream<Edge> given = IntStream.range(1, words.size())
                .filter(i -> !words.get(i - 1).equals("&&"))
                .mapToObj(words::get)
                .flatMap(word -> linksNamed(word).stream());
        return Stream.concat(inputs.filter(input -> input.kind() != Edge.Kind.LINK), given);
    }

    private List<Edge> linksNamed(String path) {
        return linksByName.getOrDefault(PathNames.fileName(path), List.of());
    }
}
