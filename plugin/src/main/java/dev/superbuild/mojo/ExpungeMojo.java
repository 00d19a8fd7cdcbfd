package dev.superbuild.mojo;

import dev.superbuild.goals.ExpungeGoal;
import java.io.IOException;
import org.apache.maven.plugins.annotations.Mojo;

/** Removes the folders of the named subprojects or artifacts. These are next built, not restored. What is disabled is spared. With none named, it removes all output. */
@Mojo(name = "expunge", threadSafe = true)
public final class ExpungeMojo extends PlannedMojo {
    @Override
    void run() throws IOException {
        withFolders(ExpungeGoal::run);
    }
}
