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
    private final Map<Digest, Set<Input>> variablesByContent = new ConcurrentHashMap<>();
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

    /** The variables that need naming, of those that a file with this content names. */
    Set<Input> variablesIn(String path, Digest content) throws IOException {
        Set<Input> variables = variablesByContent.get(content);
        if (variables == null) {
            Set<String> set = probes.host().environment().keySet().stream()
                    .filter(this::needsNaming)
                    .collect(toSet());
            variables = VariableNames.inFile(path, set).stream()
                    .filter(input -> input.kind() != Input.Kind.VARIABLE || needsNaming(input.key()))
                    .collect(toSet());
            variablesByContent.put(content, variables);
        }
        return variables;
    }

    /** The variables that are set, and that reach a test only if it names them. */
    public List<String> withheldFromTests() {
        return probes.host().environment().keySet().stream()
                .filter(name -> needsNaming(name) && !Variables.isOfTests(name))
                .toList();
    }

    /** Stands for the variables that reach every test, and are in no key of a build. */
    public Digest variablesOfTests() throws IOException {
        Inputs variables = new Inputs();
        for (String name : probes.host().environment().keySet()) {
            if ((Variables.isOfTests(name) && needsNaming(name)) || name.equals("VERBOSE")) {
                variables.put(Input.Kind.VARIABLE, name, probes.valueOf(new Input(Input.Kind.VARIABLE, name)));
            }
        }
        return variables.digest();
    }
}
