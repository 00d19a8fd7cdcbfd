package dev.superbuild.build.inputs;

import dev.superbuild.cmake.Hook;
import dev.superbuild.files.PathNames;
import java.util.Set;

/** The files in a build folder in which tools keep their own memory. They are no command's input, and none's product. */
public final class Bookkeeping {
    private static final Set<String> NAMES =
            Set.of("compiler_depend.make", "compiler_depend.internal", "depend.make", "depend.internal");

    private Bookkeeping() {}

    /** For a name in the build folder itself. */
    public static boolean isAtTop(String name) {
        return name.equals(Hook.FOLDER)
                || name.equals("Testing")
                || name.startsWith(".ninja_")
                || name.startsWith("install_manifest");
    }

    /** For a path relative to the build folder, which may hold nested builds. */
    public static boolean includes(String path) {
        String name = PathNames.fileName(path);
        int slash = path.indexOf('/');
        String top = slash < 0 ? path : path.substring(0, slash);
        return top.equals(Hook.FOLDER)
                || path.startsWith("Testing/Temporary/LastTest")
                || path.startsWith("Testing/Temporary/CTest")
                || name.startsWith(".ninja_")
                || NAMES.contains(name)
                || path.contains("CMakeFiles/Progress")
                || path.endsWith("/.git/index");
    }

    /** Whether it lies inside the sources that FetchContent has downloaded. */
    static boolean isDownloadedSource(String path) {
        int end = path.indexOf('/', "_deps/".length());
        return path.startsWith("_deps/") && path.startsWith("-src/", end - "-src".length());
    }

    /** FetchContent's folders, which outlast a new configure unless they were edited. */
    public static boolean isDownload(String path) {
        if (!path.startsWith("_deps/")) {
            return false;
        }
        int end = path.indexOf('/', "_deps/".length());
        String folder = end < 0 ? path : path.substring(0, end);
        return folder.endsWith("-src") || folder.endsWith("-subbuild");
    }
}
