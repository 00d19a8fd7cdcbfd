package dev.superbuild.artifact;

import static dev.superbuild.artifact.Sdk.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Needs;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.archive.ArchiveWriter;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.TreeEntry;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ArchiveFormatsTest {
    private static final String LONG = "share/" + "d".repeat(120) + "/" + "f".repeat(150);

    @TempDir
    Path temp;

    private Sdk sdk;

    @BeforeEach
    void describeOneComponent() throws IOException {
        sdk = new Sdk(temp);
        sdk.descriptor("demo", "[components.run.\"demo/stage\"]");
    }

    private void stageEveryKindOfEntry() throws IOException {
        Path tool = sdk.file("demo/stage/bin/tool", "#!/bin/sh\n");
        Files.setPosixFilePermissions(tool, PosixFilePermissions.fromString("rwx------"));
        Files.createLink(sdk.at("demo/stage/bin/tool-alias"), tool);
        Files.setPosixFilePermissions(
                sdk.file("demo/stage/lib/libx.so.1.2", "code"), PosixFilePermissions.fromString("rw-------"));
        sdk.link("demo/stage/lib/libx.so.1", "libx.so.1.2");
        sdk.link("demo/stage/lib/libx.so", "libx.so.1");
        sdk.link("demo/stage/lib64", "lib");
        sdk.link("demo/stage/far", LONG);
        sdk.file("demo/stage/" + LONG, "long");
        sdk.file("demo/stage/share/" + "p".repeat(90) + "/" + "q".repeat(60), "fits the prefix field");
        sdk.file("demo/stage/share/crème 日本.txt", "accents");
        sdk.link("demo/stage/share/accents", "crème 日本.txt");
        sdk.file("demo/stage/share/nothing", "");
        Files.createDirectories(sdk.at("demo/stage/var/empty"));
    }

    @ParameterizedTest
    @CsvSource({
        "TAR_ZST, tar, -xf",
        "TAR_XZ, tar, -xf",
        "TAR_GZ, tar, -xf",
        "ZIP, unzip, -q",
        "TAR_ZST, cmake, -E tar xf",
        "TAR_XZ, cmake, -E tar xf",
        "TAR_GZ, cmake, -E tar xf",
        "ZIP, cmake, -E tar xf"
    })
    void otherProgramsExtractWhatWasStaged(ArchiveFormat format, String program, String options) throws IOException {
        if (program.equals("tar") && format != ArchiveFormat.TAR_GZ) {
            Needs.program(format == ArchiveFormat.TAR_XZ ? "xz" : "zstd");
        }
        stageEveryKindOfEntry();
        try (RandomAccessFile large = new RandomAccessFile(
                sdk.noise("demo/stage/lib/large", 99_999, 1).toFile(), "rw")) {
            large.seek(17 << 20);
            large.writeUTF("in the third frame");
        }
        sdk.format = format;

        PackedArchive archive = sdk.pack().getFirst();

        Path out = Files.createDirectory(temp.resolve("out"));
        List<String> arguments = new ArrayList<>(List.of(options.split(" ", -1)));
        arguments.add(archive.file().toString());
        assertThat(run(out, program, arguments.toArray(String[]::new))).isEmpty();
        assertThat(out.resolve("artifact_manifest.txt")).hasContent("demo/stage\n");
        assertThat(describe(out.resolve("demo"))).isEqualTo(describe(sdk.tree.resolve("demo")));
        assertThat(Files.getLastModifiedTime(out.resolve("demo/stage/lib/large"))
                        .toInstant())
                .isEqualTo(sdk.timestamp);
        assertThat(Files.readString(archive.checksumFile()))
                .isEqualTo(run(out, "sha256sum", archive.file().toString()).substring(0, 64) + "\n")
                .isEqualTo(archive.sha256() + "\n");
        assertThat(archive.size()).isEqualTo(Files.size(archive.file()));
        assertThat(archive.files()).isEqualTo(13);
    }

    private static List<String> describe(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        for (TreeEntry entry : FileTrees.scan(folder)) {
            lines.add(entry.path() + " " + entry.stat().kind() + " "
                    + entry.stat().executable() + " "
                    + (entry.isFile() ? Fingerprint.of(entry.file()) : entry.linkTarget()));
        }
        return lines;
    }

    @Test
    void entriesAreSortedAndCarryNoOwnerUmaskOrFileTime() throws IOException {
        Path tool = sdk.file("demo/stage/bin/tool", "x");
        Files.setPosixFilePermissions(tool, PosixFilePermissions.fromString("rwx------"));
        Files.createLink(sdk.at("demo/stage/bin/alias"), tool);
        Files.setPosixFilePermissions(sdk.file("demo/stage/a", ""), PosixFilePermissions.fromString("rw-rw-rw-"));
        sdk.link("demo/stage/sbin", "bin");
        sdk.format = ArchiveFormat.TAR_GZ;

        String listing = run(temp, "tar", "-tvf", sdk.pack().getFirst().file().toString());

        assertThat(listing.replaceAll(" +", " ")).isEqualTo("""
                -rw-r--r-- 0/0 11 2024-05-06 07:08 artifact_manifest.txt
                -rw-r--r-- 0/0 0 2024-05-06 07:08 demo/stage/a
                drwxr-xr-x 0/0 0 2024-05-06 07:08 demo/stage/bin/
                -rwxr-xr-x 0/0 1 2024-05-06 07:08 demo/stage/bin/alias
                hrwxr-xr-x 0/0 0 2024-05-06 07:08 demo/stage/bin/tool link to demo/stage/bin/alias
                lrwxr-xr-x 0/0 0 2024-05-06 07:08 demo/stage/sbin -> bin
                """);
    }

    @Test
    void namesOfEveryLengthSurvive() throws IOException {
        List<String> names = new ArrayList<>();
        for (int length = 1; length < 250; length++) {
            names.add("demo/stage/" + "n".repeat(length));
            names.add("demo/stage/" + "d".repeat(length) + "/" + "f".repeat(100));
            names.add("demo/stage/é" + "n".repeat(length));
            names.add("demo/stage/" + ("x".repeat(200) + "/").repeat(4) + "n".repeat(length));
        }
        for (String name : names) {
            sdk.file(name, "");
        }
        sdk.format = ArchiveFormat.TAR_GZ;

        List<String> listed = sdk.list(sdk.pack().getFirst());

        assertThat(listed).containsAll(names).doesNotHaveDuplicates();
        assertThat(listed).filteredOn(name -> !name.endsWith("/")).hasSize(names.size() + 1);
    }

    @Test
    void aZipCanBeReadAsAStream() throws IOException {
        sdk.noise("demo/stage/large", 9 << 20, 1);
        sdk.file("demo/stage/small", "x");
        sdk.format = ArchiveFormat.ZIP;

        List<Integer> sizes = new ArrayList<>();
        try (ZipInputStream zip =
                new ZipInputStream(Files.newInputStream(sdk.pack().getFirst().file()))) {
            while (zip.getNextEntry() != null) {
                sizes.add(zip.readAllBytes().length);
            }
        }

        assertThat(sizes).containsExactly(11, 9 << 20, 1);
    }

    @ParameterizedTest
    @EnumSource(ArchiveFormat.class)
    void bytesDoNotDependOnThreadsHeapLocaleOrTimeZone(ArchiveFormat format) throws IOException {
        stageEveryKindOfEntry();
        try (RandomAccessFile large =
                new RandomAccessFile(sdk.at("demo/stage/large").toFile(), "rw")) {
            large.setLength(format == ArchiveFormat.TAR_ZST ? 600 << 20 : 60 << 20);
        }
        sdk.format = format;
        sdk.timestamp = Instant.parse("2024-03-10T02:30:00Z"); // New York's clocks skip this reading.

        String elsewhere = packInAnotherJvm("-Xmx160m");

        assertThat(elsewhere).isEqualTo(sdk.packClean().getFirst().sha256());
    }

    @Test
    void anUnchangedRunLoadsNoCompressor() throws IOException {
        stageEveryKindOfEntry();
        sdk.pack();

        assertThat(packInAnotherJvm("-verbose:class"))
                .contains(ArchiveWriter.class.getName())
                .doesNotContain("com.github.luben", "org.apache.commons.compress", "org.tukaani");
    }

    private String packInAnotherJvm(String option) throws IOException {
        return run(
                temp,
                Map.of("LC_ALL", "C", "TZ", "America/New_York"),
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        option,
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Elsewhere.class.getName(),
                        temp.toString(),
                        sdk.format.name(),
                        sdk.timestamp.toString()));
    }

    /** Packs the same tree with many threads, and prints the digest. */
    static final class Elsewhere {
        public static void main(String[] arguments) throws IOException {
            Sdk sdk = new Sdk(Path.of(arguments[0]));
            sdk.descriptor(sdk.root.resolve("artifact-demo.toml"));
            sdk.format = ArchiveFormat.valueOf(arguments[1]);
            sdk.timestamp = Instant.parse(arguments[2]);
            sdk.threads = 64;
            System.out.print(sdk.pack().getFirst().sha256());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "TAR_ZST, bba3594319267aa20c1b83d7310ea575a8886fb677d61ee380de5063a75b8118",
        "TAR_XZ, 3ecd7c9ce6bfc8863fdba76aee33b7f81f417e85fd891b9f5c6164d8fabaf5d6"
    })
    void bytesChangeOnlyTogetherWithTheStateVersion(ArchiveFormat format, String sha256) throws IOException {
        stageEveryKindOfEntry();
        sdk.format = format;

        assertThat(sdk.pack().getFirst().sha256())
                .as("raise ArchiveState.VERSION with this digest")
                .isEqualTo(sha256);
    }

    @Test
    void aTimeBefore1970IsRefused() {
        sdk.timestamp = Instant.parse("1960-01-01T00:00:00Z");

        assertThatThrownBy(sdk::pack).hasMessageContainingAll("1960", "project.build.outputTimestamp");
    }

    @ParameterizedTest
    @CsvSource({"TAR_XZ, xz", "TAR_GZ, gz"})
    void aReaderThatStopsAfterOneStreamGetsEverythingAlsoAfterARepack(ArchiveFormat format, String compressor)
            throws Exception {
        sdk.format = format;
        try (RandomAccessFile large =
                new RandomAccessFile(sdk.at("demo/stage/large").toFile(), "rw")) {
            large.setLength(17 << 20);
        }
        sdk.file("demo/stage/small", "1");
        sdk.pack();
        sdk.file("demo/stage/small", "22");
        PackedArchive repacked = sdk.pack().getFirst();

        Map<String, Integer> sizes = new HashMap<>();
        try (InputStream file = new BufferedInputStream(Files.newInputStream(repacked.file()));
                TarArchiveInputStream tar = new TarArchiveInputStream(
                        new CompressorStreamFactory(false).createCompressorInputStream(compressor, file))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                sizes.put(entry.getName(), tar.readAllBytes().length);
            }
        }
        assertThat(sizes).containsEntry("demo/stage/large", 17 << 20).containsEntry("demo/stage/small", 2);
        assertThat(repacked.sha256()).isEqualTo(sdk.packClean().getFirst().sha256());
    }
}
