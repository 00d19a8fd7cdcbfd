package dev.superbuild.manifest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Project;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestErrorsTest {
    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp).cmake("a", "NONE", "");
    }

    @Test
    void everyErrorComesInOneRunWithItsPlaceAndTheNearestName() throws IOException {
        project.write("artifact-sdk.toml", "[components.lib.'a/stage']\nincludes = []")
                .manifest("""
                [options]
                testing = true
                [subprojects.amd-smi]
                source = "a"
                cmake_arg = []
                [subprojects.tests]
                source = "a"
                build_deps = ["amdsmi"]
                cmake_args = ["${options.testin}"]
                install = "no"
                if = { platform = "linus" }
                """);

        assertThatThrownBy(project::plan)
                .hasMessageContainingAll(
                        "superbuild.toml:5:1: unknown key \"cmake_arg\" in [subprojects.amd-smi].\n  Did you mean \"cmake_args\"?",
                        "superbuild.toml:8:15: subproject \"tests\" depends on \"amdsmi\", which is not declared.\n  Did you mean \"amd-smi\"?",
                        "superbuild.toml:9:15: ${options.testin}",
                        "Did you mean \"options.testing\"?",
                        "superbuild.toml:10:1: subprojects.tests.install is the string \"no\"",
                        "unknown platform \"linus\"",
                        "artifact-sdk.toml:2:1: unknown key \"includes\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            cmake_args =                           | superbuild.toml:3:
            cmake_args = '-DA=1'                   | must be a list of strings
            jobs = 0                               | 1 or more
            directory = '../out'                   | not a folder in the tree
            cmake_includes = ['gone.cmake']        | gone.cmake does not exist
            cmake_args = ['${env.NOT_SET_AT_ALL}'] | NOT_SET_AT_ALL is not set
            cmake_args = ['${open']                | no closing brace
            unless = { enabled = 'a' }             | unknown key "enabled"
            if = { options = { none = true } }     | option "none" is not declared
            if = { target = [] }                   | empty list
            env = { 'A B' = 'c' }                  | cannot be the name of an environment variable
            build_deps = ['a']                     | cycle: a -> a
            [subprojects.b]                        | has no "source"
            [subprojects.'../b']                   | cannot be the name of a subproject
            [artifacts.gone]                       | has no descriptor
            [[verify.waive]]                       | names no paths
            """)
    void aMistakeIsNamed(String line, String message) throws IOException {
        project.manifest("[subprojects.a]\nsource = 'a'\n" + line + "\n");

        assertThatThrownBy(project::plan)
                .isInstanceOf(SuperbuildException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aFileAsWindowsSavesItReadsTheSame() throws IOException {
        String text = "[subprojects.a]\nsource = \"a\"\ncmake_args = [\n\t'-DX=größe', \"C:\\\\new\",\n]\n";
        Plan clean = project.manifest(text).plan();

        assertThat(project.manifest("\uFEFF" + text.replace("\n", "\r\n")).plan())
                .isEqualTo(clean);
        assertThat(clean.subprojects().getFirst().cmakeArgs()).containsExactly("-DX=größe", "C:\\new");
    }

    @Test
    void aDescriptorWithoutComponentsIsAnError() throws IOException {
        project.manifest("[subprojects.a]\nsource = 'a'").write("artifact-x.toml", "# to do");

        assertThatThrownBy(project::plan).hasMessageContaining("artifact-x.toml: the descriptor names no component");
    }

    @Test
    void anotherEncodingIsNamedAsTheCause() throws IOException {
        Files.write(project.root.resolve("superbuild.toml"), "# é".getBytes(ISO_8859_1));

        assertThatThrownBy(project::plan).hasMessageContainingAll("superbuild.toml", "Save it as UTF-8");
    }

    @Test
    void sizeAndNestingPastTheLimitsAreRefused() throws IOException {
        project.manifest("a = " + "[".repeat(100_000));
        assertThatThrownBy(project::plan)
                .isInstanceOf(SuperbuildException.class)
                .hasMessageContaining("superbuild.toml:1:");

        project.manifest("#".repeat(ManifestReader.MAX_FILE_BYTES + 1));
        assertThatThrownBy(project::plan).hasMessageContaining("limit of 8 MiB");
    }
}
