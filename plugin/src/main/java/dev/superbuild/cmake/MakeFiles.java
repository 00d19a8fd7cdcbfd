package dev.superbuild.cmake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A build folder of a Makefile generator. */
public record MakeFiles(Path folder) implements BuildFiles {
    /** Relative to the build folder, in which all recipes start. */
    public static final String OBSERVER_LINK = Hook.FOLDER + "/observer";

    private static final Pattern OBJECT = Pattern.compile(".*\\.dir/.*\\.(o|obj|gch|pch)");

    @Override
    public List<Edge> edges() throws IOException {
        AbsolutePaths paths = new AbsolutePaths(folder);
        Map<String, Set<String>> inputs = new HashMap<>();
        Map<String, String> recipes = new LinkedHashMap<>();
        Set<String> phony = new HashSet<>();
        for (Path file : files("build\\.make|[^/]*\\.d")) {
            for (MakeRule rule : MakeRule.parse(TextFiles.read(file))) {
                List<String> prerequisites =
                        rule.prerequisites().stream().map(paths::of).toList();
                for (String target : rule.targets()) {
                    if (target.equals(".PHONY")) {
                        phony.addAll(prerequisites);
                    } else if (!rule.prerequisites().contains("cmake_force")) {
                        inputs.computeIfAbsent(paths.of(target), key -> new LinkedHashSet<>())
                                .addAll(prerequisites);
                        if (!rule.recipe().isEmpty()) {
                            recipes.put(paths.of(target), String.join(" ", rule.recipe()));
                        }
                    }
                }
            }
        }
        phony.forEach(recipes::remove);
        List<Edge> edges = new ArrayList<>();
        for (Map.Entry<String, String> recipe : recipes.entrySet()) {
            edges.add(
                    edge(recipe.getKey(), List.copyOf(requireNonNull(inputs.get(recipe.getKey()))), recipe.getValue()));
        }
        return edges;
    }

    /** A nested build has its own cache, and its makefiles are relative to its own folder. */
    private boolean isOwn(TreeEntry entry) {
        return !entry.isFolder() || !Files.exists(entry.file().resolve("CMakeCache.txt"));
    }

    private static Edge edge(String output, List<String> inputs, String recipe) throws IOException {
        Edge.Kind kind = OBJECT.matcher(output).matches() ? Edge.Kind.COMPILE : Edge.Kind.CUSTOM;
        StringBuilder command = new StringBuilder(recipe);
        for (String input : inputs) {
            boolean link = input.endsWith(".dir/link.txt");
            kind = link ? Edge.Kind.LINK : kind;
            if ((link || input.endsWith(".dir/flags.make")) && Files.exists(PathNames.path(input))) {
                command.append(' ').append(TextFiles.read(PathNames.path(input)));
            }
        }
        return new Edge(kind, List.of(output), inputs, command.toString());
    }

    /** Make goes by times alone. An output in the build folder is removed, and one elsewhere gets a newer prerequisite. */
    @Override
    public void rerun(Collection<Edge> edges) throws IOException {
        OwnedFolder owner = OwnedFolder.exclusive(folder);
        Set<String> elsewhere = new HashSet<>();
        for (Edge edge : edges) {
            Path output = PathNames.path(edge.outputs().getFirst());
            if (owner.holds(output)) {
                owner.delete(output);
            } else {
                elsewhere.add(edge.outputs().getFirst());
            }
        }
        if (!elsewhere.isEmpty()) {
            for (Path makefile : files("build\\.make")) {
                addStamps(makefile, elsewhere, owner);
            }
        }
    }

    private void addStamps(Path makefile, Set<String> outputs, OwnedFolder owner) throws IOException {
        AbsolutePaths paths = new AbsolutePaths(folder);
        String text = TextFiles.read(makefile);
        for (MakeRule rule : MakeRule.parse(text)) {
            String target = rule.targets().isEmpty() ? "" : rule.targets().getFirst();
            if (!rule.recipe().isEmpty() && outputs.contains(paths.of(target))) {
                String stamp = Hook.FOLDER + "/rerun/" + Long.toHexString(Fingerprint.of(target));
                owner.write(folder.resolve(stamp), "");
                String line =
                        new String(("\n" + MakeRule.escaped(target) + ": " + stamp + "\n").getBytes(UTF_8), ISO_8859_1);
                owner.rewrite(makefile, old -> old.contains(line) ? old : old + line);
            }
        }
    }

    /** The generator's and the compiler's files whose names match. */
    private List<Path> files(String name) throws IOException {
        Predicate<String> wanted =
                Pattern.compile("(.*/)?CMakeFiles/(.*/)?(" + name + ")").asMatchPredicate();
        return FileTrees.scan(folder, this::isOwn).stream()
                .filter(entry -> entry.isFile() && wanted.test(entry.path()))
                .map(TreeEntry::file)
                .toList();
    }

    @Override
    public boolean editFlags(Set<String> objectFolders, UnaryOperator<String> edit) throws IOException {
        boolean changed = false;
        for (String objects : objectFolders) {
            changed |= OwnedFolder.exclusive(folder).rewrite(PathNames.path(objects + "flags.make"), edit);
        }
        return changed;
    }

    /** Make runs each line of a recipe with its SHELL, which the observer can be. Make would split a path with spaces, so it is given a link. */
    @Override
    public void instrument() throws IOException {
        String lines = "\nifdef SUPERBUILD_OBSERVER\nunexport SUPERBUILD_OBSERVE\nexport " + COMMAND_VARIABLE
                + " = $@\nSHELL = " + OBSERVER_LINK + "\nendif\n";
        for (Path makefile : files("build\\.make")) {
            OwnedFolder.exclusive(folder).rewrite(makefile, text -> text + lines);
        }
    }

    @Override
    public UnaryOperator<String> outputsByName(List<Edge> edges) {
        return new AbsolutePaths(folder)::of;
    }

    @Override
    public boolean survivesKills() {
        return false;
    }
}
