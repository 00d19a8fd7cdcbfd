package dev.superbuild.build.inputs;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.files.Digest;
import dev.superbuild.files.Glob;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the subprojects of a run share in making sense of the observer's logs. Any thread may use it. */
public final class Observations {
    final Probes probes;
    final ProgramPath programPath;
    final Map<String, Resolver.Resolved> systemPaths = new ConcurrentHashMap<>();

    private final List<Glob> passEnv;
    private final Map<String, Role> roles = new ConcurrentHashMap<>();
    private final Map<Digest, Set<String>> variablesByContent = new ConcurrentHashMap<>();
    private final Map<String, Boolean> needsNaming = new ConcurrentHashMap<>();

    public Observations(Probes probes, List<Glob> passEnv) {
        this.probes = probes;
        this.passEnv = passEnv;
        programPath = new ProgramPath(probes.host().environment());
    }

    public Probes probes() {
        return probes;
    }

    Role roleOf(String program) {
        return roles.computeIfAbsent(program, Role::of);
    }

    /** See {@link Variables#needsNaming}. */
    public boolean needsNaming(String variable) {
        return needsNaming.computeIfAbsent(variable, name -> Variables.needsNaming(name, passEnv));
    }

    Set<String> variablesIn(String path, Digest content) throws IOException {
        Set<String> names = variablesByContent.get(content);
        if (names == null) {
            names = VariableNames.inFile(path).stream()
                    .filter(this::needsNaming)
                    .collect(toSet());
            variablesByContent.put(content, names);
        }
        return names;
    }
}
