package dev.superbuild.mojo;

import dev.superbuild.goals.InitGoal;
import dev.superbuild.scaffold.InitRequest;
import java.io.File;
import java.io.IOException;
import java.util.Optional;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Writes a manifest and a descriptor for the CMake projects that it finds, and a POM if there is none. It overwrites
 * nothing.
 */
@Mojo(name = "init", threadSafe = true, requiresProject = false, aggregator = true)
public final class InitMojo extends SuperbuildMojo {
    /** The manifest to write. The default is {@code superbuild.toml}. */
    @Parameter(property = "superbuild.manifest")
    private @Nullable File manifest;

    @Parameter(defaultValue = "${plugin}", readonly = true, required = true)
    private PluginDescriptor plugin;

    @Override
    void run() throws IOException {
        Optional<String> artifactId =
                project.getFile() == null ? Optional.empty() : Optional.of(project.getArtifactId());
        InitGoal.run(
                new InitRequest(
                        path(new File(".")), optionalPath(manifest), artifactId, buildFolder(), plugin.getVersion()),
                console());
        if (artifactId.isPresent() && project.getPlugin(plugin.getPluginLookupKey()) == null) {
            String coordinates = plugin.getPluginLookupKey() + ":" + plugin.getVersion();
            console()
                    .info("The POM does not use the plugin yet. "
                            + (new JavaCompilation(project).hasSources()
                                    ? "Add " + coordinates + " to its plugins, with an execution of the goal build."
                                    : "Set <packaging>superbuild</packaging>, and add " + coordinates
                                            + " to its plugins with <extensions>true</extensions>."));
        }
        console().info("\"mvn superbuild:plan\" shows the build, and \"mvn verify\" runs it.");
    }
}
