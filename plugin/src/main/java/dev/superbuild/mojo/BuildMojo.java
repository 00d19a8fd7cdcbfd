package dev.superbuild.mojo;

import dev.superbuild.build.SubprojectResult;
import dev.superbuild.goals.AffectedGoal;
import dev.superbuild.goals.BuildGoal;
import dev.superbuild.goals.Workspace;
import dev.superbuild.jni.SharedLibraries;
import dev.superbuild.plan.Machine;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Configures, builds and stages each subproject that is not up to date, and assembles {@code dist/}. In a Java project,
 * the build sees the JNI headers and Maven's JDK, and the tests can load its libraries.
 */
@Mojo(name = "build", defaultPhase = LifecyclePhase.COMPILE, threadSafe = true)
public final class BuildMojo extends ChangeMojo {
    /**
     * Puts the shared libraries into the jar, below this folder and one for the machine: {@code native} gives
     * {@code native/linux-x86_64/libz.so}. By default the jar has none.
     */
    @Parameter(property = "superbuild.jarFolder")
    private @Nullable String jarFolder;

    @Override
    void run() throws IOException {
        inWorkspace(workspace -> {
            Optional<AffectedGoal> change = auditOrChange(workspace);
            if (given(jarFolder).isEmpty()) {
                javaProject().emptyJar();
            }
            if (workspace.settings().request().java().isEmpty()
                    && given(jarFolder).isEmpty()) {
                return change.isPresent() ? change.get().build(workspace) : BuildGoal.build(workspace);
            }
            // Java's tests and the jar need every library, whatever has changed.
            List<SubprojectResult> results = BuildGoal.build(workspace);
            handToJava(workspace);
            return results;
        });
    }

    private void handToJava(Workspace workspace) throws IOException {
        Machine machine = workspace.plan().machine();
        SharedLibraries libraries = SharedLibraries.in(workspace.plan().layout().sdk());
        Optional<String> folder = given(jarFolder);
        if (folder.isPresent()) {
            javaProject().fillJar(folder.get(), machine, libraries);
        }
        javaProject().warnIfNothingToLoad(libraries, workspace.console());
        if (machine.equals(Machine.host()) && !libraries.entries().isEmpty()) {
            TestLibraryPath.offer(session, project, libraries.searchPath());
        }
    }
}
