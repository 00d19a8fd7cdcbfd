package dev.superbuild.includes;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The folders in which one compilation seeks headers, in the compiler's order. */
final class SearchPath {
    private final List<Root> roots = new ArrayList<>();
    private final List<Root> embedRoots = new ArrayList<>();
    private final int firstAngled;
    private final boolean clang;

    /** A folder that is named twice keeps its first place, unless it is also a system folder. */
    SearchPath(List<Folder> quoted, List<Folder> angled, List<Folder> system, List<Folder> embed, boolean clang) {
        this.clang = clang;
        List<Folder> systemFolders = distinct(system, List.of());
        List<Folder> searched = distinct(angled, systemFolders);
        searched.addAll(systemFolders);
        List<Folder> quotedFolders = distinct(quoted, clang ? List.of() : systemFolders);
        for (Folder folder : quotedFolders) {
            boolean joinsAngled = !clang && folder == quoted.getLast() && isFirst(folder, searched);
            if (!joinsAngled) {
                roots.add(folder.quoted);
            }
        }
        firstAngled = roots.size();
        for (Folder folder : searched) {
            roots.add(folder.angled);
        }
        for (Folder folder : embed) {
            embedRoots.add(folder.angled);
        }
    }

    static SearchPath empty() {
        return new SearchPath(List.of(), List.of(), List.of(), List.of(), false);
    }

    private static boolean isFirst(Folder folder, List<Folder> folders) {
        for (Folder each : folders) {
            if (each.exists) {
                return each.real.equals(folder.real);
            }
        }
        return false;
    }

    private static List<Folder> distinct(List<Folder> folders, List<Folder> without) {
        Set<String> seen = new HashSet<>();
        for (Folder folder : without) {
            seen.add(folder.real);
        }
        List<Folder> distinct = new ArrayList<>();
        for (Folder folder : folders) {
            if (seen.add(folder.real)) {
                distinct.add(folder);
            }
        }
        return distinct;
    }

    @Nullable
    Header find(Lookup lookup) {
        Header found = lookup.beside == null ? null : lookup.beside.beside.find(lookup);
        if (found != null && clang && !lookup.absolute) {
            // Clang lets such a file go on from its includer's place; GCC, from the start of the search path.
            return found.withRoot(lookup.after);
        }
        List<Root> rest = lookup.kind == Lookup.Kind.EMBED ? embedRoots : roots;
        for (int i = start(lookup); found == null && i < rest.size(); i++) {
            found = rest.get(i).find(lookup);
        }
        return found;
    }

    /** The folders in which the search looks for the file name, up to the one that has it. */
    List<Folder> tried(Lookup lookup) {
        List<Root> all = lookup.kind == Lookup.Kind.EMBED ? embedRoots : roots;
        List<Root> order = new ArrayList<>(all.subList(Math.min(start(lookup), all.size()), all.size()));
        if (lookup.beside != null) {
            order.add(0, lookup.beside.beside);
        }
        List<Folder> tried = new ArrayList<>();
        for (Root root : order) {
            tried.add(root.folder.resolve(lookup.folderName));
            if (root.find(lookup) != null) {
                break;
            }
        }
        return tried;
    }

    private int start(Lookup lookup) {
        if (lookup.absolute) {
            return Integer.MAX_VALUE;
        } else if (lookup.kind == Lookup.Kind.NEXT) {
            return roots.indexOf(lookup.after) + 1;
        }
        return lookup.beside == null && lookup.kind != Lookup.Kind.EMBED ? firstAngled : 0;
    }
}
