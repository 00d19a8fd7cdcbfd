package dev.superbuild.artifact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.archive.Sha256;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepackTest {
    @TempDir
    Path temp;

    private static Sdk sdkIn(Path folder) throws IOException {
        Sdk sdk = new Sdk(folder);
        sdk.descriptor("demo", "[components.lib.a]\n[components.run.a]");
        sdk.file("a/lib/libx.so", "code");
        sdk.file("a/bin/tool", "one");
        return sdk;
    }

    private static List<String> digests(List<PackedArchive> archives) throws IOException {
        List<String> digests = new ArrayList<>();
        for (PackedArchive archive : archives) {
            assertThat(archive.checksumFile()).hasContent(Sha256.of(archive.file()));
            assertThat(archive.checksumFile()).hasContent(archive.sha256());
            digests.add(archive.sha256());
        }
        return digests;
    }

    @ParameterizedTest
    @EnumSource(ArchiveFormat.class)
    void onlyTheComponentWhoseContentChangedIsPackedAgain(ArchiveFormat format) throws IOException {
        Sdk sdk = sdkIn(temp);
        sdk.format = format;
        Path lib = sdk.pack().getFirst().file();
        FileStat before = FileStat.of(lib);
        Files.createLink(temp.resolve("moves-the-change-time"), sdk.at("a/lib/libx.so"));
        FileTime time = Files.getLastModifiedTime(sdk.at("a/bin/tool"));
        Files.setLastModifiedTime(sdk.file("a/bin/tool", "two"), time);

        List<PackedArchive> archives = sdk.pack();

        assertThat(archives).extracting(PackedArchive::unchanged).containsExactly(true, false);
        assertThat(FileStat.of(lib)).isEqualTo(before);
        assertThat(digests(archives)).isEqualTo(digests(sdk.packClean()));
    }

    @Test
    void aNewTimestampPacksAgain() throws IOException {
        Sdk sdk = sdkIn(temp);
        sdk.pack();
        sdk.timestamp = sdk.timestamp.plusSeconds(1);

        assertThat(sdk.pack()).noneMatch(PackedArchive::unchanged);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "artifacts/demo_lib_generic.tar.zst",
                "artifacts/demo_lib_generic.tar.zst.sha256sum",
                "state/demo_lib_generic.tar.zst.state"
            })
    void aFileThatWasEditedOrDeletedIsRestored(String path) throws IOException {
        Sdk sdk = sdkIn(temp);
        List<String> right = digests(sdk.pack());
        Path file = temp.resolve(path);

        Files.write(file, new byte[(int) Files.size(file)]);
        assertThat(digests(sdk.pack())).isEqualTo(right);

        Files.delete(file);
        assertThat(digests(sdk.pack())).isEqualTo(right);
    }

    @Test
    void anArchiveThatWasOnlyTouchedIsKept() throws IOException {
        Sdk sdk = sdkIn(temp);
        Files.setLastModifiedTime(sdk.pack().getFirst().file(), FileTime.fromMillis(0));

        assertThat(sdk.pack()).allMatch(PackedArchive::unchanged);
    }

    @Test
    void theRecordOfAnOlderArchiveIsNotBelieved() throws IOException {
        Sdk sdk = sdkIn(temp);
        List<String> right = digests(sdk.pack());
        Path state = temp.resolve("state/demo_run_generic.tar.zst.state");
        byte[] older = Files.readAllBytes(state);
        sdk.file("a/bin/tool", "two");
        sdk.pack();

        // As after a kill between the archive's move and its record's, and then an undo of the edit.
        Files.write(state, older);
        sdk.file("a/bin/tool", "one");

        assertThat(digests(sdk.pack())).isEqualTo(right);
    }

    @Test
    void otherArchivesAndLeftoversArePrunedAndOtherFilesStay() throws IOException {
        Sdk sdk = sdkIn(temp);
        sdk.pack();
        for (String name : List.of("old_lib_x.zip", "gone_dev_x.zip.sha256sum", ".a_b_c.zip.partial", "notes.zip")) {
            Files.writeString(sdk.archives.resolve(name), "");
        }
        sdk.format = ArchiveFormat.TAR_GZ;

        sdk.pack();

        assertThat(FileTrees.scan(sdk.archives))
                .extracting(TreeEntry::path)
                .containsExactly(
                        "demo_lib_generic.tar.gz",
                        "demo_lib_generic.tar.gz.sha256sum",
                        "demo_run_generic.tar.gz",
                        "demo_run_generic.tar.gz.sha256sum",
                        "notes.zip");
        assertThat(FileTrees.scan(temp.resolve("state"))).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void afterAnyEditsTheArchivesEqualACleanPack(long seed) throws IOException {
        Sdk sdk = sdkIn(temp);
        Random random = new Random(seed);
        for (int i = 0; i < 12; i++) {
            sdk.noise("a/f" + i, random.nextInt(i == 5 ? 20 << 20 : 2 << 20), i);
        }
        for (int step = 0; step < 10; step++) {
            sdk.threads = 1 + random.nextInt(4);
            assertThat(digests(sdk.pack())).isEqualTo(digests(sdk.packClean()));
            edit(sdk, "a/f" + random.nextInt(14), random);
        }
    }

    private static void edit(Sdk sdk, String path, Random random) throws IOException {
        Path file = sdk.at(path);
        if (!Files.exists(file)) {
            sdk.noise(path, random.nextInt(10 << 20), random.nextLong());
            return;
        }
        switch (random.nextInt(5)) {
            case 0 -> Files.delete(file);
            case 1 -> Files.move(file, sdk.at(path + "-" + random.nextInt()));
            case 2 -> Files.createLink(sdk.at("a/" + random.nextInt()), file);
            case 3 -> Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
            default -> {
                try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
                    open.seek(random.nextLong(open.length() + 1));
                    open.writeLong(random.nextLong());
                }
            }
        }
    }
}
