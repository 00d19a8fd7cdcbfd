package dev.superbuild.build.inputs;

import dev.superbuild.files.PathNames;
import dev.superbuild.files.StateFile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One thing that a subproject's result depends on. */
public record Input(Kind kind, String key) {
    /** The one input that depends on where the checkout lies. Every other value is the same in a clone. */
    public static final Input PLACE = new Input(Kind.TOOLING, "the place of its source or build folder");

    public static final Input PROCESSOR = new Input(Kind.MACHINE, "the processor that it is tuned to");
    public static final Input HOST_NAME = new Input(Kind.MACHINE, "the machine whose GPU it is built for");

    /** Of a build that was not observed. It has a value only where the user accepts such builds. */
    public static final Input TRUST = new Input(Kind.TRUST, "superbuild.cache.unobserved");

    /** CMake's {@code find_package} also searches beside each folder on PATH. */
    public static final Input PACKAGES_ON_PATH =
            new Input(Kind.PACKAGES, "the list of folders on PATH that have CMake packages");

    /** A compiled program is searched for all names in capitals, but for other names only while they are set. */
    public static final Input LOWER_CASE_NAMES =
            new Input(Kind.NAMES, "the list of environment variables in lower case");

    /** In the order in which they are offered as the reason for a build. */
    public enum Kind {
        /** A setting that any command may depend on, so that a build folder does not outlast it. */
        TOOLING(false, false, ""),
        /** A setting that reaches the build only through configure. */
        SETTING(false, false, ""),
        /** What is installed, rather than how it is built. */
        STEP(false, false, ""),
        TRUST(true, false, ""),
        /** What a flag such as {@code -march=native} stands for. */
        MACHINE(true, false, ""),
        /** An environment variable that one of the project's files names. */
        VARIABLE(true, false, "environment variable "),
        NAMES(true, false, ""),
        /** Relative to the source folder. */
        SOURCE(false, false, "source file "),
        /** The content and mode of a file that was read or run. */
        FILE(true, true, ""),
        /** The soname, needs and symbols of a shared library that a linker or CMake read at configure. */
        INTERFACE(true, true, "the interface of "),
        /** The target of a link that led to another input. */
        LINK(true, true, "the link "),
        /** Whether a path exists, its kind, and whether it is executable. */
        PROBE(true, true, ""),
        /** The names in a folder. */
        LISTING(true, true, "the list of files in "),
        /** Where PATH leads for a program's name. */
        PROGRAM(true, false, "the place on PATH of "),
        PACKAGES(true, false, ""),
        /** The top of a checkout that git was asked about. */
        COMMIT(true, true, "the git state of "),
        /** A dependency's whole dist. */
        DEPENDENCY(false, false, "dependency ");

        /** Whether only a build can tell which inputs of this kind there are. */
        public final boolean observed;

        /** Whether the key is an absolute path, with no link on the way to it. */
        public final boolean namesPath;

        private final String label;

        Kind(boolean observed, boolean namesPath, String label) {
            this.observed = observed;
            this.namesPath = namesPath;
            this.label = label;
        }
    }

    public boolean isWithin(String folder) {
        return kind.namesPath && PathNames.isWithin(key, folder);
    }

    public void write(DataOutputStream out) throws IOException {
        StateFile.writeText(out, kind.name());
        StateFile.writeText(out, key);
    }

    public static Input read(DataInputStream in) throws IOException {
        return new Input(Kind.valueOf(StateFile.readText(in)), StateFile.readText(in));
    }

    // Written out: the generated ones start slowly, and a run with no change does little else than look these up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Input input && input.kind == kind && input.key.equals(key);
    }

    @Override
    public int hashCode() {
        return 31 * key.hashCode() + kind.hashCode();
    }

    @Override
    public String toString() {
        return kind.label + key;
    }
}
