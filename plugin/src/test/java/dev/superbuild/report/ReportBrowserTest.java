package dev.superbuild.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Project;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.goals.PackageGoal;
import dev.superbuild.goals.TestGoal;
import dev.superbuild.goals.VerifyGoal;
import dev.superbuild.report.Chromium.Box;
import dev.superbuild.report.Chromium.View;
import dev.superbuild.report.Chromium.Views;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.TestPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportBrowserTest {
    private static final String MARKUP = "</pre></script><img src=x><script>document.write(1)</script>&amp;";

    @TempDir
    Path temp;

    private Views render(Project project) throws IOException, InterruptedException {
        Views views = Chromium.render(project.output("report.html"), temp);
        for (View view : List.of(views.wide(), views.dark(), views.narrow(), views.bare())) {
            assertThat(view.loaded()).isZero();
            assertThat(view.foreignElements()).isZero();
            assertThat(view.deadLinks()).isZero();
        }
        assertThat(views.wide().overflow()).isZero();
        assertThat(views.narrow().overflow()).isZero();
        return views;
    }

    @Test
    void aWholeRunIsShownInLightAndDarkOnAPhoneAndWithoutStyles() throws Exception {
        Project project = new Project(temp.resolve("sdk")).manifest("""
                [subprojects.core]
                source = "core"
                [subprojects.app]
                source = "app"
                runtime_deps = ["core"]
                """);
        project.write("core/big.h", "x".repeat(12_345))
                .cmake("core", "NONE", "install(FILES big.h DESTINATION include)");
        project.cmake("app", "NONE", "enable_testing()\nadd_test(NAME starts COMMAND true)\ninstall(CODE \"\")");

        project.run(workspace -> {
            new TestGoal(TestChoice.ALL, temp.resolve("xml"), TestPolicy.DEFAULT).run(workspace);
            return new VerifyGoal(ReadLimits.DEFAULT)
                    .run(workspace, new PackageGoal(ArchiveFormat.TAR_ZST, Instant.EPOCH));
        });
        Views views = render(project);

        assertThat(views.wide().background()).isEqualTo("rgb(255, 255, 255)");
        assertThat(views.dark().background()).isEqualTo("rgb(20, 23, 28)");
        for (View view : List.of(views.wide(), views.narrow(), views.bare())) {
            assertThat(view.text())
                    .startsWith("Passed demo_sdk")
                    .contains("2 built", "core → app", "1 passed", "demo-sdk_dev_generic.tar.zst", "found nothing");
            assertThat(view.unfolded()).contains("starts").containsPattern("include/big.h\\s+12.3 kB");
            assertThat(view.boxes().get("core").bottom())
                    .isLessThan(view.boxes().get("app").top());
            Box core = view.bars().get("core\u00a0◆");
            Box app = view.bars().get("app\u00a0◆");
            assertThat(app.left()).isGreaterThan(core.left()).isGreaterThan(core.right() - 2);
        }
    }

    @Test
    void aFailureComesFirstAndItsMarkupStaysText() throws Exception {
        Project project = new Project(temp.resolve("sdk"));
        project.write("output.txt", MARKUP + "\n" + "long".repeat(100)).cmake(".", "NONE", """
                enable_testing()
                add_test(NAME "<img src=y>" COMMAND sh -c "cat ${CMAKE_SOURCE_DIR}/output.txt; false")
                """);

        assertThatThrownBy(
                        () -> project.run(new TestGoal(TestChoice.ALL, temp.resolve("xml"), TestPolicy.DEFAULT)::run))
                .hasMessageContaining(MARKUP);

        assertThat(render(project).wide().text())
                .startsWith("Failed demo_sdk")
                .containsSubsequence("Test <img src=y>", MARKUP, "Tests", "<img src=y>", MARKUP, "Subprojects");
    }

    @Test
    void aHundredSubprojectsFitTheirBoxesAndHideNoOther() throws Exception {
        LargeRun run = new LargeRun(temp.resolve("sdk"), 100);
        run.write(RunReport.EMPTY.withSubprojects(run.results()));

        View view = render(run.project).wide();

        assertThat(view.bars()).hasSize(100);
        assertThat(view.boxes()).hasSize(100).allSatisfy((name, box) -> {
            assertThat(view.boxes().values()).filteredOn(box::overlaps).hasSize(1);
            assertThat(view.labels().get(name).left()).isGreaterThan(box.left());
            assertThat(box.right()).isLessThan(1200);
        });
    }
}
