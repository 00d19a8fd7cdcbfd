package dev.superbuild.report;

import dev.superbuild.build.SubprojectResult;
import dev.superbuild.build.SubprojectResult.Outcome;
import dev.superbuild.diagnostics.Timeline;
import dev.superbuild.plan.PlannedSubproject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** When each subproject ran, what it waited for, and the chain of dependencies that took longest. */
final class Schedule {
    /** The page shows no more subprojects than this. */
    static final int MOST_SHOWN = 2000;

    /** Each after its dependencies. */
    final List<Node> nodes = new ArrayList<>();

    /** Empty if all was up to date. */
    final List<Node> criticalPath = new ArrayList<>();

    /** Milliseconds from the first start to the last end. */
    final long span;

    final List<Timeline.Span> steps;

    private final long origin;

    /** One subproject. Times are milliseconds, from the first start. */
    static final class Node {
        final int index;
        final SubprojectResult result;
        final String outcome;
        final long start;
        final long millis;
        /** The first {@link #runtimeNeeds} are runtime dependencies. */
        final List<Node> needs = new ArrayList<>();

        int runtimeNeeds;
        int depth;
        boolean critical;
        /** The dependency at the end of the longest chain that leads here. */
        @Nullable
        Node slowestNeed;

        private long chain;
        private int lastDependent = -1;

        private Node(int index, SubprojectResult result, long origin) {
            this.index = index;
            this.result = result;
            outcome = result.outcome().label();
            start = result.start().toEpochMilli() - origin;
            millis = result.duration().toMillis();
        }

        boolean failed() {
            return result.outcome() == Outcome.FAILED;
        }

        boolean ran() {
            return result.outcome() != Outcome.SKIPPED || millis > 0;
        }

        String classes() {
            return critical ? outcome + " critical" : outcome;
        }

        /** Opens a figure's link to the subproject's row, with a tooltip. */
        Html openLink(Html html) {
            return html.raw("<a href=\"#s" + index + "\" class=\"" + classes() + "\"><title>")
                    .text(result.name())
                    .raw(": " + outcome + (ran() ? ", " + Html.time(millis) : "") + "</title>");
        }
    }

    Schedule(RunReport report, Map<String, PlannedSubproject> planned) {
        origin = report.origin();
        steps = report.steps();
        Map<String, Node> byName = new HashMap<>();
        Node last = null;
        boolean worked = false;
        long end = steps.stream()
                .mapToLong(step -> startOf(step) + step.duration().toMillis())
                .max()
                .orElse(0);
        for (SubprojectResult result : report.subprojects()) {
            Node node = new Node(nodes.size(), result, origin);
            PlannedSubproject subproject = planned.get(result.name());
            if (subproject != null) {
                link(node, subproject.runtimeDeps(), byName);
                node.runtimeNeeds = node.needs.size();
                link(node, subproject.buildDeps(), byName);
            }
            node.chain = node.millis + (node.slowestNeed == null ? 0 : node.slowestNeed.chain);
            if (node.ran()) {
                worked |= result.outcome() != Outcome.UP_TO_DATE;
                end = Math.max(end, node.start + node.millis);
                last = last == null || node.chain > last.chain ? node : last;
            }
            byName.put(result.name(), node);
            nodes.add(node);
        }
        span = end;
        for (Node node = worked ? last : null; node != null; node = node.slowestNeed) {
            node.critical = true;
            criticalPath.add(node);
        }
        Collections.reverse(criticalPath);
    }

    private static void link(Node node, List<String> names, Map<String, Node> byName) {
        for (String name : names) {
            Node need = byName.get(name);
            if (need != null && need.lastDependent != node.index) {
                need.lastDependent = node.index;
                node.needs.add(need);
                node.depth = Math.max(node.depth, need.depth + 1);
                if (node.slowestNeed == null || need.chain > node.slowestNeed.chain) {
                    node.slowestNeed = need;
                }
            }
        }
    }

    long startOf(Timeline.Span step) {
        return step.start().toEpochMilli() - origin;
    }

    List<Node> byStart() {
        long[] starts = new long[nodes.size()];
        for (Node node : nodes) {
            starts[node.index] = node.ran() ? node.start : span + 1;
        }
        return sorted(nodes, starts);
    }

    /** By their keys, which are found by a node's index; then in the order of the plan. */
    List<Node> sorted(List<Node> some, long[] keys) {
        return some.stream()
                .sorted(Comparator.comparingLong((Node node) -> keys[node.index])
                        .thenComparingInt(node -> node.index))
                .toList();
    }
}
