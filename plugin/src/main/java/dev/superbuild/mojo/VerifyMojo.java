package dev.superbuild.mojo;

import dev.superbuild.archive.ReadLimits;
import dev.superbuild.goals.PackageGoal;
import dev.superbuild.goals.VerifyGoal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProjectHelper;
import org.jspecify.annotations.Nullable;

/** Checks that the archives make an SDK that works wherever it is unpacked, and fails with every finding at once. */
@Mojo(name = "verify", defaultPhase = LifecyclePhase.VERIFY, requiresProject = false, threadSafe = true)
public final class VerifyMojo extends ArchiveMojo {
    private final MavenProjectHelper helper;

    /** A folder of archives to check instead of this project's. Nothing is built, and no manifest is needed. */
    @Parameter(property = "superbuild.from")
    private @Nullable File from;

    /** An archive whose files add up to more bytes is refused. The default is 100 GB. */
    @Parameter(property = "superbuild.maxBytes")
    private @Nullable Long maxBytes;

    /** An archive with more entries is refused. The default is a million. */
    @Parameter(property = "superbuild.maxEntries")
    private @Nullable Integer maxEntries;

    @Inject
    public VerifyMojo(MavenProjectHelper helper) {
        this.helper = helper;
    }

    @Override
    void run() throws IOException {
        VerifyGoal goal = new VerifyGoal(ReadLimits.of(maxBytes, maxEntries));
        if (from != null) {
            Path folder = path(from);
            withArchives(folder, workspace -> goal.run(workspace, folder));
            return;
        }
        if (isLeftToAnotherJob()) {
            return;
        }
        PackageGoal packing = packageGoal();
        inWorkspace(workspace -> {
            new Attachments(helper, project, workspace.plan().machine()).attach(packing.release(workspace));
            return goal.run(workspace, packing);
        });
    }
}
