package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Project;
import dev.superbuild.RecordingConsole;
import dev.superbuild.cache.CacheFile;
import dev.superbuild.cache.RemoteAddress;
import dev.superbuild.cache.RemoteStore;
import dev.superbuild.cache.Store;
import dev.superbuild.cache.Transport;
import dev.superbuild.files.OwnedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder stands for the server, and holds chosen transfers up. The integration tests use real servers. */
class TransfersTest extends CacheTestBase {
    private Consumer<String> beforeGet = path -> {};
    private Consumer<String> beforePut = path -> {};

    private final Transport folder = new Transport() {
        @Override
        public boolean get(String path, Path into, Progress progress) throws IOException {
            beforeGet.accept(path);
            return has(path) && Files.exists(Files.copy(cache().resolve(path), into));
        }

        @Override
        public boolean has(String path) {
            return Files.exists(cache().resolve(path));
        }

        @Override
        public void put(String path, Path content, Progress progress) throws IOException {
            beforePut.accept(path);
            OwnedFolder.exclusive(cache()).write(cache().resolve(path), out -> Files.copy(content, out));
        }
    };

    private Project pushing(Project project, int timeoutSeconds) {
        project.jobs = 1;
        project.stores = console ->
                List.of(new RemoteStore(new RemoteAddress("team", "test:/"), folder, true, timeoutSeconds, console));
        return project;
    }

    private static void awaitStage(Project project, String name) {
        while (!Files.exists(project.output("state/subprojects/" + name + "/stage"))) {
            LockSupport.parkNanos(5_000_000);
        }
    }

    @Test
    void aDependentIsBuiltWhileItsDependencyIsUploaded() throws IOException {
        Project project = pushing(sdk("first"), 120);
        beforePut = path -> awaitStage(project, "app");

        assertThat(outcomes(project)).containsExactly("built", "built");

        assertThat(project.console.warnings).isEmpty();
        assertThat(stored(".entry.zst")).hasSize(2);
    }

    @Test
    void aSubprojectIsBuiltWhileAnotherIsDownloaded() throws IOException {
        pushing(plain("first", ""), 120).build();
        Project project = pushing(
                plain("second", "")
                        .cmake("b", "NONE", "")
                        .manifest("[subprojects.a]\nsource = 'a'\n[subprojects.b]\nsource = 'b'"),
                120);
        beforeGet = path -> {
            if (path.endsWith(".tar.zst")) {
                awaitStage(project, "b");
            }
        };

        assertThat(outcomes(project)).containsExactly("restored", "built");
    }

    @Test
    void aStageThatIsUpToDateIsPushedIfTheServerLacksIt() throws IOException {
        Project project = new Project(temp.resolve("first"))
                .library("core", 1)
                .program("app", "core")
                .manifest(MANIFEST);
        project.build();

        assertThat(outcomes(pushing(project, 120))).containsOnly("up-to-date");

        assertThat(outcomes(pushing(sdk("second"), 120))).containsOnly("restored");
    }

    @Test
    void aServerThatAnswersEachRequestLateIsGivenUp() {
        RecordingConsole console = new RecordingConsole();
        Store store = new RemoteStore(new RemoteAddress("team", "test:/"), folder, false, 1, console);
        AtomicInteger requests = new AtomicInteger();
        beforeGet = path -> {
            requests.incrementAndGet();
            LockSupport.parkNanos(400_000_000);
        };

        IntStream.range(0, 30).forEach(number -> store.get(new CacheFile("a", "key" + number, "entry"), temp));

        assertThat(requests.get()).isBetween(1, 10);
        assertThat(console.warnings).singleElement().asString().contains("superbuild.cache.timeout");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "file(WRITE ${CMAKE_BINARY_DIR}/login $ENV{TOKEN})\ninstall(FILES ${CMAKE_BINARY_DIR}/login TYPE DATA)",
                "if(EXISTS /usr/$ENV{TOKEN})\nendif()"
            })
    void aStageWithASecretIsNotPushedEvenWhenTheSecretHasChanged(String body) throws IOException {
        Project project = plain("first", body).manifest("[build]\npass_env = ['TOKEN']\n[subprojects.a]\nsource = 'a'");
        project.environment.put("TOKEN", "s3cr3t-value-of-a-token");
        project.build();
        assertThat(project.console.infos).contains("[a] not cached: its stage holds the value of TOKEN");

        project.environment.put("TOKEN", "another-value-of-a-token");

        assertThat(outcomes(pushing(project, 120))).containsOnly("up-to-date");
        assertThat(stored("")).isEmpty();
    }
}
