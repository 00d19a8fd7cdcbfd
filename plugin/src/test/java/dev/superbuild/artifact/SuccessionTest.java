package dev.superbuild.artifact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Archives;
import dev.superbuild.RecordingConsole;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Unpacking into a folder that earlier unpacks have filled. */
class SuccessionTest {
    @TempDir
    Path root;

    private final RecordingConsole console = new RecordingConsole();

    /** Each entry is {@code STEM:PATH}. An empty {@code product} leaves the release without a bill of materials. */
    private Path release(String folder, String product, String version, String... entries) throws IOException {
        Path release = root.resolve(folder);
        Map<String, Archives> archives = new TreeMap<>();
        for (String entry : entries) {
            String[] parts = entry.split(":", 2);
            archives.computeIfAbsent(parts[0], stem -> Archives.of("s")).file("s/" + parts[1], parts[1]);
        }
        for (Map.Entry<String, Archives> archive : archives.entrySet()) {
            archive.getValue().write(release, archive.getKey());
        }
        if (!product.isEmpty()) {
            Files.writeString(
                    release.resolve("sbom_generic.cdx.json"),
                    "{metadata: {component: {group: g, name: %s, version: '%s'}}}".formatted(product, version));
        }
        return release;
    }

    private List<String> unpack(Path release, String... components) throws IOException {
        UnpackFilter filter = new UnpackFilter(List.of(), List.of(components), List.of());
        Unpacker.unpack(
                List.of(ReleaseFolder.read(release).catalog()),
                new UnpackRequest(filter, root.resolve("sdk"), true, true, ReadLimits.DEFAULT, 2),
                console);
        return FileTrees.scan(root.resolve("sdk")).stream()
                .map(TreeEntry::path)
                .filter(path -> !path.equals(SdkUpdate.RECORD))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"sdk, 2", "sdk, 1", "'', ''"})
    void whatTheNewReleaseLacksGoesAndWhatIsTheUsersStays(String product, String version) throws IOException {
        Files.createDirectories(root.resolve("sdk/mine"));
        Files.writeString(root.resolve("sdk/same"), "same");
        unpack(release(
                "one",
                product,
                "1",
                "a_dev_generic:old/a.h",
                "a_dev_generic:mine/b.h",
                "a_dev_generic:edited",
                "a_dev_generic:same",
                "b_lib_generic:shared/b.so"));
        Files.writeString(root.resolve("sdk/shared/note"), "");
        Files.writeString(root.resolve("sdk/edited"), "EDITED");

        assertThat(unpack(release("two", product, version, "a_dev_generic:new.h")))
                .containsExactly("edited", "mine", "new.h", "same", "shared", "shared/note");
        assertThat(console.warnings).singleElement().asString().contains("edited");
    }

    @Test
    void aReleaseMayArriveAComponentAtATimeButNeverMixesWithTheOneBefore() throws IOException {
        Path one = release("one", "sdk", "1", "a_dev_generic:1.h", "a_lib_generic:1.so");
        unpack(one, "dev");

        assertThat(unpack(one, "lib")).containsExactly("1.h", "1.so");
        assertThat(unpack(release("two", "sdk", "2", "a_dev_generic:2.h", "a_lib_generic:2.so"), "lib"))
                .containsExactly("2.so");
    }

    @ParameterizedTest
    @CsvSource({"first, second, a_lib_generic", "'', '', b_lib_generic"})
    void anotherSdkStays(String first, String second, String stem) throws IOException {
        unpack(release("one", first, "1", "a_lib_generic:a.so", "a_lib_generic:both"));
        unpack(release("two", second, "1", stem + ":b.so", stem + ":both"));

        assertThat(unpack(release("three", second, "2", stem + ":c.so"))).containsExactly("a.so", "both", "c.so");
    }

    @Test
    void aFileAndAFolderMayChangePlaces() throws IOException {
        unpack(release("one", "sdk", "1", "a_lib_generic:x", "a_lib_generic:y/z"));

        assertThat(unpack(release("two", "sdk", "2", "a_lib_generic:x/z", "a_lib_generic:y")))
                .containsExactly("x", "x/z", "y");
    }

    @Test
    void aDamagedRecordRemovesNothing() throws IOException {
        unpack(release("one", "sdk", "1", "a_lib_generic:old"));
        Files.writeString(root.resolve("sdk").resolve(SdkUpdate.RECORD), "damaged beyond repair");

        assertThat(unpack(release("two", "sdk", "2", "a_lib_generic:new"))).containsExactly("new", "old");
        assertThat(console.warnings).singleElement().asString().contains("is damaged");
    }
}
