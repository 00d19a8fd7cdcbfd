package dev.superbuild.mojo;

import dev.superbuild.artifact.Coordinates;
import dev.superbuild.artifact.PublishedRelease;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.goals.UnpackGoal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.resolution.VersionRangeResolutionException;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.eclipse.aether.version.Version;

/** Finds the files of published releases through Maven's resolver: in the reactor first, then in repositories. */
record Releases(RepositorySystem system, MavenSession session, MavenProject project) {

    List<UnpackGoal.Dependency> ofProject() {
        return project.getDependencies().stream()
                .filter(each -> each.getType().equals("pom")
                        || PublishedRelease.isAttachment(Objects.toString(each.getClassifier(), ""), each.getType()))
                .map(each -> new UnpackGoal.Dependency(
                        release(new Coordinates(each.getGroupId(), each.getArtifactId(), each.getVersion())),
                        Objects.toString(each.getClassifier(), ""),
                        each.getType()))
                .toList();
    }

    List<UnpackGoal.Dependency> named(String text) {
        Matcher parts = Pattern.compile("([\\w.-]+):([\\w.-]+):([^:/\\\\\\s]+)").matcher(text);
        if (!parts.matches()) {
            throw new SuperbuildException("superbuild.release is \"" + text + "\".\n  Give GROUP:ARTIFACT:VERSION.");
        }
        return List.of(new UnpackGoal.Dependency(
                release(new Coordinates(parts.group(1), parts.group(2), parts.group(3))), "", "pom"));
    }

    private PublishedRelease release(Coordinates declared) {
        Coordinates exact = new Coordinates(declared.group(), declared.name(), version(declared));
        return new PublishedRelease(exact, (classifier, extension) -> find(artifact(exact, classifier, extension)));
    }

    /** The highest in a range. */
    private String version(Coordinates declared) {
        try {
            Version highest = system.resolveVersionRange(
                            session.getRepositorySession(),
                            new VersionRangeRequest(
                                    artifact(declared, "", "pom"), project.getRemoteProjectRepositories(), null))
                    .getHighestVersion();
            if (highest == null) {
                throw new SuperbuildException("No repository has a version of " + declared + ".\n  Check the range.");
            }
            return highest.toString();
        } catch (VersionRangeResolutionException failure) {
            throw new SuperbuildException(failure.getMessage() + "\n  Check the version of " + declared + ".", failure);
        }
    }

    private Optional<Path> find(Artifact artifact) {
        try {
            ArtifactRequest request = new ArtifactRequest(artifact, project.getRemoteProjectRepositories(), null);
            Path file = system.resolveArtifact(session.getRepositorySession(), request)
                    .getArtifact()
                    .getPath();
            // For a module that is compiled but not packed, some versions of Maven answer with its classes folder.
            return Optional.of(file).filter(Files::isRegularFile);
        } catch (ArtifactResolutionException failure) {
            if (failure.getResult().getExceptions().stream().allMatch(ArtifactNotFoundException.class::isInstance)) {
                return Optional.empty();
            }
            throw new SuperbuildException(
                    failure.getMessage() + "\n  Check the repository and its credentials, and run again with -U.",
                    failure);
        }
    }

    private static Artifact artifact(Coordinates coordinates, String classifier, String extension) {
        return new DefaultArtifact(
                coordinates.group(), coordinates.name(), classifier, extension, coordinates.version());
    }
}
