package dev.superbuild.jni;

import dev.superbuild.files.FileStat;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.StateFile;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Lets a step be skipped while the files that it read and wrote are untouched. */
record Stamp(OwnedFolder owner, Path file) {
    boolean matches(List<Path> files) throws IOException {
        return state().read(DataInputStream::readLong).equals(Optional.of(of(files)));
    }

    void write(List<Path> files) throws IOException {
        long value = of(files);
        state().write(owner, out -> out.writeLong(value));
    }

    private StateFile state() {
        return new StateFile(file, 1);
    }

    private static long of(List<Path> files) throws IOException {
        Fingerprint value = new Fingerprint();
        for (Path each : files) {
            value.add(PathNames.text(each))
                    .add(FileStat.following(each).map(FileStat::stamp).orElse(0L));
        }
        return value.value();
    }
}
