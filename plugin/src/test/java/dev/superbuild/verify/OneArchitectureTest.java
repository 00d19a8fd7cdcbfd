package dev.superbuild.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Archives;
import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.RecordingConsole;
import dev.superbuild.archive.ArchiveReader;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.artifact.ReleaseFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OneArchitectureTest {
    @TempDir
    Path root;

    private final RecordingConsole console = new RecordingConsole();

    private static byte[] object(int machine) {
        byte[] header = Arrays.copyOf(new byte[] {0x7f, 'E', 'L', 'F', 2, 1, 1}, 65);
        header[18] = (byte) machine;
        return header;
    }

    private List<String> findings(Archives archive, String platform, String processor, boolean given)
            throws IOException {
        archive.write(root, "a_lib_generic");
        ScannedArchive scanned = ArchiveScan.of(
                ReleaseFolder.read(root).archives().getFirst(),
                new ArchiveReader(ReadLimits.DEFAULT, 1),
                new LeakScanner(List.of()));
        return OneArchitecture.check(
                        List.of(scanned),
                        new StatedMachine(Optional.of(platform), Optional.of(processor), given),
                        console)
                .stream()
                .map(finding -> finding.path() + ": " + finding.message())
                .toList();
    }

    @Test
    void everyObjectOfAStaticLibraryCounts() throws IOException {
        Needs.program("ar");
        List<String> command = new ArrayList<>(List.of("ar", "qcS", "mixed.a"));
        for (int index = 0; index < 9; index++) {
            command.add(Files.write(root.resolve(index + ".o"), object(index < 8 ? 183 : 62))
                    .toString());
        }
        Project.exec(root, command.toArray(String[]::new));

        assertThat(findings(
                        Archives.of("s").file("s/a", Files.readAllBytes(root.resolve("mixed.a"))),
                        "linux",
                        "aarch64",
                        false))
                .containsExactly("a: a part of it is for x86_64, but the release is for aarch64.");
    }

    @ParameterizedTest
    @CsvSource({"linux, b.dll c", "windows, a c", "macos, a b.dll"})
    void eachPlatformHasItsFormat(String platform, String expected) throws IOException {
        Archives archive = Archives.of("s")
                .file("s/a", object(62))
                .file("s/b.dll", "MZ....")
                .file("s/c", HexFormat.of().parseHex("cffaedfe"))
                .file("s/d", "MZ....");

        assertThat(findings(archive, platform, "x86_64", false))
                .map(finding -> finding.substring(0, finding.indexOf(':')))
                .containsExactly(expected.split(" ", -1));
    }

    @Test
    void anUnknownProcessorIsAFindingFromTheUserAndAWarningOtherwise() throws IOException {
        Archives archive = Archives.of("s").file("s/a", object(183));

        assertThat(findings(archive, "linux", "arch64", true))
                .containsExactly("a: it is for aarch64, but the release is for arch64.");
        assertThat(findings(archive, "linux", "cortex-a53", false)).isEmpty();
        assertThat(findings(Archives.of("s").file("s/a", object(8)), "linux", "mips64", true))
                .isEmpty();
        assertThat(console.warnings).hasSize(2).allMatch(warning -> warning.contains("is unknown"));
    }
}
