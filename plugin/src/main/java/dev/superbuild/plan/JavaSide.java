package dev.superbuild.plan;

import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.manifest.VerifySettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the subprojects of a Java project are told about it.
 *
 * @param headers the folder of its JNI headers
 * @param script the CMake code that acts on these settings
 */
public record JavaSide(Path jdk, Path headers, Path script) {
    private static final String JAVA_HOME = "JAVA_HOME";
    private static final List<Glob> JDK_LIBRARIES = Glob.all("libjvm.so", "libjawt.so");

    /** Adds to a subproject's own settings, which come later and so win. */
    void addTo(List<String> cmakeArgs, List<Path> cmakeIncludes, Map<String, String> env, boolean alone) {
        env.putIfAbsent(JAVA_HOME, PathNames.text(jdk));
        cmakeArgs.addAll(
                0,
                List.of(
                        "-DJAVA_HOME:PATH=" + env.get(JAVA_HOME),
                        "-DSUPERBUILD_JNI_HEADERS:PATH=" + PathNames.text(headers),
                        "-DSUPERBUILD_JNI_ALONE=" + Options.text(alone)));
        cmakeIncludes.add(0, script);
    }

    /** The JVM that loads a library brings its own libraries along. */
    VerifySettings allowingTheJdk(VerifySettings settings) {
        return new VerifySettings(
                Stream.concat(settings.systemLibraries().stream(), JDK_LIBRARIES.stream())
                        .toList(),
                settings.waivers());
    }
}
