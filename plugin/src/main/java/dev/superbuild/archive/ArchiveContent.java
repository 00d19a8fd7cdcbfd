package dev.superbuild.archive;

import static java.util.stream.Collectors.joining;

import dev.superbuild.files.FileStat;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one archive holds.
 *
 * @param folders the component's folders, relative to the tree
 * @param entries files, links and empty folders below those, under their tree paths and in any order
 */
public record ArchiveContent(ArchiveName name, List<String> folders, List<TreeEntry> entries) {
    /** The first entry of every archive. */
    public static final String MANIFEST = "artifact_manifest.txt";

    /** Puts each folder before those that hold it, since readers flatten an entry by the first one that fits. */
    public static List<String> nestedFirst(List<String> folders) {
        List<String> ordered = new ArrayList<>();
        for (String folder : folders) {
            int place = 0;
            while (place < ordered.size() && !PathNames.isWithin(folder, ordered.get(place))) {
                place++;
            }
            ordered.add(place, folder);
        }
        return ordered;
    }

    /** The archive's entries in order: the manifest, then the entries and their parents, sorted by path. */
    List<Member> members() {
        List<Member> members = new ArrayList<>();
        Set<String> knownFolders = new HashSet<>();
        folders.stream().flatMap(PathNames::andParents).forEach(knownFolders::add);
        Map<Inode, String> firstNames = new HashMap<>();
        for (TreeEntry entry :
                entries.stream().sorted(Comparator.comparing(TreeEntry::path)).toList()) {
            String folder = entry.isFolder() ? entry.path() : PathNames.parent(entry.path());
            for (; !folder.isEmpty() && knownFolders.add(folder); folder = PathNames.parent(folder)) {
                members.add(Member.folder(folder));
            }
            if (entry.isLink()) {
                members.add(Member.symbolicLink(entry));
            } else if (entry.isFile()) {
                FileStat stat = entry.stat();
                String first = name.format() == ArchiveFormat.ZIP || stat.inode() == 0
                        ? null
                        : firstNames.putIfAbsent(new Inode(stat.device(), stat.inode()), entry.path());
                members.add(first == null ? Member.file(entry) : Member.hardLink(entry, first));
            }
        }
        members.sort(Comparator.comparing(Member::path));
        String manifest = nestedFirst(folders).stream().map(line -> line + "\n").collect(joining());
        members.add(0, Member.text(MANIFEST, manifest));
        return members;
    }

    private record Inode(long device, long number) {}
}
