package dev.superbuild.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Files that a repository keeps in Git LFS. */
class LargeFilesTest extends SourcesTestBase {
    @BeforeEach
    void commitALargeFile() throws IOException {
        Needs.program("git-lfs");
        project.environment.putAll(Map.of("GIT_CONFIG_GLOBAL", "/dev/null", "GIT_CONFIG_NOSYSTEM", "1"));
        commit(upstream.root);
        git(upstream.root, "lfs", "install", "--local");
        upstream.write(".gitattributes", "value.txt filter=lfs -text\n");
        git(upstream.root, "add", "--renormalize", "value.txt");
        commit(upstream.root);
        assertThat(git(upstream.root, "show", "HEAD:value.txt")).contains("oid sha256:");
    }

    @Test
    void theyAreFetchedEvenWhereTheUserHasNoFilter() throws IOException {
        source("git = '%s', rev = 'main'", upstream.root.toUri());

        assertThat(builtValue()).isEqualTo("one");
    }

    @Test
    void oneThatTheServerLacksIsAnError() throws IOException {
        Project.delete(upstream.root.resolve(".git/lfs"));
        source("git = '%s', rev = 'main'", upstream.root.toUri());

        assertThatThrownBy(project::build).hasMessageContainingAll("value.txt", "Git LFS");
    }

    @Test
    void aPointerInACheckoutIsNotShipped() throws IOException {
        upstream.write("value.txt", git(upstream.root, "show", "HEAD:value.txt") + "\n");
        project.manifest("[subprojects.lib]\nsource = '../lib-1.0'");

        assertThatThrownBy(project::build).hasMessageContainingAll("share/value.txt", "git lfs pull");
    }
}
