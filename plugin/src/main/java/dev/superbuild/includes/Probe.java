package dev.superbuild.includes;

import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The source that a compiler is given so that it describes itself, and four empty folders whose places in its search
 * path show where the user's would go.
 */
final class Probe {
    /** Macros that the probe defines where {@code true} is 1 in a condition, and where {@code #elifdef} works. */
    static final String HAS_TRUE = "__superbuild_true";

    static final String HAS_ELIFDEF = "__superbuild_elifdef";
    /** Begins the name of a macro that says that the rest of the name is built in. */
    static final String BUILT_IN = "__superbuild_built_in";

    static final String QUOTED = "superbuild-quoted";
    static final String ANGLED = "superbuild-angled";
    static final String SYSTEM = "superbuild-system";
    static final String AFTER = "superbuild-after";

    private static final String VALUES =
            "__LINE__ __COUNTER__ __INCLUDE_LEVEL__ __BASE_FILE__ __FILE_NAME__ __DATE__ __TIME__ __TIMESTAMP__"
                    + " __FLT_EVAL_METHOD__ __MODULE__";
    private static final String CALLS =
            "__has_builtin __has_constexpr_builtin __has_feature __has_extension __has_attribute __has_c_attribute"
                    + " __has_cpp_attribute __has_declspec_attribute __has_warning __is_identifier __building_module"
                    + " __is_target_arch __is_target_vendor __is_target_os __is_target_environment"
                    + " __is_target_variant_os __is_target_variant_environment _Pragma __pragma __identifier";
    private static final String OTHERS = "__FILE__ __has_include __has_include_next __has_embed";

    private final Path folder;

    Probe(Path folder) {
        this.folder = folder;
    }

    static Meaning builtIn(String name) {
        return switch (name) {
            case "__FILE__" -> Meaning.Plain.FILE;
            case "__has_include" -> Meaning.Plain.HAS_INCLUDE;
            case "__has_include_next" -> Meaning.Plain.HAS_INCLUDE_NEXT;
            case "__has_embed" -> Meaning.Plain.HAS_EMBED;
            default -> name.endsWith("__") ? Meaning.Plain.UNKNOWN_VALUE : Meaning.Plain.UNKNOWN_CALL;
        };
    }

    static String text() {
        StringBuilder text = new StringBuilder("#if true\n#define " + HAS_TRUE + " 1\n#endif\n" + "#if 0\n#elifndef "
                + HAS_ELIFDEF + "\n#define " + HAS_ELIFDEF + " 1\n#endif\n");
        for (String name : (VALUES + " " + CALLS + " " + OTHERS).split(" ", -1)) {
            text.append("#ifdef ")
                    .append(name)
                    .append("\n#define " + BUILT_IN)
                    .append(name)
                    .append("\n#endif\n");
        }
        return text.toString();
    }

    /** The driver goes by the extension, so the probe has that of the source. */
    String source(String extension) {
        return path("probe.".concat(extension));
    }

    /** The options that name the marker folders. */
    List<String> markers(boolean nvcc) {
        List<String> options = new ArrayList<>(List.of("-I", path(ANGLED), "-isystem", path(SYSTEM)));
        if (!nvcc) {
            options.addAll(List.of("-iquote", path(QUOTED), "-idirafter", path(AFTER)));
        }
        return options;
    }

    synchronized void write(String extension) throws IOException {
        OwnedFolder owner = OwnedFolder.exclusive(folder);
        for (String marker : List.of(QUOTED, ANGLED, SYSTEM, AFTER)) {
            owner.createFolder(folder.resolve(marker));
        }
        owner.writeIfChanged(PathNames.path(source(extension)), text());
    }

    private String path(String name) {
        return PathNames.text(folder.resolve(name));
    }
}
