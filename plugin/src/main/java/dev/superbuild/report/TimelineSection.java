package dev.superbuild.report;

import dev.superbuild.artifact.Largest;
import dev.superbuild.artifact.Wording;
import dev.superbuild.diagnostics.Timeline;
import dev.superbuild.report.Schedule.Node;
import java.util.ArrayList;
import java.util.List;

/** When each subproject ran and why, with the critical path, and when the rest of the run did. */
final class TimelineSection {
    private static final int MOST_UNFOLDED = 20;
    private static final int MOST_NOTABLE = 10;
    private static final int MOST_CHAINED = 30;
    private static final int MOST_NEEDS = 8;
    private static final int MOST_LANES = 32;
    private static final int LANE_HEIGHT = 22;

    private final Html html;
    private final Schedule schedule;

    private TimelineSection(Html html, Schedule schedule) {
        this.html = html;
        this.schedule = schedule;
    }

    static void write(Html html, Schedule schedule) {
        html.section("subprojects", "Subprojects");
        TimelineSection section = new TimelineSection(html, schedule);
        section.criticalPath();
        List<Node> byStart = schedule.byStart();
        if (byStart.size() <= MOST_UNFOLDED) {
            section.table(byStart);
        } else {
            if (byStart.size() <= Schedule.MOST_SHOWN && !schedule.criticalPath.isEmpty()) {
                section.lanes(byStart);
            }
            section.foldedTable(byStart);
        }
        section.steps();
    }

    private void steps() {
        List<Timeline.Span> steps = schedule.steps;
        if (steps.isEmpty()) {
            return;
        }
        boolean folded = steps.size() > MOST_UNFOLDED;
        html.raw(
                        folded
                                ? "<details><summary>" + steps.size() + " steps after the build</summary>\n"
                                : "<h3>After the build</h3>\n")
                .table("timeline steps", "Step", "Timeline, 0 to " + Html.time(schedule.span), "#Took");
        for (Timeline.Span step : steps.subList(0, Math.min(steps.size(), Schedule.MOST_SHOWN))) {
            html.raw("<tr class=\"configured\"><th>").text(step.name()).raw("<td>");
            html.bar(schedule.startOf(step), step.duration().toMillis(), schedule.span);
            html.numberCell(Html.time(step.duration().toMillis())).raw("\n");
        }
        html.raw("</table>\n").more(steps.size() - Schedule.MOST_SHOWN, "steps").raw(folded ? "</details>\n" : "");
    }

    private void criticalPath() {
        List<Node> path = schedule.criticalPath;
        if (path.isEmpty()) {
            html.raw("<p>Nothing had to be built.</p>\n");
            return;
        }
        long millis = 0;
        for (Node node : path) {
            millis += node.millis;
        }
        html.raw("<p id=\"critical-path\"><b class=\"mark\">◆ Critical path</b>, " + Html.time(millis) + " of "
                + Html.time(schedule.span) + ": ");
        for (int i = 0; i < Math.min(path.size(), MOST_CHAINED); i++) {
            html.raw((i == 0 ? "" : " → ") + "<a href=\"#s" + path.get(i).index + "\">")
                    .text(path.get(i).result.name())
                    .raw("</a>");
        }
        html.raw(path.size() > MOST_CHAINED ? " → and " + (path.size() - MOST_CHAINED) + " more</p>\n" : "</p>\n");
    }

