package dev.superbuild.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Archives;
import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.RecordingConsole;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnpackerTest {
    @TempDir
    Path root;

    private final RecordingConsole console = new RecordingConsole();
    private UnpackFilter filter = UnpackFilter.EVERYTHING;
    private ReadLimits limits = ReadLimits.DEFAULT;
    private boolean flatten = true;
    private boolean strict = true;
    private Path from;
    private Path into;
    private Path outside;

    @BeforeEach
    void nameFolders() throws IOException {
        from = root.resolve("artifacts");
        into = root.resolve("sdk");
        outside = Files.createDirectory(root.resolve("outside"));
    }

    private List<String> unpack() throws IOException {
        return Unpacker.unpack(
                        List.of(ReleaseFolder.read(from).requireArchives().catalog()),
                        new UnpackRequest(filter, into, flatten, strict, limits, 3),
                        console)
                .stream()
                .map(ArchiveName::stem)
                .toList();
    }

    private static List<String> paths(Path folder) throws IOException {
        return FileTrees.scan(folder).stream()
                .map(TreeEntry::path)
                .filter(path -> !path.equals(SdkUpdate.RECORD))
                .toList();
    }

    private void assertRefused(String... messages) throws IOException {
        List<String> before = paths(into);
        assertThatThrownBy(this::unpack).isInstanceOf(SuperbuildException.class).hasMessageContainingAll(messages);
        assertThat(paths(into)).isEqualTo(before);
        assertThat(outside).isEmptyDirectory();
    }

    private Sdk variedSdk(ArchiveFormat format) throws IOException {
        Sdk sdk = new Sdk(root);
        sdk.format = format;
        sdk.descriptor("demo", "[components.lib.\"a/stage\"]\n[components.run.\"a/stage\"]\n");
        sdk.noise("a/stage/lib/libbig.so.1", 9 << 20, 1);
        sdk.link("a/stage/lib/libbig.so", "libbig.so.1");
        sdk.link("a/stage/lib64", "lib");
        sdk.file("a/stage/bin/tool", "#!/bin/sh\n").toFile().setExecutable(true, false);
        Files.createLink(sdk.at("a/stage/bin/twin"), sdk.at("a/stage/bin/tool"));
        sdk.file("a/stage/share/größe/" + "n".repeat(200), "");
        Files.createDirectories(sdk.at("a/stage/share/empty"));
        for (int i = 0; i < 700; i++) {
            sdk.noise("a/stage/share/many/" + i % 7 + "/" + i, i, i);
        }
        sdk.pack();
        return sdk;
    }

    @ParameterizedTest
    @EnumSource(ArchiveFormat.class)
    void givesBackWhatWasPacked(ArchiveFormat format) throws IOException {
        Path stage = variedSdk(format).at("a/stage");

        unpack();

        assertThat(paths(into)).isEqualTo(paths(stage));
        for (TreeEntry entry : FileTrees.scan(stage)) {
            assertThat(entry.sameContentAs(TreeEntry.of(entry.path(), PathNames.resolve(into, entry.path()))))
                    .as(entry.path())
                    .isTrue();
        }
        assertThat(Files.isSameFile(into.resolve("bin/tool"), into.resolve("bin/twin")))
                .isEqualTo(format != ArchiveFormat.ZIP);
    }

    @ParameterizedTest
    @EnumSource(
            value = ArchiveFormat.class,
            names = {"TAR_ZST", "TAR_GZ", "ZIP"})
    void refusesDamageEvenUnderAMatchingDigest(ArchiveFormat format) throws IOException {
        variedSdk(format);
        Path archive = from.resolve("demo_lib_generic." + format.extension());
        filter = new UnpackFilter(List.of(), List.of("lib"), List.of());
        byte[] sound = Files.readAllBytes(archive);
        byte[] flipped = sound.clone();
        flipped[sound.length / 2] ^= 1;

        for (byte[] damaged : List.of(flipped, Arrays.copyOf(sound, sound.length - 30), new byte[0])) {
            Archives.sign(Files.write(archive, damaged));
            assertRefused("demo_lib_generic", "cannot be read");
        }
    }

    @Test
    void mangledTarHeadersAreRefusedOrReadButNeverCrash() throws IOException {
        byte[] sound = Archives.of("s")
                .file("s/" + "n".repeat(150), "text")
                .link("s/l", "x")
                .tar();
        Random random = new Random(4);
        int refused = 0;
        for (int round = 0; round < 150; round++) {
            byte[] tar = sound.clone();
            int header = 512 * List.of(0, 2, 4, 6).get(random.nextInt(4));
            tar[header + List.of(0, 100, 124, 130, 134, 156, 157).get(random.nextInt(7))] =
                    (byte) "0127xLK/.\0\u00ff".charAt(random.nextInt(11));
            Arrays.fill(tar, header + 148, header + 156, (byte) ' ');
            int sum = IntStream.range(header, header + 512)
                    .map(at -> tar[at] & 0xff)
                    .sum();
            System.arraycopy("%06o".formatted(sum).getBytes(UTF_8), 0, tar, header + 148, 6);
            Archives.write(from, "a_lib_generic", tar);
            Project.delete(into);
            try {
                unpack();
            } catch (SuperbuildException expected) {
                refused++;
            }
        }
        assertThat(refused).isBetween(50, 149);
    }

    @Test
    void readsTheRocksArchives() throws IOException {
        from = Needs.folder("conformance.dir").resolve("archives");

        assertThat(unpack()).hasSize(3);

        assertThat(into.resolve("lib/libdemo.so")).isSymbolicLink().hasSize(8);
        assertThat(into.resolve("include/demo/empty")).isEmptyDirectory();
        assertThat(Files.isSameFile(into.resolve("bin/demo"), into.resolve("bin/demo-alias")))
                .isTrue();
        assertThat(into.resolve("bin/demo")).isExecutable();
        assertThat(paths(into)).anyMatch(path -> path.matches("include/demo/größe n{100,}\\.h"));
    }

    @Test
    void keepsTreePathsOnRequest() throws IOException {
        Archives.of("a/stage", "b/stage")
                .file("a/stage/x", "1")
                .file("b/stage/x", "2")
                .write(from, "a_lib_generic");
        flatten = false;

        unpack();

        assertThat(paths(into)).containsExactly("a", "a/stage", "a/stage/x", "b", "b/stage", "b/stage/x");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../outside/x",
                "s/../../outside/x",
                "OUTSIDE/x",
                "./s/x",
                "s//x",
                "other/x",
                "s",
                "s/door/x",
                "s/door"
            })
    void refusesAnEntryThatBreaksTheLayout(String path) throws IOException {
        String entry = path.replace("OUTSIDE", outside.toString());
        Archives.of("s")
                .file("s/good", "")
                .link("s/door", outside.toString())
                .file(entry, "bad")
                .write(from, "a_lib_generic");

        assertRefused("\"" + entry + "\"");
    }

    @Test
    void refusesAManifestThatLeadsOutAndAnArchiveWithoutOne() throws IOException {
        Archives.of("../outside").file("../outside/x", "").write(from, "a_lib_generic");
        Archives.of().file("s/x", "").write(from, "b_lib_generic");

        assertRefused("lists \"../outside\"", "its first entry is \"s/x\"");
    }

    @Test
    void refusesHardLinksToAnythingButEarlierFilesAndRefusesDevices() throws IOException {
        Path secret = Files.writeString(root.resolve("secret"), "");
        Archives.of("s")
                .link("s/door", secret.toString())
                .add("s/a", TarConstants.LF_LINK, secret.toString(), new byte[0])
                .add("s/b", TarConstants.LF_LINK, "s/door", new byte[0])
                .add("s/c", TarConstants.LF_FIFO, "", new byte[0])
                .write(from, "a_lib_generic");

        assertRefused("\"s/a\" is a hard link", "\"s/b\" is a hard link", "\"s/c\" is a device");
    }

    @Test
    void writesNothingThroughALinkOfAnotherArchiveOrFolder() throws IOException {
        Archives.of("s", "t")
                .link("s/door", outside.toString())
                .file("t/door/x", "")
                .write(from, "a_lib_generic");
        Archives.of("s").file("s/door/y", "").write(from, "b_lib_generic");
        assertRefused("a_lib_generic.tar.zst: door differs", "b_lib_generic.tar.zst: door differs");

        strict = false;
        unpack();

        assertThat(outside).isEmptyDirectory();
        assertThat(console.warnings).hasSize(1);
    }

    @Test
    void writesNothingThroughALinkOfAnEarlierRun() throws IOException {
        Archives.of("s")
                .link("s/door", outside.toString())
                .link("s/file", outside + "/file")
                .write(from, "a_lib_generic");
        unpack();
        Archives.of("s").file("s/new", "").file("s/door/x", "").write(from, "a_lib_generic");
        unpack();
        assertThat(into.resolve("door/x")).isRegularFile();
        assertThat(outside).isEmptyDirectory();

        Archives.of("s").file("s/mine/x", "").write(from, "a_lib_generic");
        Files.createSymbolicLink(into.resolve("mine"), outside);
        assertRefused("mine is in the way");

        Files.createSymbolicLink(into.resolve("file"), outside.resolve("file"));

        Archives.of("s").file("s/file", "text").write(from, "a_lib_generic");
        unpack();

        assertThat(into.resolve("file")).hasContent("text");
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void keepsOtherFilesAndTheTimesOfUnchangedOnes() throws IOException {
        Archives.of("s").file("s/lib/same", "1").file("s/lib/changed", "1").write(from, "a_lib_generic");
        unpack();
        Files.writeString(into.resolve("lib/mine"), "mine");
        Files.setLastModifiedTime(into.resolve("lib/same"), FileTime.fromMillis(1000));
        Files.createDirectories(into.resolve(".unpack-999999999-1/left"));
        Archives.of("s").file("s/lib/same", "1").file("s/lib/changed", "2").write(from, "a_lib_generic");

        unpack();

        assertThat(paths(into)).containsExactly("lib", "lib/changed", "lib/mine", "lib/same");
        assertThat(into.resolve("lib/changed")).hasContent("2");
        assertThat(Files.getLastModifiedTime(into.resolve("lib/same")).toMillis())
                .isEqualTo(1000);

        Archives.of("s").file("s/lib", "a file now").write(from, "a_lib_generic");
        assertRefused("lib is in the way");
    }

    @Test
    void oneWrongOrMissingDigestStopsAllArchives() throws IOException {
        Archives.of("s").file("s/a", "").write(from, "a_lib_generic");
        Path checksum = Path.of(Archives.of("s").file("s/b", "").write(from, "b_lib_generic") + ".sha256sum");

        Files.writeString(checksum, "0".repeat(64));
        assertRefused("b_lib_generic.tar.zst.sha256sum says 000");
        Files.delete(checksum);
        assertRefused("b_lib_generic.tar.zst has no digest");
    }

    @Test
    void refusesAnArchivePastTheLimits() throws IOException {
        Archives.of("s").file("s/a", "x".repeat(60)).file("s/b", "x".repeat(60)).write(from, "a_lib_generic");

        limits = new ReadLimits(100, 10);
        assertRefused("more than 100 bytes", "superbuild.maxBytes");
        limits = new ReadLimits(1000, 2);
        assertRefused("more than 2 entries", "superbuild.maxEntries");
    }

    @Test
    void filtersByNameAndNeverMixesTargetsUnasked() throws IOException {
        for (String stem : List.of("a_lib_generic", "a_dev_generic", "b_lib_gfx1", "b_lib_gfx2")) {
            Archives.of("s").file("s/" + stem, "").write(from, stem);
        }
        assertRefused("several targets: gfx1, gfx2");

        filter = new UnpackFilter(List.of("c"), List.of("lip"), List.of("gfx3"));
        assertRefused("superbuild.artifacts", "Did you mean \"lib\"?", "superbuild.target");
        filter = new UnpackFilter(List.of(), List.of("lib"), List.of("gfx2"));
        assertThat(unpack()).containsExactly("a_lib_generic", "b_lib_gfx2");
        filter = new UnpackFilter(List.of("b"), List.of(), List.of("gfx1", "gfx2"));
        assertThat(unpack()).containsExactly("b_lib_gfx1", "b_lib_gfx2");
    }
}
