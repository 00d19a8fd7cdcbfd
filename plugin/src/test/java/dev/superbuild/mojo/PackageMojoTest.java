package dev.superbuild.mojo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Files;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.maven.api.plugin.testing.InjectMojo;
import org.apache.maven.api.plugin.testing.MojoParameter;
import org.apache.maven.api.plugin.testing.MojoTest;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;
import org.apache.maven.plugin.MojoFailureException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@MojoTest(realRepositorySession = true)
class PackageMojoTest extends MojoTestBase {
    @BeforeEach
    void writeProject() throws IOException {
        project.setArtifact(new DefaultArtifact(
                "org.example", "my_sdk", "4.5", null, "pom", null, new DefaultArtifactHandler("pom")));
        writeCMakeProject("src/main/cpp");
        write("artifact-api.toml", "[components.dev.\"my_sdk/stage\"]\n");
    }

    @Test
    @InjectMojo(goal = "package")
    @MojoParameter(name = "format", value = "zip")
    @MojoParameter(name = "platform", value = "windows")
    @MojoParameter(name = "processor", value = "aarch64")
    void eachFileIsAttachedOnceUnderTheMachinesClassifier(PackageMojo mojo) throws Exception {
        mojo.execute();
        mojo.execute();

        assertThat(project.getAttachedArtifacts())
                .map(Artifact::getId)
                .containsExactlyInAnyOrder(
                        "org.example:my_sdk:json:index_generic-windows-aarch_64:4.5",
                        "org.example:my_sdk:cdx.json:sbom_generic-windows-aarch_64:4.5",
                        "org.example:my_sdk:zip:api_dev_generic-windows-aarch_64:4.5",
                        "org.example:my_sdk:zip.sha256sum:api_dev_generic-windows-aarch_64:4.5");
        assertThat(project.getAttachedArtifacts())
                .allSatisfy(artifact -> assertThat(artifact.getFile()).isFile());
    }

    @Test
    void packageDoesNotRepeatTheBuildOfTheSameRun(
            @InjectMojo(goal = "build") BuildMojo build, @InjectMojo(goal = "package") PackageMojo pack)
            throws Exception {
        build.execute();
        pack.execute();

        assertThat(ofSubprojects("report.json", "outcome"))
                .map(JsonElement::getAsString)
                .containsExactly("built");
        assertThat(output("artifacts/api_dev_generic.tar.zst")).isRegularFile();
    }

    @Test
    @InjectMojo(goal = "package")
    @MojoParameter(name = "format", value = "tar.gz")
    @MojoParameter(name = "outputTimestamp", value = "2020-02-02T03:00:00+01:00")
    void entriesCarryTheOutputTimestamp(PackageMojo mojo) throws Exception {
        mojo.execute();

        try (var tar = new TarArchiveInputStream(
                new GZIPInputStream(Files.newInputStream(output("artifacts/api_dev_generic.tar.gz"))))) {
            assertThat(tar.getNextEntry().getLastModifiedTime().toInstant()).isEqualTo("2020-02-02T02:00:00Z");
        }
    }

    @Test
    @InjectMojo(goal = "package")
    @MojoParameter(name = "format", value = "rar")
    void anUnknownFormatIsRefusedBeforeAnythingIsBuilt(PackageMojo mojo) throws Exception {
        assertThatThrownBy(mojo::execute)
                .isInstanceOf(MojoFailureException.class)
                .hasMessageContainingAll("rar", "tar.zst");
        assertThat(output("tree")).doesNotExist();
        assertThat(json("report.json").get("failure").getAsString()).contains("rar");
    }
}
