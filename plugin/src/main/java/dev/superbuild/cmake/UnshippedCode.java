package dev.superbuild.cmake;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the targets that are neither installed by name nor linked into one that is, such as most tests and generators. */
public final class UnshippedCode {
    private static final String OBJECT_FOLDER = ".dir/";

    private UnshippedCode() {}

    /** The compiles of those targets, by {@linkplain #objectFolderOf object folder}. */
    public static Map<String, List<Edge>> compiles(List<Edge> edges, Collection<String> installed) {
        Map<String, List<Edge>> compiles = new HashMap<>();
        Map<String, Edge> makers = new HashMap<>();
        for (Edge edge : edges) {
            edge.outputs().forEach(output -> makers.put(output, edge));
            String folder = objectFolderOf(edge.outputs().getFirst());
            // CMake makes up targets for imported C++ modules, which nothing links.
            if (edge.kind() == Edge.Kind.COMPILE && !folder.isEmpty() && !folder.contains("@synth")) {
                compiles.computeIfAbsent(folder, _ -> new ArrayList<>()).add(edge);
            }
        }
        for (Deque<String> open = new ArrayDeque<>(installed); !open.isEmpty(); ) {
            String path = open.remove();
            Edge maker = makers.remove(path);
            if (maker != null && maker.kind() == Edge.Kind.LINK) {
                open.addAll(maker.inputs());
            } else if (maker != null) {
                compiles.remove(objectFolderOf(path));
            }
        }
        return compiles;
    }

    /** The folder that CMake keeps for the target of an object file, or an empty text for any other file. */
    static String objectFolderOf(String output) {
        int end = output.indexOf(OBJECT_FOLDER, Math.max(0, output.lastIndexOf("/CMakeFiles/")));
        return end < 0 ? "" : output.substring(0, end + OBJECT_FOLDER.length());
    }
}
