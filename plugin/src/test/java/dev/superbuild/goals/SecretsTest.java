package dev.superbuild.goals;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Project;
import dev.superbuild.diagnostics.DiscreetOutput;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.TextFiles;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.testing.TestResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    private static final String SECRET = "pa$s \"w0rd\"-xyzzy";

    @TempDir
    Path temp;

    @ParameterizedTest
    @CsvSource({"env.TOKEN, TOKEN", "repo.password, REPO_PASSWORD", "options.api_token, SUPERBUILD_OPTION_API_TOKEN"})
    void aSecretIsInNoLogPlanOrReportEvenIfCommandsPrintIt(String reference, String variable) throws IOException {
        Project project = new Project(temp.resolve("project"));
        project.environment.put("TOKEN", SECRET);
        project.properties.put("repo.password", SECRET);
        project.options.put("api_token", reference.startsWith("options") ? SECRET : "");
        project.manifest("[options]\napi_token = ''\n[subprojects.a]\nsource = 'a'\ncmake_args = ['-DT=${%s}']"
                .formatted(reference));
        project.cmake("a", "NONE", """
            message(STATUS "configure has ${T}")
            string(REPEAT "long " 13 filler)
            message(WARNING "${filler}${T} is wrapped")
            add_custom_target(print ALL COMMAND echo ${T} VERBATIM)
            add_custom_target(fail COMMAND false ${T} VERBATIM)
            enable_testing()
            add_test(NAME t COMMAND sh -c "echo \\"$0\\"; exit 1" ${T})
            """);

        project.plan();
        List<String> shown = new ArrayList<>(project.console.infos);
        assertThat(project.test()).singleElement().matches(TestResult::failed);
        shown.addAll(project.console.warnings);
        project.replace("superbuild.toml", "source", "targets = ['fail']\nsource");
        assertThatThrownBy(project::build).hasMessageContaining("build of").hasMessageNotContaining("xyzzy");

        for (TreeEntry entry : FileTrees.scan(
                project.root.resolve("target"), each -> !each.path().endsWith("/tree"))) {
            shown.add(entry.isFile() ? TextFiles.read(entry.file()) : "");
        }
        assertThat(shown).noneMatch(text -> text.contains("xyzzy"));
        assertThat(project.read("logs/a/configure.log")).contains("configure has ${" + variable + "}");
    }

    @Test
    void aSecretIsHiddenWhereverTheOutputIsCut() throws IOException {
        Secrets secrets = new Secrets(Map.of("KEY", "first-liné\nsecond-line", "T", "first"));
        String text = "a first-liné" + ".".repeat(500) + "second-line first\nsecond%2Dline";
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            ByteArrayOutputStream log = new ByteArrayOutputStream();
            byte[] bytes = text.getBytes(UTF_8);
            try (OutputStream out = new DiscreetOutput(log, secrets)) {
                int at = 0;
                while (at < bytes.length) {
                    int length = Math.min(bytes.length - at, random.nextInt(40));
                    out.write(bytes, at, length);
                    at += length;
                }
            }
            assertThat(log.toString(UTF_8)).isEqualTo("a ${KEY}" + ".".repeat(500) + "${KEY} ${T}\n${KEY}");
        }
    }
}
