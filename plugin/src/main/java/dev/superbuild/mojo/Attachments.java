package dev.superbuild.mojo;

import dev.superbuild.archive.ArchiveName;
import dev.superbuild.artifact.PackedArchive;
import dev.superbuild.goals.PackageGoal;
import dev.superbuild.plan.Machine;
import java.nio.file.Path;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.MavenProjectHelper;

/** Attaches files for install and deploy. Each classifier names the machine, so platforms can share a version. */
record Attachments(MavenProjectHelper helper, MavenProject project, Machine machine) {
    void attach(PackageGoal.Release release) {
        release.records().forEach(each -> attach(each.stem(), each.extension(), each.file()));
        for (PackedArchive archive : release.archives()) {
            String type = archive.name().format().extension();
            attach(archive.name().stem(), type, archive.file());
            attach(archive.name().stem(), type + ArchiveName.CHECKSUM_SUFFIX, archive.checksumFile());
        }
    }

    private void attach(String name, String type, Path file) {
        String classifier = machine.classifier(name);
        boolean attached = project.getAttachedArtifacts().stream()
                .anyMatch(artifact -> classifier.equals(artifact.getClassifier()) && type.equals(artifact.getType()));
        if (!attached) {
            helper.attachArtifact(project, type, classifier, file.toFile());
        }
    }
}
