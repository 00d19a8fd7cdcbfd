package dev.superbuild.cmake;

import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Makes a project run the plugin's code after {@code project()}, without displacing any code of the user's. */
public final class ProjectInclude {
    private static final String CACHE_SCRIPT = "join-project.cmake";
    private static final Pattern IN_PRESET =
            Pattern.compile("(?m)^  (CMAKE_PROJECT_INCLUDE_BEFORE(?::\\w+)?)=\"(.*)\"$");

    private ProjectInclude() {}

    /**
     * A preset's variables override those of a cache script, but not those of the command line. So its value is moved there.
     *
     * @param listing what {@code cmake --preset NAME -N} prints
     */
    public static List<String> argumentsOfPreset(String listing) {
        return IN_PRESET
                .matcher(listing)
                .results()
                .map(variable -> "-D" + variable.group(1) + "=" + variable.group(2))
                .toList();
    }

    /** Writes the code into the build folder, and returns the arguments that go after all of the user's. */
    public static List<String> install(String code, Path source, Path buildFolder) throws IOException {
        OwnedFolder owner = OwnedFolder.exclusive(buildFolder);
        Path folder = buildFolder.resolve(Hook.FOLDER);
        owner.write(folder.resolve("hook.cmake"), code);
        for (String name : List.of(CACHE_SCRIPT, "before-project.cmake", "after-project.cmake")) {
            owner.write(folder.resolve(name), Resources.text(ProjectInclude.class, name));
        }
        String project = Script.read(source.resolve("CMakeLists.txt")).stream()
                .filter(call -> call.name().equals("project"))
                .flatMap(call -> call.arguments().stream().limit(1))
                .findFirst()
                .filter(name -> name.matches("[\\w.+-]+"))
                .orElse("");
        return List.of("-DSUPERBUILD_PROJECT_NAME=" + project, "-C", PathNames.text(folder.resolve(CACHE_SCRIPT)));
    }
}
