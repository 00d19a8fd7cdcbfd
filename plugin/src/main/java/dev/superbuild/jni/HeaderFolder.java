package dev.superbuild.jni;

import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Holds a header for each class with a native method, and no others. They come from the class files, because a second
 * run of javac would need all that the first one was given, annotation processors included.
 */
record HeaderFolder(OwnedFolder owner, Path folder, Stamp stamp) {
    void update(List<TreeEntry> classFiles) throws IOException {
        if (stamp.matches(withHeaders(classFiles))) {
            return;
        }
        owner.createFolder(folder);
        Classes classes = Classes.read(classFiles);
        Set<String> wanted = new HashSet<>();
        for (CompiledClass type : classes.own().values()) {
            if (!type.natives().isEmpty() && type.sourceName().isPresent()) {
                Header header = new Header(type, classes);
                wanted.add(header.fileName());
                owner.writeIfChanged(PathNames.resolve(folder, header.fileName()), header.text());
            }
        }
        for (TreeEntry stale : FileTrees.scan(folder, entry -> !wanted.contains(entry.path()))) {
            owner.delete(stale.file());
        }
        stamp.write(withHeaders(classFiles));
    }

    private List<Path> withHeaders(List<TreeEntry> classFiles) throws IOException {
        return Stream.concat(classFiles.stream(), FileTrees.scan(folder).stream())
                .map(TreeEntry::file)
                .toList();
    }
}
