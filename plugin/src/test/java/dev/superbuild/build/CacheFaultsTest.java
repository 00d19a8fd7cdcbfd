package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.RecordingConsole;
import dev.superbuild.cache.LocalStore;
import dev.superbuild.cache.RemoteAddress;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.files.OwnedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CacheFaultsTest extends CacheTestBase {
    private Project data(String folder, int seed) throws IOException {
        Project project = plain(folder, "install(FILES data DESTINATION share)");
        Files.write(project.root.resolve("a/data"), noise(seed));
        return project;
    }

    private static byte[] noise(int seed) {
        byte[] bytes = new byte[100_000];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    @ParameterizedTest
    @CsvSource({
        ".tar.zst, cut",
        ".tar.zst, altered",
        ".tar.zst, swapped",
        ".entry.zst, cut",
        ".entry.zst, altered",
        ".entry.zst, swapped",
        "-0.inputs.zst, cut",
        "-0.inputs.zst, altered"
    })
    void aDamagedFileCostsOneWarningAndABuildThatRepairsIt(String ending, String damage) throws IOException {
        data("other", 2).build();
        Path other = stored(ending).getFirst();
        data("first", 1).build();
        Path file = stored(ending).stream()
                .filter(each -> !each.equals(other))
                .findFirst()
                .orElseThrow();
        byte[] bytes = Files.readAllBytes(damage.equals("swapped") ? other : file);
        if (damage.equals("altered")) {
            bytes[bytes.length / 2]++;
        }
        Files.write(file, damage.equals("cut") ? Arrays.copyOf(bytes, bytes.length / 2) : bytes);
        Project second = data("second", 1);

        assertThat(outcomes(second)).containsExactly("built");

        assertThat(second.console.warnings)
                .singleElement()
                .asString()
                .contains(file.getFileName() + " in the local cache is damaged");
        assertThat(second.output("dist/share/data")).hasBinaryContent(noise(1));
        assertThat(outcomes(data("third", 1))).containsExactly("restored");
    }

    @Test
    void aFullDiskCostsOneWarning() throws IOException {
        Needs.root();
        Project.exec(
                temp,
                "mount",
                "-t",
                "tmpfs",
                "-o",
                "size=64k",
                "none",
                Files.createDirectory(cache()).toString());
        try {
            Project project = data("first", 1)
                    .cmake("b", "NONE", "install(FILES ../a/data DESTINATION b)")
                    .manifest("[subprojects.a]\nsource = 'a'\n[subprojects.b]\nsource = 'b'");

            assertThat(outcomes(project)).containsExactly("built", "built");

            assertThat(project.console.warnings)
                    .singleElement()
                    .asString()
                    .contains("No space left", "superbuild.cache.dir");
            assertThat(stored("")).isEmpty();
        } finally {
            Project.exec(temp, "umount", cache().toString());
        }
    }

    @Test
    void aFileInPlaceOfTheCacheCostsOneWarning() throws IOException {
        Files.writeString(cache(), "mine");
        Project project = data("first", 1);

        assertThat(outcomes(project)).containsExactly("built");

        assertThat(project.console.warnings).singleElement().asString().contains(cache().toString());
        assertThat(cache()).hasContent("mine");
    }

    @Test
    void whatWasNotUsedForLongestIsEvicted() throws IOException {
        size = "250 kB";
        data("one", 1).build();
        data("two", 2).build();
        assertThat(outcomes(data("one again", 1))).containsExactly("restored");

        data("three", 3).build();

        assertThat(stored("").stream().mapToLong(file -> file.toFile().length()).sum())
                .isBetween(200_000L, 250_000L);
        assertThat(outcomes(data("one kept", 1))).containsExactly("restored");
        assertThat(outcomes(data("two lost", 2))).containsExactly("built");
    }

    @Test
    void buildsThatShareASmallCacheGetTheirOwnFiles() throws IOException {
        size = "150kB";

        OrderedWork.map(IntStream.range(0, 24).boxed().toList(), 6, number -> {
            Project project = data("clone" + number, number % 3);
            project.build();
            assertThat(project.console.warnings).isEmpty();
            return assertThat(project.output("dist/share/data")).hasBinaryContent(noise(number % 3));
        });

        assertThat(stored(OwnedFolder.PARTIAL_SUFFIX)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "lots", "5 PB", "1,5GB"})
    void aSizeThatIsNoneIsRefused(String text) {
        assertThatThrownBy(() -> new LocalStore(cache(), text, new RecordingConsole()))
                .hasMessageContainingAll("superbuild.cache.size", "20GB");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://me:hunter2@example.org/",
                "id::https://me:hunter2@example.org/",
                "id::https://me:a/hunter2@example.org",
                "id::https://hunter2@example.org",
                "id::https://example.org/?key=hunter2",
                "hunter2"
            })
    void anAddressWithALoginIsRefusedAndNotRepeated(String text) {
        assertThatThrownBy(() -> RemoteAddress.parse(text))
                .hasMessageContaining("superbuild.cache.remote")
                .hasMessageNotContaining("hunter2");
    }
}
