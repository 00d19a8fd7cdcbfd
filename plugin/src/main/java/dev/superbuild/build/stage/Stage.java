package dev.superbuild.build.stage;

import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.Libraries;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.Digest;
import dev.superbuild.files.FileHashes;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.git.LfsPointer;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a subproject has staged, with the hash of each entry. */
public record Stage(List<Item> items, Digest digest) {
    /** One entry, and the subproject that staged it. */
    public record Item(String owner, TreeEntry entry, Digest hash) {
        public String path() {
            return entry.path();
        }
    }

    public List<TreeEntry> entries() {
        return items.stream().map(Item::entry).toList();
    }

    /** The packages, libraries and headers that others could find here. */
    public List<Lookup> offers() {
        List<Lookup> offers = new ArrayList<>();
        for (Item item : items) {
            String path = item.path();
            String folder = PathNames.fileName(PathNames.parent(path));
            if (item.entry().isFolder()) {
                continue;
            }
            if (path.startsWith("include/")) {
                offers.add(new Lookup(Lookup.Kind.HEADER, path.substring("include/".length()), ""));
            } else if (folder.equals("lib") || folder.equals("lib64")) {
                Libraries.nameOf(path).ifPresent(name -> offers.add(new Lookup(Lookup.Kind.LIBRARY, name, "")));
            }
            Stream.of("Config.cmake", "-config.cmake", ".pc")
                    .filter(path::endsWith)
                    .map(suffix -> PathNames.fileName(path.substring(0, path.length() - suffix.length())))
                    .forEach(name -> offers.add(new Lookup(Lookup.Kind.PACKAGE, name, "")));
        }
        return offers;
    }

    /** A checkout or an archive that was made without Git LFS has pointers in place of its large files. */
    public void checkNoLfsPointer(PlannedSubproject subproject) throws IOException {
        Problems problems = new Problems();
        for (Item item : items) {
            if (LfsPointer.is(item.entry())) {
                problems.add(
                        subproject.position(),
                        "\"" + subproject.name() + "\" installs " + item.path()
                                + ", which is a Git LFS pointer and not the file itself.",
                        "Run git lfs pull in " + subproject.source()
                                + " (lfs: true in GitHub's checkout action), or use a git source.");
            }
        }
        problems.throwIfAny();
    }

    public static Stage scan(PlannedSubproject subproject, FileHashes hashes) throws IOException {
        List<Item> items = new ArrayList<>();
        Digest.Builder digest = new Digest.Builder();
        for (Path folder : subproject.outputs()) {
            digest.add(Files.isDirectory(folder) ? "there" : "absent");
            for (TreeEntry entry : FileTrees.scan(folder, each -> !each.path().equals(Hook.FOLDER))) {
                Item item = new Item(subproject.name(), entry, hashes.of(entry));
                items.add(item);
                digest.add(item.path()).add(item.hash());
            }
        }
        return new Stage(items, digest.build());
    }
}
