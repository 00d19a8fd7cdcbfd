package dev.superbuild.build.inputs;

import dev.superbuild.files.PathNames;
import dev.superbuild.process.Programs;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** PATH differs from one CI job to the next, so it counts only by what each look-up on it found. */
final class ProgramPath {
    private final Map<String, String> environment;
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<String, Integer> firstWithProgram = new ConcurrentHashMap<>();

    ProgramPath(Map<String, String> environment) {
        this.environment = environment;
        for (String folder : Programs.folders(environment)) {
            places.putIfAbsent(folder.replaceFirst("/+$", ""), places.size());
        }
    }

    /** The program's name, if a look-up on PATH would have tried this path. */
    Optional<String> lookedUpAt(String path) {
        Integer place = places.get(PathNames.parent(path.replace("//", "/")));
        String name = PathNames.fileName(path);
        if (place == null || name.isEmpty() || name.startsWith(".")) {
            return Optional.empty();
        }
        int first = firstWithProgram.computeIfAbsent(
                name,
                _ -> Programs.find(name, environment)
                        .map(found -> places.getOrDefault(PathNames.parent(PathNames.text(found)), Integer.MAX_VALUE))
                        .orElse(Integer.MAX_VALUE));
        return place <= first ? Optional.of(name) : Optional.empty();
    }
}
