package dev.superbuild.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Project;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.goals.PackageGoal;
import dev.superbuild.goals.VerifyGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class InitGoalTest extends InitTestBase {
    private void verify() throws IOException {
        PackageGoal packing = new PackageGoal(ArchiveFormat.TAR_ZST, Instant.EPOCH);
        project.run(workspace -> new VerifyGoal(ReadLimits.DEFAULT).run(workspace, packing));
    }

    @Test
    void whatItWritesBuildsPacksAndVerifies() throws IOException {
        project.library("core", 42).program("app", "core");
        project.cmake("idle", "NONE", "find_package(legacy QUIET)");
        project.write("legacy/config.h", "").write("legacy/third_party/gtest/.git", "");
        lists("legacy", "legacy", """
                find_package(idle QUIET)
                file(RENAME ${CMAKE_CURRENT_SOURCE_DIR}/config.h ${CMAKE_CURRENT_SOURCE_DIR}/config.h.old)
                option(LEGACY_TESTS "" ON)
                if(LEGACY_TESTS)
                  add_subdirectory(third_party/gtest)
                endif()
                """);

        init(project);
        verify();

        assertThat(project.execute("bin/app")).isEqualTo("42");
        assertThat(project.root.resolve("legacy/config.h")).exists();
        assertThat(project.output("artifacts/demo-sdk_run_generic.tar.zst")).exists();
    }

    @Test
    void theDescriptorGivesTheSameArchivesAsNone() throws IOException {
        lists("files", "files", """
                foreach(path lib/libx.so bin/x bin/x-config share/x/x.cmake include/x.h share/man/man1/x.1 share/doc/x)
                  cmake_path(GET path PARENT_PATH folder)
                  cmake_path(GET path FILENAME name)
                  install(FILES CMakeLists.txt DESTINATION ${folder} RENAME ${name})
                endforeach()
                """);
        init(project);
        project.pack();
        Map<String, Long> withDescriptor = project.snapshot("artifacts");

        Files.delete(project.root.resolve("artifact-demo-sdk.toml"));
        Project.delete(project.output("artifacts"));
        project.pack();

        assertThat(project.snapshot("artifacts"))
                .containsKey("demo-sdk_doc_generic.tar.zst")
                .isEqualTo(withDescriptor);
    }

    @Test
    void anExistingManifestIsLeftAloneAndGetsNoDescriptor() throws IOException {
        lists("a", "a", "");
        project.manifest("# mine");

        init(project);

        assertThat(manifest()).isEqualTo("# mine");
        assertThat(project.root.resolve("artifact-demo-sdk.toml")).doesNotExist();
        assertThat(project.console.warnings).singleElement().asString().contains("superbuild.toml exists");
    }

    @Test
    void aSecondProposalAddsNoDescriptorToTheFirstManifest() throws IOException {
        lists("a", "a", "");
        project.manifest("# mine");
        Path proposal = project.root.resolve("proposal.toml");

        Scaffold scaffold = Scaffold.propose(new InitRequest(
                project.root, Optional.of(proposal), Optional.of("sdk"), project.root.resolve("target"), "1.0"));

        assertThat(scaffold.files()).containsOnlyKeys(proposal);
    }

    @Test
    void existingDescriptorsGetNoRival() throws IOException {
        lists("a", "a", "");
        project.write("artifact-mine.toml", "[components.run.\"a/stage\"]");

        assertThat(proposal()).containsExactly("a ./a []");
        assertThat(project.root.resolve("artifact-demo-sdk.toml")).doesNotExist();
    }

    @Test
    void itDoesNotWriteThroughADanglingLink() throws IOException {
        lists("a", "a", "");
        Files.createSymbolicLink(project.root.resolve("superbuild.toml"), Path.of("other.toml"));

        init(project);

        assertThat(project.root.resolve("other.toml")).doesNotExist();
    }
}
