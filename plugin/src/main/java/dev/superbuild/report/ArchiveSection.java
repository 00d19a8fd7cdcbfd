package dev.superbuild.report;

import dev.superbuild.artifact.ContentSizes;
import dev.superbuild.artifact.ContentSizes.Share;
import dev.superbuild.artifact.Largest;
import dev.superbuild.artifact.PackedArchive;
import dev.superbuild.artifact.Wording;
import java.util.List;

/** The archives by size, and what takes the room in each. */
final class ArchiveSection {
    private static final int MOST_ARCHIVES = 500;
    private static final int MOST_UNFOLDED = 20;
    /** Smaller archives than these show only {@link #FEW_SHARES} folders and files. */
    private static final int MOST_DETAILED = 50;

    private static final int FEW_SHARES = 3;

    private ArchiveSection() {}

    static String summary(List<PackedArchive> archives) {
        return Wording.size(size(archives)) + " packed";
    }

    private static long size(List<PackedArchive> archives) {
        long size = 0;
        for (PackedArchive archive : archives) {
            size += archive.size();
        }
        return size;
    }

    static void write(Html html, List<PackedArchive> archives) {
        Largest<PackedArchive> largest = new Largest<>(MOST_ARCHIVES);
        for (PackedArchive archive : archives) {
            largest.offer(archive, archive.size());
        }
        List<PackedArchive> shown = largest.items();
        html.section("archives", "Archives");
        for (int i = 0; i < shown.size(); i++) {
            if (i == MOST_UNFOLDED) {
                html.raw("<details><summary>" + Wording.count(shown.size() - i, "smaller archive") + "</summary>\n");
            }
            archive(html, shown.get(i), shown.getFirst().size(), i < MOST_DETAILED ? Integer.MAX_VALUE : FEW_SHARES);
        }
        html.more(archives.size() - shown.size(), "archives, of " + Wording.size(size(archives) - size(shown)))
                .raw(shown.size() > MOST_UNFOLDED ? "</details>\n" : "");
    }

    private static void archive(Html html, PackedArchive archive, long largest, int mostShares) {
        ContentSizes content = archive.content();
        html.raw("<details class=\"archive\"><summary><code>")
                .text(archive.name().fileName())
                .raw("</code> <span class=\"n\">" + Wording.size(archive.size()) + "</span> <span class=\"n note\">"
                        + Wording.count(content.files(), "file") + "</span> ")
                .badge(archive.unchanged() ? "up-to-date" : "packed")
                .bar(0, archive.size(), largest)
                .raw("</summary>\n<p class=\"note\">" + Wording.size(content.bytes()) + " unpacked. SHA-256 <code>"
                        + archive.sha256() + "</code></p>\n");
        if (content.files() > 0) {
            html.raw("<div class=\"pair\">");
            shares(html, "Largest folders", content.largestFolders(), mostShares, content);
            shares(html, "Largest files", content.largestFiles(), mostShares, content);
            html.raw("</div>");
        }
        html.raw("</details>\n");
    }

    private static void shares(Html html, String title, List<Share> shares, int most, ContentSizes whole) {
        int files = whole.files();
        long bytes = whole.bytes();
        html.table("shares", title, "#Size", "Share");
        for (Share share : shares.subList(0, Math.min(most, shares.size()))) {
            html.raw("<tr><td><code>").endOfText(share.path(), 200).raw("</code>");
            if (share.path().endsWith("/")) {
                html.raw(" <span class=\"note\">" + Wording.count(share.files(), "file") + "</span>");
            }
            size(html, share.bytes(), whole);
            files -= share.files();
            bytes -= share.bytes();
        }
        if (files > 0) {
            size(html.raw("<tr><td class=\"note\">" + Wording.count(files, "other file")), bytes, whole);
        }
        html.raw("</table>");
    }

    private static void size(Html html, long bytes, ContentSizes whole) {
        html.numberCell(Wording.size(bytes))
                .raw("<td>")
                .bar(0, bytes, whole.bytes())
                .raw("\n");
    }
}
