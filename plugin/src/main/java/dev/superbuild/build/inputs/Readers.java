package dev.superbuild.build.inputs;

import dev.superbuild.build.inputs.Access.Operation;
import dev.superbuild.files.PathNames;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Who read which file in one command. That decides whether a build tool would notice its change, and whether it may name variables. */
final class Readers {
    private final Territory territory;
    private final Set<String> opened = new HashSet<>();

    /** The files that were read by something that could have done anything with them. */
    private final Set<String> untracked = new HashSet<>();

    /** The files that may name variables, and those that do so only if the command runs what it compiled. */
    private final Set<String> scripts = new HashSet<>();

    private final Set<String> compiled = new HashSet<>();
    private boolean runsOwnProgram;

    Readers(Territory territory) {
        this.territory = territory;
    }

    void addProgram(String path) {
        runsOwnProgram |= territory.isInBuild(path);
    }

    void add(String path, Access access, Role role) {
        if (access.operation() == Operation.PROBE && role != Role.LAUNCHER) {
            if (role != Role.BUILD_TOOL) {
                untracked.add(path);
            }
            return;
        }
        opened.add(path);
        boolean runs = access.operation() == Operation.EXECUTE;
        boolean buildFile = territory.isInBuild(path)
                && (role == Role.BUILD_TOOL || (role == Role.CMAKE && path.contains("/CMakeFiles/")));
        if (runs || !(role == Role.COMPILER || role == Role.LINKER || buildFile)) {
            untracked.add(path);
        }
        boolean own = territory.isOfTheProject(path);
        if (role == Role.CMAKE && !runs) {
            // All else that CMake reads, it only copies or searches. Its find modules read variables on the project's
            // behalf.
            if (VariableNames.isCMakeCode(path)
                    ? !buildFile
                            && (!path.contains("/Modules/")
                                    || own
                                    || PathNames.fileName(path).startsWith("Find"))
                    : own && path.endsWith(".json")) {
                scripts.add(path);
            }
        } else if (own && !buildFile) {
            if (runs || role == Role.OTHER || role == Role.BUILD_TOOL) {
                scripts.add(path);
            } else if (role == Role.COMPILER) {
                compiled.add(path);
            }
        }
    }

    /** Whether only compilers and linkers read the file. */
    boolean isTracked(String path) {
        return opened.contains(path) && !untracked.contains(path);
    }

    Collection<String> filesThatNameVariables() {
        return runsOwnProgram
                ? Stream.concat(scripts.stream(), compiled.stream()).toList()
                : scripts;
    }
}
