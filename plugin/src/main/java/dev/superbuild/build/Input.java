package dev.superbuild.build;

import dev.superbuild.files.PathNames;
import dev.superbuild.git.GitHead;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One thing that a subproject's result depends on. */
record Input(Kind kind, String key) {
    /** The one input that depends on where the checkout lies. Every other value is the same in a clone. */
    static final Input PLACE = new Input(Kind.TOOLING, "the place of its source or build folder");

    /** A build folder depends on it, but a stage does not. */
    static final Input LAUNCHER = new Input(Kind.SETTING, "superbuild.launcher");

    static final Input PROCESSOR = new Input(Kind.MACHINE, "the processor that it is tuned to");
    static final Input HOST_NAME = new Input(Kind.MACHINE, "the machine whose GPU it is built for");

    static Input commitOf(Path source) {
        return new Input(Kind.COMMIT, PathNames.text(GitHead.topOf(source)));
    }

    /** The least that must be done again when an input changes. */
    enum Redo {
        EVERYTHING,
        CONFIGURE,
        /** Build and install; configure too if it read this input. */
        BUILD
    }

    /** In the order in which they are offered as the reason for a build. */
    enum Kind {
        /** Something that the build tool cannot see and that any command may depend on. */
        TOOLING(Redo.EVERYTHING, false, ""),
        COMPILER(Redo.EVERYTHING, true, "the compiler or linker "),
        /** The absolute path of an archive or patch that CMake applies only once for a build folder. */
        FETCHED(Redo.EVERYTHING, true, ""),
        /** What a flag such as {@code -march=native} stands for. */
        MACHINE(Redo.EVERYTHING, true, ""),
        SETTING(Redo.CONFIGURE, false, ""),
        /** An environment variable that the project's CMake code names. */
        VARIABLE(Redo.CONFIGURE, true, "environment variable "),
        /** Where PATH leads for a program's name. */
        PROGRAM(Redo.CONFIGURE, true, "the place on PATH of "),
        /** What the host has by the name of a header, library or package that configure looked for: in its usual
         * folders, or in the one that the key begins with. */
        OFFER(Redo.CONFIGURE, true, "the host's copy of "),
        /** What is built or installed, rather than how. */
        STEP(Redo.BUILD, false, ""),
        /** Relative to the source folder. */
        SOURCE(Redo.BUILD, false, "source file "),
        /** An absolute path, there or not. */
        FILE(Redo.BUILD, true, ""),
        /** The names that an absolute glob matches. */
        MATCHES(Redo.CONFIGURE, true, "the list of files matching "),
        /** The absolute path of a checkout that git was asked about. */
        COMMIT(Redo.CONFIGURE, true, "the git state of "),
        /** A dependency's whole dist. */
        DEPENDENCY(Redo.BUILD, false, "dependency "),
        /** {@code dependency/path}. For a shared library, only the names that it exports. */
        DEPENDENCY_FILE(Redo.CONFIGURE, false, ""),
        /** {@code dependency/path}: the bytes of a shared library. */
        LIBRARY_CODE(Redo.BUILD, false, "");

        final Redo redo;

        /** Whether only a build can tell which inputs of this kind there are. */
        final boolean discovered;

        final String label;

        Kind(Redo redo, boolean discovered, String label) {
            this.redo = redo;
            this.discovered = discovered;
            this.label = label;
        }

        /** Whether a key of this kind is an absolute path, or can be. */
        boolean namesPath() {
            return this == COMPILER
                    || this == FETCHED
                    || this == FILE
                    || this == MATCHES
                    || this == OFFER
                    || this == COMMIT;
        }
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
