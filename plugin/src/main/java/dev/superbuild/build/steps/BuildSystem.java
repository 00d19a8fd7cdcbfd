package dev.superbuild.build.steps;

import dev.superbuild.build.inputs.Watch;
import dev.superbuild.build.relocate.Installation;
import dev.superbuild.build.stage.Stage;
import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.util.Optional;

/** How one subproject is configured, compiled and installed. When, and how much of it, is decided elsewhere. */
public interface BuildSystem {
    /** Starts from a build folder that has nothing of an earlier configure but its downloads. */
    Configured configure(Steps steps, Watch watch) throws IOException;

    /** Nothing if the commands of the build cannot be told apart. */
    Optional<BuildFiles> files(Configuration configuration);

    void compile(Configuration configuration, Steps steps, String step, Targets targets) throws IOException;

    Installation install(Configuration configuration, Steps steps) throws IOException;

    /** See {@link PathMaps#restoreWhereShipped}. */
    boolean restorePathMaps(Configuration configuration, Stage stage) throws IOException;
}
