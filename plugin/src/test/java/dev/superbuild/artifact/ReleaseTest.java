package dev.superbuild.artifact;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.superbuild.Archives;
import dev.superbuild.Project;
import dev.superbuild.RecordingConsole;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.Resources;
import dev.superbuild.goals.UnpackGoal;
import dev.superbuild.plan.Machine;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.cyclonedx.Version;
import org.cyclonedx.model.Bom;
import org.cyclonedx.model.Dependency;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReleaseTest {
    @TempDir
    Path root;

    /** app needs mid, which needs base; extra stands alone. The tree is given, so nothing is built. */
    private Project project(String folder) throws IOException {
        Project project = new Project(root.resolve(folder)).manifest("""
                [subprojects]
                base = { source = "." }
                mid = { source = ".", runtime_deps = ["base"] }
                app = { source = ".", runtime_deps = ["mid"] }
                extra = { source = "." }
                [artifacts.app]
                target_specific = true
                """);
        for (String name : List.of("base", "mid", "app", "extra")) {
            project.write(
                    "artifact-" + name + ".toml",
                    Stream.of("lib", "dev", "doc")
                            .map(component -> "[components.%s.\"%s/stage\"]\n".formatted(component, name))
                            .collect(joining()));
            project.write("tree/%1$s/stage/lib/lib%1$s.so".formatted(name), name);
            project.write("tree/%1$s/stage/include/%1$s.h".formatted(name), name);
        }
        project.tree = Optional.of(project.root.resolve("tree"));
        project.properties.putAll(Map.of("project.groupId", "org.example", "project.version", "1.0+a b"));
        return project;
    }

    @Test
    void theIndexIsValidAgainstItsSchema() throws IOException {
        Project project = project("one");
        List<PackedArchive> archives = project.pack();
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Resources.text(ReleaseIndex.class, "index.schema.json"));
        String index = project.read("artifacts/index_generic.json");

        assertThat(schema.validate(index, InputFormat.JSON)).isEmpty();
        assertThat(schema.validate(index.replace("sha256", "md5"), InputFormat.JSON))
                .isNotEmpty();
        assertThat(ReleaseIndex.read(project.output("artifacts/index_generic.json")))
                .isEqualTo(ReleaseIndex.of(project.plan(), archives));
    }

    @Test
    void theSbomIsValidCycloneDxAndLinksArtifactsToSubprojects() throws Exception {
        Project project =
                new Project(root).library("base", 1).program("app", "base").manifest("""
                [subprojects]
                base = { source = "base" }
                app = { source = "app", runtime_deps = ["base"] }
                """);
        project.properties.put("project.version", "1.0+a b");
        List<PackedArchive> archives = project.pack();
        File file = project.output("artifacts/sbom_generic.cdx.json").toFile();
        org.cyclonedx.parsers.JsonParser parser = new org.cyclonedx.parsers.JsonParser();

        assertThat(parser.validate(file, Version.VERSION_16)).isEmpty();
        Bom bom = parser.parse(file);
        assertThat(bom.getComponents().getFirst().getComponents())
                .extracting(archive -> archive.getHashes().getFirst().getValue())
                .isEqualTo(archives.stream().map(PackedArchive::sha256).toList());
        assertThat(bom.getDependencies().get(1).getDependencies())
                .extracting(Dependency::getRef)
                .containsExactly("subproject:app", "subproject:base");
    }

    @Test
    void bothAreReproducibleLeftAloneWhenRightAndPruned() throws IOException {
        Project one = project("one");
        Project two = project("another folder");
        one.pack();
        two.pack();
        assertThat(one.snapshot("artifacts")).isEqualTo(two.snapshot("artifacts"));

        Path sbom = Files.setLastModifiedTime(one.output("artifacts/sbom_generic.cdx.json"), FileTime.fromMillis(1000));
        one.pack();
        assertThat(Files.getLastModifiedTime(sbom).toMillis()).isEqualTo(1000);

        one.target = Optional.of("gfx1");
        one.pack();
        assertThat(one.snapshot("artifacts").keySet())
                .filteredOn(name -> name.endsWith(".json"))
                .containsExactly("index_gfx1.json", "sbom_gfx1.cdx.json");
    }

    @Test
    void oneArtifactBringsWhatItNeeds() throws IOException {
        Project project = project("one");
        project.pack();
        Path archives = project.output("artifacts");

        assertThat(Archives.unpack(archives, root.resolve("sdk"), "app"))
                .extracting(ArchiveName::artifact)
                .containsOnly("app", "mid", "base");

        Files.delete(archives.resolve("base_lib_generic.tar.zst"));
        assertThatThrownBy(() -> Archives.unpack(archives, root.resolve("sdk"), "app"))
                .hasMessageContaining("base_lib_generic.tar.zst is needed");
    }

    @Test
    void dependenciesStandForAWholeReleaseOrForOneArchiveAndItsNeeds() throws IOException {
        Project project = project("one");
        project.target = Optional.of("gfx1");
        project.pack();
        String machine = "-" + Machine.host().classifier();
        PublishedRelease release = new PublishedRelease(
                new Coordinates("g", "a", "1"),
                (classifier, extension) -> Optional.of(
                                project.output("artifacts").resolve(classifier.replace(machine, "") + "." + extension))
                        .filter(Files::exists));
        UnpackGoal.Dependency whole = new UnpackGoal.Dependency(release, "", "pom");

        assertThat(unpack(whole, List.of(), List.of("gfx1"))).hasSize(12);
        assertThat(unpack(whole, List.of("mid"), List.of("gfx1"))).hasSize(6);
        assertThat(unpack(new UnpackGoal.Dependency(release, "index_gfx1" + machine, "json"), List.of(), List.of()))
                .hasSize(12);
        assertThat(unpack(
                        new UnpackGoal.Dependency(release, "app_dev_gfx1" + machine, "tar.zst"), List.of(), List.of()))
                .containsExactlyInAnyOrder(
                        "app_dev_gfx1",
                        "app_lib_gfx1",
                        "mid_lib_generic",
                        "mid_dev_generic",
                        "base_lib_generic",
                        "base_dev_generic");
        assertThatThrownBy(() -> unpack(whole, List.of(), List.of()))
                .hasMessageContainingAll("g:a:1 has no index", "superbuild.target");
    }

    private List<String> unpack(UnpackGoal.Dependency dependency, List<String> artifacts, List<String> targets)
            throws IOException {
        UnpackRequest request = new UnpackRequest(
                new UnpackFilter(artifacts, List.of(), targets),
                root.resolve("sdk"),
                true,
                true,
                ReadLimits.DEFAULT,
                2);
        return new UnpackGoal(request, Machine.host(), new RecordingConsole())
                .fromDependencies(List.of(dependency)).stream()
                        .map(ArchiveName::stem)
                        .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{",
                "{\"format_version\": 2}",
                "{\"format_version\": \"x\"}",
                "{\"format_version\": 1, \"platform\": null}"
            })
    void anIndexThatCannotBeReadIsNamed(String text) throws IOException {
        Path file = Files.writeString(root.resolve("index_generic.json"), text);

        assertThatThrownBy(() -> ReleaseFolder.read(root))
                .isInstanceOf(SuperbuildException.class)
                .hasMessageContaining(file.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"index_generic.json", "app_lib_generic.tar.zst.sha256sum"})
    void anArchiveThatAFileNamesMustBeThereUnlessItIsLeftOut(String namedBy) throws IOException {
        Path archives = root.resolve("archives");
        Archives.of("s").file("s/a", "").write(archives, "base_lib_generic");
        Files.writeString(archives.resolve(namedBy), """
        {"format_version": 1, "platform": "linux", "processor": "x86_64", "target": "generic", "artifacts": [
          {"name": "app", "target": "generic", "needs": [],
           "archives": [{"file": "app_lib_generic.tar.zst", "sha256": "0", "size": 1}]}]}""");

        assertThatThrownBy(() -> Archives.unpack(archives, root.resolve("sdk")))
                .hasMessageContainingAll("app_lib_generic.tar.zst is needed", namedBy);
        assertThat(root.resolve("sdk")).doesNotExist();
        assertThat(Archives.unpack(archives, root.resolve("sdk"), "base")).hasSize(1);
    }
}
