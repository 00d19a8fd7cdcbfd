package dev.superbuild.cmake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.superbuild.files.Digest;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Makes ctest start tests through a launcher, for which CMake has no setting before 3.29. ctest run by hand does not. */
public final class TestLaunchers {
    private static final String VARIABLE = "SUPERBUILD_TESTS";

    private final StringBuilder script = new StringBuilder();

    public static void instrument(Path buildFolder) throws IOException {
        if (DeclaredTest.mayExistIn(buildFolder)) {
            OwnedFolder.exclusive(buildFolder)
                    .rewrite(
                            buildFolder.resolve("CTestTestfile.cmake"),
                            text -> "cmake_language(EVAL CODE \"$ENV{" + VARIABLE + "}\")\n" + text);
        }
    }

    /** {@code namesakes} is the number of earlier tests with the same name. The words take the place of the test's program. */
    public void add(String test, int namesakes, List<String> words) {
        String code = words.stream().map(TestLaunchers::quoted).collect(joining(" "));
        script.append("set(superbuild_launcher_" + keyOf(test) + "_" + namesakes + " " + quoted(code) + ")\n");
    }

    /** Writes the launchers into the build folder, and returns the variable that makes ctest use them. */
    public Map<String, String> install(Path buildFolder) throws IOException {
        Path file = buildFolder.resolve(Hook.FOLDER).resolve("tests");
        OwnedFolder.exclusive(buildFolder)
                .write(file, script + Resources.text(TestLaunchers.class, "test-launchers.cmake"));
        return Map.of(VARIABLE, "include(" + quoted(PathNames.text(file)) + ")");
    }

    /** ctest reads its scripts by CMake's oldest rules, which expand {@code @NAME@} too. */
    private static String quoted(String text) {
        return Hook.quoted(text).replace("@", "\\@");
    }

    private static String keyOf(String test) {
        return HexFormat.of().formatHex(Digest.newSha256().digest(test.getBytes(UTF_8)));
    }
}
