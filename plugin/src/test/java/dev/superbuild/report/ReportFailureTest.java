package dev.superbuild.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.superbuild.Project;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.goals.BuildGoal;
import dev.superbuild.goals.PackageGoal;
import dev.superbuild.goals.TestGoal;
import dev.superbuild.goals.VerifyGoal;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.TestPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportFailureTest {
    private static final String MANIFEST = "[subprojects.a]\nsource = 'a'\n";
    private static final String INSTALL = "install(FILES CMakeLists.txt DESTINATION share)\n";

    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp.resolve("sdk")).manifest(MANIFEST).cmake("a", "NONE", INSTALL);
    }

    private JsonObject json() throws IOException {
        return JsonParser.parseString(project.read("report.json")).getAsJsonObject();
    }

    /** The page, once both files are seen to hold the message that the goal fails with. */
    private String pageAfter(ThrowingCallable goal) throws IOException {
        String message = catchThrowable(goal).getMessage();
        assertThat(json().get("failure").getAsString()).isEqualTo(message);
        String page = project.read("report.html");
        assertThat(page).contains("<title>Failed", new Html(Secrets.NONE).text(message, 100_000) + "</pre>");
        return page;
    }

    @Test
    void aFailedSubprojectIsShownWithThoseThatItHeldUpUntilARunPasses() throws IOException {
        project.manifest(MANIFEST + "[subprojects.b]\nsource = 'a'\nbuild_deps = ['a']\n");
        project.cmake("a", "NONE", "message(FATAL_ERROR \"</script> & more\")");

        assertThat(pageAfter(project::build))
                .contains("&lt;/script&gt; &amp; more", "1 failed", "its dependency &quot;a&quot; was not built")
                .doesNotContain("script>");

        project.cmake("a", "NONE", INSTALL).build();
        assertThat(json().has("failure")).isFalse();
        assertThat(json().getAsJsonArray("subprojects").asList())
                .map(each -> each.getAsJsonObject().get("start").getAsDouble() > 0)
                .containsExactly(false, true);
        assertThat(project.read("report.html")).contains("<title>Passed", "2 built");
    }

    @Test
    void anUnclaimedFileShowsThisRunsBuildAndNoEarlierArchive() throws IOException {
        project.pack();
        project.write("artifact-a.toml", "[components.lib.\"a/stage\"]\n");

        assertThat(pageAfter(project::pack))
                .contains("share/CMakeLists.txt", "1 up-to-date")
                .doesNotContain(".tar.zst");
        assertThat(json().getAsJsonArray("archives")).isEmpty();
    }

    @Test
    void aBadManifestReplacesTheEarlierResults() throws IOException {
        project.pack();
        project.manifest(MANIFEST + "runtime_dep = []\n");

        assertThat(pageAfter(project::pack)).contains("superbuild.toml:3").doesNotContain("1 built", ".tar.zst");
        assertThat(json().getAsJsonArray("subprojects")).isEmpty();
    }

    @Test
    void aBadManifestLeavesSomebodyElsesFolderAlone() throws IOException {
        project.manifest("[").write("target/superbuild/dist/precious", "");

        assertThatThrownBy(project::build).hasMessageContaining("superbuild.toml");
        assertThat(project.output("").toFile().list()).containsExactly("dist");
    }

    @Test
    void findingsComeBeforeTheSubprojects() throws IOException {
        project.cmake("a", "NONE", """
                file(CREATE_LINK nowhere "${CMAKE_BINARY_DIR}/<b>" SYMBOLIC)
                install(FILES "${CMAKE_BINARY_DIR}/<b>" DESTINATION bin)
                """);
        PackageGoal packing = new PackageGoal(ArchiveFormat.ZIP, Instant.EPOCH);

        assertThat(pageAfter(() -> project.run(each -> new VerifyGoal(ReadLimits.DEFAULT).run(each, packing))))
                .containsSubsequence("id=\"findings\"", "symlink", "bin/&lt;b&gt;", "id=\"subprojects\"");
    }

    @Test
    void aSecretIsInNeitherFileThoughATestIsNamedAfterIt() throws IOException {
        project.environment.put("TOKEN", "s3cret<value");
        project.manifest(MANIFEST + "cmake_args = ['-DTOKEN=${env.TOKEN}']\n");
        project.cmake("a", "NONE", "enable_testing()\nadd_test(NAME \"t${TOKEN}\" COMMAND cat \"${TOKEN}\")");

        project.run(new TestGoal(TestChoice.ALL, temp.resolve("xml"), new TestPolicy(true, false, 0))::run);

        assertThat(project.read("report.html"))
                .contains("Passed, ignoring failed tests", "t${TOKEN}")
                .doesNotContain("s3cret");
        assertThat(project.read("report.json")).doesNotContain("s3cret");
    }

    @Test
    void aSecretOfSeveralLinesIsHiddenInAFailure() throws IOException {
        project.environment.put("KEY", "first-s3cret\nsecond-s3cret\n");
        project.manifest(MANIFEST + "env = { KEY = '${env.KEY}' }\n");
        project.cmake("a", "NONE", "message(FATAL_ERROR \"$ENV{KEY}\")");

        assertThatThrownBy(project::build).hasMessageContaining("configure").hasMessageNotContaining("s3cret");

        assertThat(project.read("report.html")).contains("${KEY}").doesNotContain("s3cret");
        assertThat(project.read("report.json")).doesNotContain("s3cret");
    }

    @Test
    void aSecretThatABadManifestsErrorQuotesIsHidden() throws IOException {
        project.environment.put("TOKEN", "s3cret");
        project.manifest("[subprojects.a]\nsource = '${env.TOKEN}'\n");

        assertThatThrownBy(project::build).hasMessageContaining("superbuild.toml:2");

        for (String file : new String[] {"report.html", "report.json"}) {
            assertThat(project.read(file)).contains("${TOKEN}").doesNotContain("s3cret");
        }
    }

    @Test
    void theEarlierReportOutlastsAPlanButNotTheStartOfABuild() throws IOException {
        project.build();
        project.plan();
        assertThat(project.read("report.html")).contains("1 built");

        project.run(workspace -> {
            BuildGoal.build(workspace);
            assertThat(project.output("report.html")).doesNotExist();
            return assertThat(project.output("report.json")).doesNotExist();
        });

        assertThat(project.read("report.html")).contains("1 up-to-date", "Nothing had to be built");
    }

    @Test
    void aReportThatCannotBeWrittenDoesNotHideTheFailure() throws IOException {
        project.manifest("[");
        assertThatThrownBy(project::build).hasMessageContaining("superbuild.toml");
        Project.delete(project.output(".superbuild-lock"));
        Files.createDirectory(project.output(".superbuild-lock"));

        assertThatThrownBy(project::build).hasMessageContaining("superbuild.toml");
        assertThat(project.console.warnings).singleElement().asString().contains("Cannot write the report");
    }
}
