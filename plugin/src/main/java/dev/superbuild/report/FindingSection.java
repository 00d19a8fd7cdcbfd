package dev.superbuild.report;

import dev.superbuild.artifact.Wording;
import dev.superbuild.verify.Finding;
import dev.superbuild.verify.Findings;

/** What {@code verify} found, and what was waived. */
final class FindingSection {
    private static final int MOST_LISTED = 200;
    private static final int MOST_CHARACTERS = 1000;

    private FindingSection() {}

    static void write(Html html, Findings findings) {
        html.section("findings", "Findings");
        int open = findings.open().size();
        if (open == 0) {
            html.raw("<p>The checks of the archives found nothing"
                    + (findings.waived().isEmpty() ? "" : " that is not waived") + ".</p>\n");
        } else {
            html.table("findings", "Check", "Path", "Fault and remedy");
            for (Finding finding : findings.open().subList(0, Math.min(open, MOST_LISTED))) {
                row(html, finding, "failed", finding.remedy());
            }
            html.raw("</table>\n").more(open - MOST_LISTED, "findings");
        }
        int waived = findings.waived().size();
        if (waived > 0) {
            html.raw("<details><summary>" + Wording.count(waived, "waived finding") + "</summary>\n")
                    .table("findings", "Check", "Path", "Fault, and why it is waived");
            for (Findings.Waived each : findings.waived().subList(0, Math.min(waived, MOST_LISTED))) {
                row(html, each.finding(), "skipped", each.reason());
            }
            html.raw("</table>\n").more(waived - MOST_LISTED, "waived findings").raw("</details>\n");
        }
    }

    private static void row(Html html, Finding finding, String tone, String note) {
        html.raw("<tr><td><span class=\"badge " + tone + "\">")
                .text(finding.check())
                .raw("</span><td><code>")
                .text(finding.path())
                .raw("</code><td>")
                .text(finding.message(), MOST_CHARACTERS)
                .raw("<div class=\"note\">")
                .text(note, MOST_CHARACTERS)
                .raw("</div>\n");
    }
}
