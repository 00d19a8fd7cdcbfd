package dev.superbuild.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Project;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.archive.Sha256;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveSourceTest extends SourcesTestBase {
    @ParameterizedTest
    @ValueSource(strings = {"a.tar", "a.tar.gz", "a.tar.xz", "a.tar.bz2", "a.tar.zst", "a.zip"})
    void eachFormatLosesItsTopFolderAndKeepsLinksAndModes(String name) throws IOException {
        upstream.write("run.sh", "true\n").root.resolve("run.sh").toFile().setExecutable(true);
        Files.createSymbolicLink(upstream.root.resolve("link"), Path.of("value.txt"));
        pack(name);

        Path top = SourceArchive.extract(temp.resolve(name), temp.resolve("out"), ReadLimits.DEFAULT);

        assertThat(top.resolve("link")).isSymbolicLink().hasContent("one");
        assertThat(top.resolve("run.sh")).isExecutable();
        assertThat(Files.isExecutable(top.resolve("value.txt"))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"../escaped", "up/escaped"})
    void nothingIsWrittenOutsideTheFolder(String name) throws IOException {
        Path archive = temp.resolve("a.tar");
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(Files.newOutputStream(archive))) {
            TarArchiveEntry link = new TarArchiveEntry("up", TarConstants.LF_SYMLINK);
            link.setLinkName("..");
            for (TarArchiveEntry entry : List.of(link, new TarArchiveEntry(name))) {
                tar.putArchiveEntry(entry);
                tar.closeArchiveEntry();
            }
        }
        source("url = '../a.tar', sha256 = '%s'", Sha256.of(archive));

        assertThatThrownBy(project::build).hasMessageContaining("cannot extract");
        assertThat(FileTrees.scan(temp)).noneMatch(entry -> entry.path().endsWith("escaped"));
    }

    @Test
    void anArchivePastTheLimitsIsRefused() throws IOException {
        pack("a.tar.gz");

        assertThatThrownBy(() ->
                        SourceArchive.extract(temp.resolve("a.tar.gz"), temp.resolve("out"), new ReadLimits(9, 9)))
                .hasMessageContaining("more than 9 bytes");
    }

    @Test
    void aDownloadServesOfflineUntilItsCachedCopyIsDamaged() throws IOException {
        String digest = pack("a.tar.gz");
        try (Loopback server = new Loopback(temp)) {
            source("url = '%s', sha256 = '%s'", server.url("a.tar.gz"), digest);
            project.offline = true;
            assertThatThrownBy(project::build)
                    .hasMessageContainingAll("superbuild.toml:2:", "offline", server.url("a.tar.gz"));
            project.offline = false;
            assertThat(builtValue()).isEqualTo("one");

            clean();
            project.offline = true;
            assertThat(builtValue()).isEqualTo("one");
            assertThat(server.requests).hasSize(1);

            clean();
            Files.writeString(project.cache.resolve("sources/archives/" + digest + "/archive"), "damaged");
            assertThatThrownBy(project::build).hasMessageContaining("undamaged copy");
            project.offline = false;
            assertThat(builtValue()).isEqualTo("one");
        }
    }

    @Test
    void aWrongDigestShowsBothAndIsNotKept() throws IOException {
        String digest = pack("a.zip");
        source("url = '%s', sha256 = '%s'", temp.resolve("a.zip").toUri(), "0".repeat(64));

        assertThatThrownBy(project::build).hasMessageContainingAll(digest, "0".repeat(64));
        assertThat(FileTrees.scan(project.cache))
                .noneMatch(entry -> PathNames.fileName(entry.path()).matches("archive(\\..*)?"));
    }

    @Test
    void aLoginIsNeitherShownNorSentToAnotherServer() throws IOException {
        String digest = pack("a.zip");
        try (Loopback first = new Loopback(temp);
                Loopback second = new Loopback(temp)) {
            first.login = "me:s3cret@";
            String url = first.url("latest?key=s3cret").replace("//", "//me:s3cret%40@");
            source("url = '%s', sha256 = '%s'", url, digest);
            assertThatThrownBy(project::build).hasMessageContaining("404").hasMessageNotContaining("s3cret");
            assertNoFileHolds("s3cret");
            first.redirects.put("latest", "latest");
            assertThatThrownBy(project::build).hasMessageContaining("redirects more than");

            first.redirects.put("latest", second.url("a.zip"));

            assertThat(builtValue()).isEqualTo("one");
            assertThat(second.requests).containsExactly("a.zip");
        }
    }

    @Test
    void aProxyGetsItsLoginAndAWrongOneOnlyOnce() throws IOException {
        try (Loopback server = new Loopback(temp);
                Loopback proxy = new Loopback(temp)) {
            source("url = '%s', sha256 = '%s'", server.url("a.zip"), pack("a.zip"));
            proxy.proxyLogin = "me:s3cret";
            project.proxies = proxy.asProxy("me", "wrong");
            assertThatThrownBy(project::build).hasMessageContainingAll("through the proxy", "407");
            assertThat(proxy.requests).hasSize(2);

            project.proxies = proxy.asProxy("me", "s3cret");

            assertThat(builtValue()).isEqualTo("one");
            assertThat(server.requests).isEmpty();
        }
    }

    @Test
    void aSilentServerTimesOut() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Address address = Address.of("http://127.0.0.1:" + silent.getLocalPort() + "/a.zip", temp);

            assertThatThrownBy(() -> new Download(Proxies.NONE, Duration.ofMillis(100))
                            .save(address, OwnedFolder.exclusive(temp), temp.resolve("a.zip")))
                    .hasMessageContaining("timed out");
        }
    }

    @Test
    void buildsThatShareACacheDownloadOnce() throws IOException {
        try (Loopback server = new Loopback(temp)) {
            source("url = '%s', sha256 = '%s'", server.url("a.zip"), pack("a.zip"));
            Project other = new Project(temp.resolve("other"))
                    .manifest(Files.readString(project.root.resolve("superbuild.toml")));
            other.cache = project.cache;

            assertThat(OrderedWork.map(List.of(project, other), 2, Project::build))
                    .allMatch(built -> built.containsKey("lib"));
            assertThat(server.requests).hasSize(1);
        }
    }
}
