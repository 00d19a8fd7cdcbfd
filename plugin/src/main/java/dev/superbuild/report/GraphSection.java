package dev.superbuild.report;

import dev.superbuild.report.Schedule.Node;
import java.util.ArrayList;
import java.util.List;

/** Draws the subprojects in layers, each below all that it depends on. A layer that is too wide wraps. */
final class GraphSection {
    private static final int MOST_NAMED = 200;
    private static final int MOST_EDGES = 400;
    private static final int LONGEST_NAME = 22;
    private static final int WIDEST = 1048;
    private static final int MARGIN = 24;

    private final Html html;
    private final Schedule schedule;
    private final boolean named;
    private final int boxWidth;
    private final int boxHeight;
    /** The middle of each box's upper side. */
    private final int[] x;

    private final int[] y;
    private int width;
    private int height;
    private int edgesLeft = MOST_EDGES;

    private GraphSection(Html html, Schedule schedule) {
        this.html = html;
        this.schedule = schedule;
        named = schedule.nodes.size() <= MOST_NAMED;
        int letters = 0;
        for (Node node : schedule.nodes) {
            letters =
                    Math.max(letters, Math.min(LONGEST_NAME, node.result.name().length()) + (node.failed() ? 2 : 0));
        }
        boxWidth = named ? letters * 15 / 2 + 20 : 12;
        boxHeight = named ? 26 : 12;
        x = new int[schedule.nodes.size()];
        y = new int[schedule.nodes.size()];
    }

    static void write(Html html, Schedule schedule) {
        html.section("graph", "Graph");
        if (schedule.nodes.size() > Schedule.MOST_SHOWN) {
            html.raw("<p class=\"note\">It is too large to draw here. The plan goal writes it to plan.dot.</p>\n");
            return;
        }
        GraphSection graph = new GraphSection(html, schedule);
        graph.place();
        graph.draw();
    }

    private void place() {
        List<List<Node>> layers = new ArrayList<>();
        int most = 0;
        for (Node node : schedule.nodes) {
            if (node.depth == layers.size()) {
                layers.add(new ArrayList<>());
            }
            layers.get(node.depth).add(node);
            most = Math.max(most, layers.get(node.depth).size());
        }
        int gap = named ? 12 : 4;
        int pitch = boxWidth + gap;
        int perRow = Math.min(most, (WIDEST - pitch / 2) / pitch);
        int layerGap = named && layers.size() <= 20 ? 36 : 12;
        width = perRow * pitch + (most > perRow ? pitch / 2 : 0) + 2 * MARGIN;
        int top = gap;
        long[] belowNeeds = new long[x.length];
        for (List<Node> layer : layers) {
            for (Node node : layer) {
                for (Node need : node.needs) {
                    belowNeeds[node.index] += x[need.index];
                }
                belowNeeds[node.index] /= Math.max(1, node.needs.size());
            }
            List<Node> ordered = schedule.sorted(layer, belowNeeds);
            // A wrapped layer fills column by column, which keeps each box near what it needs. Its rows are
            // laid like bricks, so that a line does not seem to start at the box below its own.
            int rows = (ordered.size() + perRow - 1) / perRow;
            int columns = (ordered.size() + rows - 1) / rows;
            for (int i = 0; i < ordered.size(); i++) {
                int index = ordered.get(i).index;
                int shift = rows == 1 ? 0 : i % rows % 2 * (pitch / 2) - pitch / 4;
                x[index] = (width - (columns - 1) * pitch) / 2 + i / rows * pitch + shift;
                y[index] = top + i % rows * (boxHeight + gap / 2);
            }
            top += rows * (boxHeight + gap / 2) + layerGap;
        }
        height = top - layerGap + gap / 2;
    }

    private void draw() {
        int edges = 0;
        long[] upwards = new long[y.length];
        for (Node node : schedule.nodes) {
            edges += node.needs.size();
            upwards[node.index] = (long) height - y[node.index];
        }
        boolean allEdges = edges <= MOST_EDGES;
        html.raw("<p class=\"note\">Each subproject is below what it depends on. A solid line is a runtime dependency,"
                + " a dashed one a build dependency"
                + (schedule.criticalPath.isEmpty() ? "." : ", and a thick one the critical path.")
                + (allEdges
                        ? ""
                        : " Of " + edges + " lines, only those of the critical path and of failures are drawn.")
                + (named ? "" : " Point at a box for its name.") + "</p>\n");
        html.raw("<div class=\"figure\"><svg class=\"" + (width <= WIDEST / 2 ? "graph small" : "graph")
                + "\" viewBox=\"0 0 " + width + " " + height + "\" aria-label=\"Dependency graph\" width=\"" + width
                + "\" height=\"" + height + "\" font-family=\"monospace\" font-size=\"12\" text-anchor=\"middle\">\n");
        // From the bottom up, so that the lines that belong to a box pass behind the boxes above it.
        for (Node node : schedule.sorted(schedule.nodes, upwards)) {
            node.openLink(html);
            for (int i = 0; i < node.needs.size(); i++) {
                Node need = node.needs.get(i);
                boolean critical = node.critical && need == node.slowestNeed;
                if (allEdges || critical || ((node.failed() || need.failed()) && edgesLeft-- > 0)) {
                    edge(node, need, i < node.runtimeNeeds, critical);
                }
            }
            box(node);
            html.raw("</a>\n");
        }
        html.raw("</svg></div>\n");
    }

    private void edge(Node node, Node need, boolean runtime, boolean critical) {
        int fromX = x[need.index];
        int fromY = y[need.index] + boxHeight;
        int toX = x[node.index];
        int toY = y[node.index];
        int middle = (fromY + toY) / 2;
        // A straight line would hide behind the boxes between its ends.
        int bow = node.depth > need.depth + 1 && Math.abs(toX - fromX) < boxWidth ? boxWidth * 2 / 3 + MARGIN / 2 : 0;
        html.raw("<path d=\"M" + fromX + " " + fromY + "C" + (fromX + bow) + " " + (bow > 0 ? fromY + 12 : middle) + " "
                + (toX + bow) + " " + (bow > 0 ? toY - 12 : middle) + " " + toX + " " + toY
                + "\" fill=\"none\" stroke=\"gray\"" + (runtime ? "" : " stroke-dasharray=\"5 4\"")
                + (critical ? " class=\"critical\" stroke-width=\"3\"/>" : "/>"));
    }

    private void box(Node node) {
        html.raw("<rect x=\"" + (x[node.index] - boxWidth / 2) + "\" y=\"" + y[node.index] + "\" width=\"" + boxWidth
                + "\" height=\"" + boxHeight + "\" fill=\"" + (node.failed() ? "pink" : "silver") + "\"/>");
        if (named) {
            html.raw("<text x=\"" + x[node.index] + "\" y=\"" + (y[node.index] + 17) + "\">"
                            + (node.failed() ? "× " : ""))
                    .text(node.result.name(), LONGEST_NAME)
                    .raw("</text>");
        }
    }
}
