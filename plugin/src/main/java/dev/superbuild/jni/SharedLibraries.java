package dev.superbuild.jni;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.superbuild.files.FileTrees;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The shared libraries in a folder, and the links to them. */
public record SharedLibraries(List<TreeEntry> entries) {
    private static final Pattern NAME = Pattern.compile(".+\\.(so(\\.\\d+)*|dylib|jnilib|dll)");

    public static SharedLibraries in(Path folder) throws IOException {
        return new SharedLibraries(FileTrees.scan(folder).stream()
                .filter(entry -> NAME.matcher(PathNames.fileName(entry.path())).matches())
                .filter(entry -> Files.isRegularFile(entry.file()))
                .toList());
    }

    /** Their folders, as a value for {@code java.library.path}. */
    public String searchPath() {
        return entries.stream()
                .map(entry -> requireNonNull(entry.file().getParent()))
                .distinct()
                .sorted()
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
    }
}
