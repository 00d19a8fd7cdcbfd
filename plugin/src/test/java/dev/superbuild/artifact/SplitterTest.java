package dev.superbuild.artifact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.diagnostics.SuperbuildException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitterTest {
    @TempDir
    Path temp;

    private Sdk sdk;

    @BeforeEach
    void start() {
        sdk = new Sdk(temp);
        sdk.format = ArchiveFormat.TAR_GZ;
    }

    @Test
    void allErrorsComeAtOnceAndNothingIsWritten() throws IOException {
        sdk.descriptor("demo", """
                [components.lib."a"]
                [components.lib."b"]
                [components.lib."gone"]
                """);
        sdk.file("a/lib/libx.so", "one");
        sdk.file("b/lib/libx.so", "two");
        sdk.file("a/share/new.txt", "");
        Sdk.run(temp, "mkfifo", sdk.at("a/lib/pipe.so").toString());

        assertThatThrownBy(sdk::pack)
                .isInstanceOf(SuperbuildException.class)
                .hasMessageContainingAll(
                        "artifact-demo.toml:3:",
                        "\"gone\" does not exist",
                        "collision at \"lib/libx.so\"",
                        "a/lib/libx.so",
                        "b/lib/libx.so",
                        "share/new.txt",
                        "a/lib/pipe.so cannot be packed");
        assertThat(sdk.archives).doesNotExist();
    }

    @Test
    void withoutStrictTheFirstFileKeepsAContestedPath() throws IOException {
        sdk.descriptor("demo", "[components.lib.b]\n[components.lib.a]\n[components.lib.gone]");
        sdk.file("a/libx.so", "one");
        sdk.file("b/libx.so", "two");
        sdk.file("a/new.txt", "");
        sdk.strict = false;

        assertThat(sdk.split()).isEqualTo(Map.of("demo_lib", List.of("b/libx.so")));
        assertThat(String.join("\n", sdk.console.warnings)).contains("collision", "new.txt", "\"gone\"");
    }

    @Test
    void anIdenticalCopyCountsAsShippedWhetherOrNotItIsClaimed() throws IOException {
        sdk.descriptor("demo", "[components.lib.a]\n[components.lib.b]\n[components.doc.c]");
        for (String folder : List.of("a", "b", "c")) {
            sdk.file(folder + "/libx.so", "same");
        }

        assertThat(sdk.split()).isEqualTo(Map.of("demo_lib", List.of("a/libx.so"), "demo_doc", List.of()));
        assertThat(sdk.console.warnings).isEmpty();

        sdk.file("c/libx.so", "other");
        assertThatThrownBy(sdk::split).hasMessageContainingAll("collision", "c/libx.so");
    }

    @Test
    void excludingOneOfTwoFilesSettlesACollision() throws IOException {
        sdk.descriptor("demo", """
                options.unmatched_exclude = "libx.so"
                [components.lib.a]
                [components.lib.b]
                exclude = "libx.so"
                """);
        sdk.file("a/libx.so", "one");
        sdk.file("b/libx.so", "two");

        assertThat(sdk.split()).isEqualTo(Map.of("demo_lib", List.of("a/libx.so")));
    }

    @ParameterizedTest
    @CsvSource({"a, b", "b, a"})
    void aLinkCollidesWithAFolderOfAnotherArtifact(String withLink, String withFolder) throws IOException {
        sdk.descriptor("one", "[components.run.a]");
        sdk.descriptor("two", "[components.run.b]");
        sdk.link(withLink + "/lib64", "lib");
        sdk.file(withFolder + "/lib64/x", "");
        sdk.file(withFolder + "/lib64/y", "");

        assertThatThrownBy(sdk::split)
                .message()
                .containsOnlyOnce("collision at \"lib64\": a file and a folder")
                .contains(withLink + "/lib64", withFolder + "/lib64/x");
    }

    @Test
    void oneFileInTwoArchivesIsAWarning() throws IOException {
        sdk.descriptor("demo", "[components.lib.a]\n[components.extra.a]");
        sdk.file("a/libx.so", "");

        assertThat(sdk.split().values()).containsExactly(List.of("a/libx.so"), List.of("a/libx.so"));
        assertThat(sdk.console.warnings).singleElement().asString().contains("demo_lib", "demo_extra", "libx.so");
    }

    @Test
    void aFileThatAnotherDescriptorClaimsIsAccountedFor() throws IOException {
        sdk.descriptor("one", "[components.lib.a]");
        sdk.descriptor("two", "[components.run.\"a/tools\"]");
        sdk.notPacked.add("two");
        sdk.file("a/libx.so", "");
        sdk.file("a/tools/tool", "");

        assertThat(sdk.split()).isEqualTo(Map.of("one_lib", List.of("a/libx.so")));
    }

    @Test
    void aNestedFolderIsListedFirstAndItsFilesShipOnce() throws IOException {
        sdk.descriptor("demo", "[components.lib.a]\n[components.lib.\"a/opt/inner\"]");
        sdk.file("a/lib/libx.so", "");
        sdk.file("a/opt/inner/lib/liby.so", "");

        PackedArchive archive = sdk.pack().getFirst();

        assertThat(sdk.list(archive))
                .containsExactly(
                        "artifact_manifest.txt",
                        "a/lib/",
                        "a/lib/libx.so",
                        "a/opt/inner/lib/",
                        "a/opt/inner/lib/liby.so");
        assertThat(Sdk.run(temp, "tar", "-xOf", archive.file().toString(), "artifact_manifest.txt"))
                .isEqualTo("a/opt/inner\na\n");
    }

    @Test
    void onlyClaimedEmptyFoldersAndParentsAreShipped() throws IOException {
        sdk.descriptor("demo", "[components.lib.a]\n[components.dev.a]\n[components.doc.a]");
        sdk.file("a/include/x/libx.so", "");
        Files.createDirectories(sdk.at("a/lib/cmake"));
        Files.createDirectories(sdk.at("a/unclaimed"));

        List<PackedArchive> archives = sdk.pack();

        assertThat(sdk.list(archives.getFirst()))
                .containsExactly("artifact_manifest.txt", "a/include/", "a/include/x/", "a/include/x/libx.so");
        assertThat(sdk.list(archives.get(1))).containsExactly("artifact_manifest.txt", "a/lib/", "a/lib/cmake/");
        assertThat(sdk.list(archives.get(2))).containsExactly("artifact_manifest.txt");
    }

    @Test
    void aBareRunRuleThatSwallowsNamedFilesGetsOneWarningWithBothRules() throws IOException {
        sdk.descriptor("demo", """
                [components.run.a]
                [components.test.a]
                include = "bin/benchmark_*"
                """);
        sdk.file("a/bin/benchmark_1", "");
        sdk.file("a/bin/benchmark_2", "");
        sdk.file("a/bin/tool", "");

        assertThat(sdk.split().get("demo_run")).hasSize(3);
        assertThat(sdk.console.warnings)
                .singleElement()
                .asString()
                .contains("toml:1:", "[components.run.\"a\"]", "toml:2:", "[components.test.\"a\"]", "2 files");
    }

    @Test
    void foldersThatAreOffAreNotPackedAndOptionalOnesMayBeMissing() throws IOException {
        sdk.descriptor("demo", """
                [components.run.a]
                [components.run."a/stale"]
                [components.run.absent]
                [components.run.maybe]
                optional = "linux"
                """);
        sdk.foldersOff = Set.of("a/stale", "absent");
        sdk.file("a/tool", "");
        sdk.file("a/stale/old", "");

        assertThat(sdk.split()).isEqualTo(Map.of("demo_run", List.of("a/tool")));
    }

    @Test
    void aFolderThatIsOptionalOnAnotherPlatformMustExist() throws IOException {
        sdk.descriptor("demo", "[components.run.a]\noptional = \"windows\"");

        assertThatThrownBy(sdk::split).hasMessageContaining("\"a\" does not exist");
    }

    @Test
    void aNameThatIsNotUtf8IsRefusedAndNotRenamed() throws IOException {
        sdk.descriptor("demo", "[components.run.a]");
        sdk.strict = false;
        Sdk.run(sdk.at("a/x").getParent(), "sh", "-c", "touch \"$(printf 'caf\\351')\"");

        assertThatThrownBy(sdk::split).hasMessageContainingAll("a/caf", "not UTF-8");
    }

    @Test
    void theRestOfAStageIsUnclaimedIfOnlyItsSubfoldersAreNamed() throws IOException {
        sdk.descriptor("demo", "options.unmatched_exclude = 'var/**'\n[components.run.\"a/stage/share\"]");
        sdk.descriptor("other", "[components.run.\"a/stage/bin\"]");
        for (String path : List.of("share/x", "bin/tool", "var/ignored", "etc/forgotten")) {
            sdk.file("a/stage/" + path, "");
        }

        assertThatThrownBy(sdk::split).hasMessageContainingAll("1 file in \"a/stage\"", "etc/forgotten");
    }
}