    /** The whole run at a glance: subprojects that did not overlap share a lane. */
    private void lanes(List<Node> byStart) {
        long[] busyUntil = new long[MOST_LANES];
        int[] lanes = new int[byStart.size()];
        int used = 1;
        for (Node node : byStart) {
            if (node.ran()) {
                int lane = 0;
                while (lane < MOST_LANES - 1 && busyUntil[lane] > node.start) {
                    lane++;
                }
                busyUntil[lane] = node.start + node.millis;
                lanes[node.index] = lane;
                used = Math.max(used, lane + 1);
            }
        }
        html.raw("<svg class=\"lanes\" aria-label=\"Timeline\" width=\"100%\" height=\"" + (used + 1) * LANE_HEIGHT
                + "\" font-size=\"12\"><text y=\"14\">0</text><text x=\"50%\" y=\"14\" text-anchor=\"middle\">"
                + Html.time(schedule.span / 2) + "</text><text x=\"100%\" y=\"14\" text-anchor=\"end\">"
                + Html.time(schedule.span) + "</text>\n");
        for (Node node : byStart) {
            if (node.ran()) {
                String place = Html.span(node.start, node.millis, schedule.span) + " y=\""
                        + (lanes[node.index] + 1) * LANE_HEIGHT + "\" height=\"20\"";
                node.openLink(html).raw("<rect" + place + " fill=\"silver\" stroke=\"gray\"/>");
                if (node.millis * 25 > schedule.span) {
                    // An inner picture clips the name to its bar, however wide the window is.
                    html.raw("<svg" + place + "><text x=\"4\" y=\"14\">")
                            .text(node.result.name())
                            .raw("</text></svg>");
                }
                html.raw("</a>\n");
            }
        }
        html.raw("</svg>\n");
    }

    private void foldedTable(List<Node> byStart) {
        Largest<Node> notable = new Largest<>(MOST_NOTABLE);
        for (Node node : byStart) {
            int rank = node.failed() ? 2 : node.ran() && !node.outcome.equals("up-to-date") ? 1 : 0;
            if (rank > 0) {
                notable.offer(node, rank * (schedule.span + 1) + node.millis);
            }
        }
        List<Node> first = notable.items();
        boolean[] shown = new boolean[byStart.size()];
        for (Node node : first) {
            shown[node.index] = true;
        }
        List<Node> others = new ArrayList<>();
        for (Node node : byStart) {
            if (!shown[node.index] && first.size() + others.size() < Schedule.MOST_SHOWN) {
                others.add(node);
            }
        }
        if (!first.isEmpty()) {
            html.raw(first.getFirst().failed() ? "<h3>Failed, then slowest</h3>\n" : "<h3>Slowest</h3>\n");
            table(first);
        }
        html.raw(
                "<details><summary>" + Wording.count(others.size(), first.isEmpty() ? "subproject" : "other subproject")
                        + ", in the order of their start</summary>\n");
        table(others);
        html.more(byStart.size() - first.size() - others.size(), "subprojects").raw("</details>\n");
    }

    private void table(List<Node> nodes) {
        html.table("timeline", "Subproject", "Outcome", "Timeline, 0 to " + Html.time(schedule.span), "#Took", "Why");
        for (Node node : nodes) {
            html.raw("<tr id=\"s" + node.index + "\" class=\"" + node.classes() + "\"><th>")
                    .text(node.result.name())
                    .raw(node.critical ? "&nbsp;<b class=\"mark\">◆</b><td>" : "<td>")
                    .badge(node.outcome);
            if (node.result.resumed()) {
                html.raw(" ").badge("resumed");
            }
            html.raw("<td>");
            if (node.ran()) {
                html.bar(node.start, node.millis, schedule.span);
            }
            html.numberCell(node.ran() ? Html.time(node.millis) : "")
                    .raw("<td>")
                    .firstLine(node.result.reason());
            needs(node.needs);
            html.raw("\n");
        }
        html.raw("</table>\n");
    }

    private void needs(List<Node> needs) {
        if (needs.isEmpty()) {
            return;
        }
        html.raw("<div class=\"note\">needs ");
        for (int i = 0; i < Math.min(needs.size(), MOST_NEEDS); i++) {
            html.raw(i == 0 ? "" : ", ").text(needs.get(i).result.name());
        }
        html.raw(needs.size() > MOST_NEEDS ? " and " + (needs.size() - MOST_NEEDS) + " more</div>" : "</div>");
    }
}
