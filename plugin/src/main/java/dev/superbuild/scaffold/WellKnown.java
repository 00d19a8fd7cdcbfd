package dev.superbuild.scaffold;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the names of common packages do not tell. */
final class WellKnown {
    private static final Pattern TOOLS =
            Pattern.compile("(?i)threads|pkgconfig|git|doxygen|sphinx|perl|python(\\d|interp)?|java|swig|bison|flex");
    private static final Pattern C_RUNTIME = Pattern.compile("c|m|dl|rt|pthreads?");

    /** By the {@link Offers#stem} of a package or pkg-config module. */
    private static final Map<String, List<String>> LIBRARIES = Map.ofEntries(
            entry("boost", List.of("boost_*")),
            entry("bzip2", List.of("bz2")),
            entry("curl", List.of("curl")),
            entry("curses", List.of("ncurses", "ncursesw", "tinfo")),
            entry("expat", List.of("expat")),
            entry("freetype", List.of("freetype")),
            entry("jpeg", List.of("jpeg")),
            entry("lzma", List.of("lzma")),
            entry("opencl", List.of("OpenCL")),
            entry("opengl", List.of("GL", "GLX", "OpenGL")),
            entry("openmp", List.of("gomp", "omp")),
            entry("openssl", List.of("ssl", "crypto")),
            entry("png", List.of("png16")),
            entry("sqlite3", List.of("sqlite3")),
            entry("tiff", List.of("tiff")),
            entry("vulkan", List.of("vulkan")),
            entry("x11", List.of("X11")),
            entry("xml2", List.of("xml2")),
            entry("zlib", List.of("z")),
            entry("zstd", List.of("zstd")));

    private WellKnown() {}

    /** Whether the host is meant to have it. A folder named "python" holds bindings, and not the interpreter. */
    static boolean isTool(Search search) {
        return (search.kind() == Search.Kind.PACKAGE ? TOOLS : C_RUNTIME)
                .matcher(search.name())
                .matches();
    }

    static List<String> libraries(String packageName) {
        return LIBRARIES.getOrDefault(Offers.stem(packageName), List.of());
    }

    /** Globs of the shared libraries that a search may bring in from the host, as far as its name tells. */
    static Stream<String> sharedLibraries(Search search) {
        List<String> known = libraries(search.name());
        List<String> own = List.of(search.name().replaceFirst("^lib", ""));
        List<String> names = switch (search.kind()) {
            case PACKAGE -> known;
            case PKG_CONFIG -> known.isEmpty() ? own : known;
            case LIBRARY -> own;
            case LINK -> LIBRARIES.values().stream().anyMatch(each -> each.contains(search.name())) ? own : List.of();
            case STEP -> List.of();
        };
        return names.stream().map(name -> "lib" + name + ".so*");
    }
}
