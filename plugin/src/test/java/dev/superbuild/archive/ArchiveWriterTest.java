package dev.superbuild.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchiveWriterTest {
    private static final ArchiveName NAME = new ArchiveName("demo", "lib", "generic", ArchiveFormat.TAR_ZST);

    @TempDir
    Path temp;

    private ArchiveFolder folder() {
        return new ArchiveFolder(OwnedFolder.exclusive(temp), temp.resolve("out"), temp.resolve("state"));
    }

    private WrittenArchive write(TreeEntry... entries) throws IOException {
        return new ArchiveWriter(folder(), NAME.format(), Instant.EPOCH, 2)
                .write(List.of(new ArchiveContent(NAME, List.of("a"), List.of(entries))))
                .getFirst();
    }

    private TreeEntry staged(String name, int size) throws IOException {
        return TreeEntry.of("a/" + name, Files.write(temp.resolve(name), new byte[size]));
    }

    /** An entry whose change time is long past, or still to come. Its file is gone after the first pack. */
    private TreeEntry changedAt(long time, String name, int size) throws IOException {
        FileStat stat = new FileStat(FileStat.Kind.FILE, 0644, size, time, time, 0, 0, 1);
        return new TreeEntry("a/" + name, staged(name, size).file(), stat, "");
    }

    @ParameterizedTest
    @CsvSource({"10, 9", "10, 11", "0, 1", "512, 513"})
    void aFileThatChangesSizeIsAnErrorAndLeavesTheOldArchive(int scanned, int found) throws IOException {
        WrittenArchive old = write();
        TreeEntry entry = staged("file", scanned);
        staged("file", found);

        assertThatThrownBy(() -> write(entry))
                .isInstanceOf(SuperbuildException.class)
                .hasMessageContaining(entry.file() + " changed while it was being packed");
        assertThat(FileTrees.scan(folder().folder())).hasSize(2);
        assertThat(folder().checksum(NAME)).hasContent(old.sha256());
        assertThat(Sha256.of(folder().archive(NAME))).isEqualTo(old.sha256());
    }

    @Test
    void framesWhoseStampsStandAreCopiedWithoutReadingTheirFiles() throws IOException {
        TreeEntry large = changedAt(1, "large", 9 << 20);
        WrittenArchive expected = write(large, changedAt(1, "small", 2));
        write(large, changedAt(1, "small", 1));
        Files.delete(large.file());

        assertThat(write(large, changedAt(1, "small", 1)).unchanged()).isTrue();
        assertThat(write(large, changedAt(1, "small", 2))).isEqualTo(expected);
    }

    @Test
    void theStampOfAFileThatHasJustChangedIsNotTrusted() throws IOException {
        TreeEntry fresh = changedAt(Long.MAX_VALUE / 2, "fresh", 1);
        write(fresh);
        Files.writeString(fresh.file(), "x");

        assertThat(write(fresh).unchanged()).isFalse();
    }
}
