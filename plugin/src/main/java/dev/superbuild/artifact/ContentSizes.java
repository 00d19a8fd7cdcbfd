package dev.superbuild.artifact;

import dev.superbuild.archive.ArchiveContent;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What takes the room in an archive, before compression. Paths are those of the flattened SDK.
 *
 * @param files the number of files and links
 * @param largestFolders each file counts once, for the first two levels of its folder
 */
public record ContentSizes(int files, long bytes, List<Share> largestFolders, List<Share> largestFiles) {
    private static final int MOST_KEPT = 10;

    /** A file, or a folder's files together. */
    public record Share(String path, int files, long bytes) {}

    private static final class Tally {
        private int files;
        private long bytes;
    }

    /** {@code prefix} is the length of what flattening takes off a path. */
    private record Place(int prefix, Tally tally) {}

    public static ContentSizes of(ArchiveContent content) {
        Set<String> roots = new HashSet<>(content.folders());
        Map<String, Place> places = new HashMap<>();
        Map<String, Tally> tallies = new TreeMap<>();
        Largest<Share> largestFiles = new Largest<>(MOST_KEPT);
        for (TreeEntry entry : content.entries()) {
            if (entry.isFolder()) {
                continue;
            }
            String parent = PathNames.parent(entry.path());
            Place place = places.get(parent);
            if (place == null) {
                place = place(parent, roots, tallies);
                places.put(parent, place);
            }
            long size = entry.isFile() ? entry.stat().size() : 0;
            place.tally.files++;
            place.tally.bytes += size;
            largestFiles.offer(new Share(entry.path().substring(place.prefix), 1, size), size);
        }
        Largest<Share> largestFolders = new Largest<>(MOST_KEPT);
        int files = 0;
        long bytes = 0;
        for (Map.Entry<String, Tally> folder : tallies.entrySet()) {
            Tally tally = folder.getValue();
            largestFolders.offer(new Share(folder.getKey(), tally.files, tally.bytes), tally.bytes);
            files += tally.files;
            bytes += tally.bytes;
        }
        return new ContentSizes(files, bytes, largestFolders.items(), largestFiles.items());
    }

    private static Place place(String parent, Set<String> roots, Map<String, Tally> tallies) {
        String root = parent;
        while (!root.isEmpty() && !roots.contains(root)) {
            root = PathNames.parent(root);
        }
        int prefix = root.isEmpty() ? 0 : root.length() + 1;
        String folder = prefix < parent.length() ? parent.substring(prefix) + "/" : "./";
        int secondSlash = folder.indexOf('/', folder.indexOf('/') + 1);
        String group = secondSlash < 0 ? folder : folder.substring(0, secondSlash + 1);
        Tally tally = tallies.getOrDefault(group, new Tally());
        tallies.put(group, tally);
        return new Place(prefix, tally);
    }
}
