package dev.superbuild.mojo;

import dev.superbuild.goals.PlanGoal;
import java.io.IOException;
import org.apache.maven.plugins.annotations.Mojo;

/** Prints what is in the build, in which order and why, and what would be kept, restored or built. It builds nothing, and writes {@code plan.json} and {@code plan.dot}. */
@Mojo(name = "plan", threadSafe = true)
public final class PlanMojo extends PlannedMojo {
    @Override
    void run() throws IOException {
        inWorkspace(PlanGoal::run);
    }
}
