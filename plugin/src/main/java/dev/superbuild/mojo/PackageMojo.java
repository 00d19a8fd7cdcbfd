package dev.superbuild.mojo;

import dev.superbuild.goals.PackageGoal;
import java.io.IOException;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.project.MavenProjectHelper;

/** Builds, splits the stages into components, writes their archives with an index and an SBOM, and attaches them. */
@Mojo(name = "package", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class PackageMojo extends ArchiveMojo {
    private final MavenProjectHelper helper;

    @Inject
    public PackageMojo(MavenProjectHelper helper) {
        this.helper = helper;
    }

    @Override
    void run() throws IOException {
        if (isLeftToAnotherJob()) {
            return;
        }
        PackageGoal goal = packageGoal();
        inWorkspace(workspace -> {
            PackageGoal.Release release = goal.release(workspace);
            new Attachments(helper, project, workspace.plan().machine()).attach(release);
            return release;
        });
    }
}
