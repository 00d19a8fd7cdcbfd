package dev.superbuild.scaffold;

import dev.superbuild.cmake.Script;
import dev.superbuild.diagnostics.Position;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OutputFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The tree that is searched: its folders that have a {@code CMakeLists.txt}, and the commands of its scripts. */
final class SourceTree {
    static final String LISTS = "CMakeLists.txt";
    static final int MAX_DEPTH = 32;
    static final int MAX_FOLDERS = 500_000;
    static final int MAX_SCRIPT_BYTES = 4 << 20;

    private static final Set<String> GENERATED = Set.of("CMakeFiles", "_deps", "node_modules", "vcpkg_installed");
    private static final List<String> MARKS_OF_TOOLS = List.of("pyvenv.cfg", ".vcpkg-root");

    private final Path root;
    private final Path buildFolder;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Map<Path, List<Statement>> scripts = new HashMap<>();
    private int foldersSeen;

    /** A command as it is written. */
    record Statement(String name, List<String> arguments, Position position) {}

    SourceTree(Path root, Path buildFolder) {
        this.root = root;
        this.buildFolder = buildFolder;
    }

    Path root() {
        return root;
    }

    /** The path as messages show it. */
    String name(Path path) {
        return path.equals(root) ? "." : PathNames.text(root.relativize(path));
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    static boolean hasLists(Path folder) {
        return Files.isRegularFile(folder.resolve(LISTS));
    }

    /** Outer folders come first. */
    List<Path> foldersWithLists() throws IOException {
        return Stream.concat(
                        Stream.of(root),
                        FileTrees.scan(root, this::isSearched).stream().map(TreeEntry::file))
                .filter(SourceTree::hasLists)
                .sorted(Comparator.comparingInt(Path::getNameCount))
                .toList();
    }

    private boolean isSearched(TreeEntry entry) {
        Path folder = entry.file();
        if (!(entry.isFolder() || (entry.isLink() && leadsOutside(folder))) || isGenerated(entry)) {
            return false;
        }
        if (++foldersSeen > MAX_FOLDERS) {
            throw new SuperbuildException(root + " has more than " + MAX_FOLDERS
                    + " folders.\n  Run init in the folder that holds just the CMake projects.");
        }
        if (folder.getNameCount() - root.getNameCount() > MAX_DEPTH) {
            warn(entry.path() + " is more than " + MAX_DEPTH + " folders deep, and was not searched.");
            return false;
        }
        if (!Files.isReadable(folder) || !Files.isExecutable(folder)) {
            warn(entry.path() + " cannot be read, and was not searched.");
            return false;
        }
        return true;
    }

    /** A link within the tree would only show a project twice. */
    private boolean leadsOutside(Path link) {
        try {
            return hasLists(link) && !link.toRealPath().startsWith(root) && !root.startsWith(link.toRealPath());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The name "build" alone proves nothing: zstd and lz4 keep their projects in build/cmake. */
    private boolean isGenerated(TreeEntry entry) {
        Path folder = entry.file();
        String name = PathNames.fileName(entry.path());
        return name.startsWith(".")
                || GENERATED.contains(name)
                || folder.equals(buildFolder)
                || (name.equals("target") && Files.exists(folder.resolveSibling("pom.xml")))
                || OutputFolder.isMarked(folder)
                || (Files.exists(folder.resolve("CMakeCache.txt")) && (!hasLists(folder) || name.contains("build")))
                || MARKS_OF_TOOLS.stream().anyMatch(mark -> Files.exists(folder.resolve(mark)));
    }

    List<Statement> statements(Path script) throws IOException {
        List<Statement> statements = scripts.get(script);
        if (statements == null) {
            statements = parse(name(script), text(script));
            scripts.put(script, statements);
        }
        return statements;
    }

    private String text(Path script) throws IOException {
        if (!Files.isReadable(script)) {
            warn(name(script) + " cannot be read. Give this user access to it.");
            return "";
        }
        if (Files.size(script) > MAX_SCRIPT_BYTES) {
            warn(name(script) + " is larger than the limit of 4 MiB, and was not read.");
            return "";
        }
        String text = TextFiles.read(script);
        if (text.contains("\0")) {
            warn(name(script) + " is UTF-16 or binary, which CMake cannot read. Save it as UTF-8.");
            return "";
        }
        return text;
    }

    private static List<Statement> parse(String file, String text) {
        List<Statement> statements = new ArrayList<>();
        int line = 1;
        int lineStart = 0;
        int at = 0;
        for (Script.Call call : Script.parse(text)) {
            for (; at < call.start(); at++) {
                if (text.charAt(at) == '\n') {
                    line++;
                    lineStart = at + 1;
                }
            }
            statements.add(new Statement(call.name(), call.arguments(), new Position(file, line, at - lineStart + 1)));
        }
        return statements;
    }
}
