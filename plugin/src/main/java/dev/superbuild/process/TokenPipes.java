package dev.superbuild.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OwnedFolder;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The job budget as a GNU make jobserver: a named pipe with one byte for each free job. The other pipes hold line feeds, which a shell takes with {@code read}.
 */
final class TokenPipes implements Tokens {
    private final Path folder = OwnedFolder.temporary("superbuild-jobs").root();
    private final RandomAccessFile tokens;
    private final RandomAccessFile turn;
    private final RandomAccessFile remote;

    TokenPipes(int jobs, int remoteJobs) throws IOException {
        File tokensFile = folder.resolve("tokens").toFile();
        File turnFile = folder.resolve("turn").toFile();
        File remoteFile = folder.resolve("remote").toFile();
        Stream.of(folder.toFile(), tokensFile, turnFile, remoteFile).forEach(File::deleteOnExit);
        Process mkfifo =
                new ProcessBuilder("mkfifo", tokensFile.getPath(), turnFile.getPath(), remoteFile.getPath()).start();
        if (mkfifo.onExit().join().exitValue() != 0) {
            throw new SuperbuildException("Cannot make a named pipe in " + folder
                    + ".\n  Point java.io.tmpdir at a local folder, in MAVEN_OPTS.");
        }
        tokens = new RandomAccessFile(tokensFile, "rw");
        turn = new RandomAccessFile(turnFile, "rw");
        remote = new RandomAccessFile(remoteFile, "rw");
        remote.write("\n".repeat(remoteJobs).getBytes(UTF_8));
        give(jobs);
        turn.write('\n');
    }

    @Override
    public Optional<Path> pipes() {
        return Optional.of(folder);
    }

    @Override
    public void take(int count) throws IOException {
        if (count == 1) {
            tokens.readByte();
            return;
        }
        turn.readByte();
        tokens.readFully(new byte[count]);
        turn.write('\n');
    }

    @Override
    public void give(int count) throws IOException {
        tokens.write("\n".repeat(count).getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        tokens.close();
        turn.close();
        remote.close();
        OwnedFolder.exclusive(folder).delete(folder);
    }
}
