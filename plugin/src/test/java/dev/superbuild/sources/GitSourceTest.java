package dev.superbuild.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Project;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GitSourceTest extends SourcesTestBase {
    @ParameterizedTest
    @ValueSource(strings = {"commit", "short", "tag"})
    void aFixedRevisionNeedsNoRepositoryAndNoProcessOnceCached(String kind) throws IOException {
        String commit = commit(upstream.root);
        git(upstream.root, "tag", "-a", "-m", "First", "v1");
        commit(upstream.write("value.txt", "two\n").root);
        source(
                "git = '../lib-1.0', rev = '%s'",
                Map.of("commit", commit, "short", commit.substring(0, 9), "tag", "v1")
                        .get(kind));
        assertThat(builtValue()).isEqualTo("one");

        Project.delete(upstream.root);
        assertThat(project.build()).isEmpty();
        assertThat(project.console.infos).noneMatch(line -> line.startsWith("[lib]"));
        clean();

        assertThat(builtValue()).isEqualTo("one");
        assertThat(project.output("logs/lib/fetch.log")).doesNotExist();
    }

    @Test
    void aBranchIsFollowedOnlineOnly() throws IOException {
        commit(upstream.root);
        source("git = '%s', rev = 'main'", upstream.root.toUri());
        project.build();
        commit(upstream.write("value.txt", "two\n").root);

        project.offline = true;
        assertThat(builtValue()).isEqualTo("one");
        project.offline = false;
        assertThat(builtValue()).isEqualTo("two");
        assertThat(project.steps("lib")).doesNotContain("configure");
    }

    @Test
    void nestedSubmodulesComeAlongAndSubdirChoosesTheProject() throws IOException {
        commit(upstream.root);
        for (List<String> pair : List.of(List.of("middle", "lib-1.0"), List.of("top", "middle"))) {
            Path folder = new Project(temp.resolve(pair.getFirst())).write("README", "text").root;
            commit(folder);
            git(folder, "submodule", "add", "../" + pair.get(1), "inner");
            commit(folder);
        }
        source("git = '../top', rev = 'main'");
        assertThatThrownBy(project::build).hasMessageContainingAll("no CMakeLists.txt", "subdir");

        source("git = '../top', rev = 'main', subdir = 'inner/inner'");

        assertThat(builtValue()).isEqualTo("one");
        assertThat(project.snapshot("tree/lib/download").keySet()).noneMatch(path -> path.endsWith(".git"));
    }

    @Test
    void anEditedDownloadAndAnEditedCacheAreRestored() throws IOException {
        source("git = '../lib-1.0', rev = '%s'", commit(upstream.root));
        project.build();
        Map<String, Long> fetched = project.snapshot("tree/lib/download");
        Files.writeString(project.output("tree/lib/download/stray.txt"), "stray");
        for (TreeEntry entry : FileTrees.scan(temp)) {
            if (entry.path().matches(".*/(download|files)/value.txt")) {
                Files.writeString(entry.file(), "own\n");
            }
        }

        assertThat(project.build()).isEmpty();
        assertThat(project.snapshot("tree/lib/download")).isEqualTo(fetched);
    }

    @Test
    void anAddressOrRevisionThatLooksLikeAnOptionStaysText() throws IOException {
        commit(upstream.root);
        source("git = '../lib-1.0', rev = '--tags'");
        assertThatThrownBy(project::build).hasMessageContaining("has no tag or branch \"--tags\"");

        Files.move(upstream.root, project.root.resolve("--help"));
        source("git = '--help', rev = 'main'");

        assertThat(builtValue()).isEqualTo("one");
    }

    @Test
    void theCheckoutOfAGitHookIsLeftAlone() throws IOException {
        source("git = '../lib-1.0', rev = '%s'", commit(upstream.root));
        String own = commit(project.root);
        project.environment.put("GIT_DIR", project.root.resolve(".git").toString());

        assertThat(builtValue()).isEqualTo("one");
        assertThat(git(project.root, "rev-parse", "HEAD")).isEqualTo(own);
    }

    @Test
    void gitGoesThroughTheProxyAndShowsNoLogin() throws IOException {
        commit(upstream.root);
        git(upstream.root, "update-server-info");
        try (Loopback server = new Loopback(temp);
                Loopback proxy = new Loopback(temp)) {
            proxy.login = "me:s3cret";
            proxy.proxyLogin = "you:s3cret @:";
            project.proxies = proxy.asProxy("you", "s3cret @:");
            source("git = '%s', rev = 'main'", server.url("lib-1.0/.git"));
            assertThatThrownBy(project::build).hasMessageContaining("terminal prompts disabled");
            source("git = '%s', rev = 'main'", server.url("lib-1.0/.git").replace("//", "//me:s3cret@"));
            project.offline = true;
            assertThatThrownBy(project::build)
                    .hasMessageContainingAll("offline", "\"main\" of")
                    .hasMessageNotContaining("s3cret");
            project.offline = false;

            assertThat(builtValue()).isEqualTo("one");
            assertThat(server.requests).isEmpty();
            assertNoFileHolds("s3cret");
        }
    }
}
