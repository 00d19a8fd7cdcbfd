package dev.superbuild.cmake;

import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Glob;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What CMake found out about the system and the compilers. A build folder that is given it configures as it would the
 * second time, without running any compiler.
 *
 * @param files by their path in a build folder
 */
public record Detection(Map<String, String> files) {
    private static final String SCRIPT = Hook.FOLDER + "/detected.cmake";
    private static final Pattern DETECTED =
            Pattern.compile("CMAKE_(UNAME|EXECUTABLE_FORMAT|PLATFORM_INFO_INITIALIZED|\\w+_COMPILER(_ARG1)?)");

    public static Detection read(Path buildFolder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        for (String path : FileTrees.find(buildFolder, new Glob("CMakeFiles/*/CMake*.cmake"), entry -> true)) {
            files.put(path, TextFiles.read(buildFolder.resolve(path)));
        }
        CMakeCache cache = CMakeCache.of(buildFolder);
        StringBuilder script = new StringBuilder();
        new TreeMap<>(cache.entries()).forEach((name, entry) -> {
            if (entry.type().equals("FILEPATH") || DETECTED.matcher(name).matches()) {
                String value = entry.value().replaceFirst("^'(.*)'$", "$1");
                script.append("set(" + name + " " + Hook.quoted(value) + " CACHE " + entry.type() + " \"\" FORCE)\n");
                script.append(cache.value(name + "-ADVANCED").isEmpty() ? "" : "mark_as_advanced(" + name + ")\n");
            }
        });
        files.put(SCRIPT, script.toString());
        return new Detection(files);
    }

    public boolean mentions(Path folder) {
        return files.values().stream().anyMatch(text -> text.contains(PathNames.text(folder)));
    }

    /** Returns the arguments that make configure take it. They go after the user's definitions. */
    public List<String> install(Path buildFolder) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            OwnedFolder.exclusive(buildFolder).write(buildFolder.resolve(file.getKey()), file.getValue());
        }
        return List.of("-C", PathNames.text(buildFolder.resolve(SCRIPT)));
    }
}
