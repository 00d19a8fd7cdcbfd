package dev.superbuild.testdata;

import dev.superbuild.testdata.Node.Kind;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks a test's combinations depth first, in one array that each step changes and then puts back. */
final class Combinations {
    private static final int MAX_DEPTH = 500;
    private static final int NO_PAIR = -1;
    private static final Comparator<Node.Pair> KEY_ORDER = Comparator.comparing(
                    (Node.Pair pair) -> !(pair.key().value instanceof Number))
            .thenComparingDouble(pair -> pair.key().value instanceof Number number ? number.doubleValue() : 0)
            .thenComparing(pair -> pair.key().text(), Slots.CODE_POINT_ORDER);

    private final Document document;
    private final @Nullable Node[] values;
    private final boolean[] isArray;
    private final int[] listSlots;
    private final int[] pairedSlots;
    private final Map<Node, Merge> merges = new HashMap<>();
    private final Map<Node, List<Node.Pair>> sortedPairs = new HashMap<>();
    private final Map<Node, Range> ranges = new HashMap<>();
    private @Nullable Sink sink;
    private long left;
    private int depth;
    private boolean foundCase;

    /** Takes each case. It must leave the array as it is. */
    @FunctionalInterface
    interface Sink {
        void accept(@Nullable Node[] values) throws IOException;
    }

    /** A map, compiled to slots. */
    private static final class Merge {
        final int[] slots;
        final Node[] nodes;

        Merge(Node map, Slots numbers) {
            slots = new int[map.pairs.size()];
            nodes = new Node[slots.length];
            int i = 0;
            for (Node.Pair pair : map.pairs.values()) {
                slots[i] = numbers.of(pair.key().text());
                nodes[i++] = pair.value();
            }
        }
    }

    Combinations(Document document) {
        this.document = document;
        Slots slots = document.slots;
        values = new Node[slots.size()];
        isArray = new boolean[values.length];
        document.arrays.forEach(key -> slots.find(key).ifPresent(slot -> isArray[slot] = true));
        listSlots = document.dictionaryLists.stream()
                .mapToInt(list -> slots.of(list.key()))
                .toArray();
        pairedSlots = document.dictionaryLists.stream()
                .mapToInt(list -> list.paired().map(slots::of).orElse(NO_PAIR))
                .toArray();
        Merge defaults = new Merge(document.defaults, slots);
        for (int i = 0; i < defaults.slots.length; i++) {
            values[defaults.slots[i]] = defaults.nodes[i];
        }
    }

    /**
     * What is left of {@code allowed} after the test; negative if it has more. Duplicates count, and so do
     * combinations that end at an empty list, since both take time.
     */
    long count(Node test, long allowed) throws IOException {
        sink = null;
        left = allowed;
        foundCase = false;
        merge(test);
        return left;
    }

    /** Whether the test that was last counted has a case. */
    boolean foundCase() {
        return foundCase;
    }

    void walk(Node test, Sink each) throws IOException {
        sink = each;
        left = Long.MAX_VALUE;
        merge(test);
    }

    private void merge(Node map) throws IOException {
        Merge merge = merges.get(map);
        if (merge == null) {
            merge = new Merge(map, document.slots);
            merges.put(map, merge);
        }
        @Nullable Node[] before = new Node[merge.slots.length];
        for (int i = 0; i < before.length; i++) {
            before[i] = values[merge.slots[i]];
            values[merge.slots[i]] = merge.nodes[i];
        }
        search();
        for (int i = 0; i < before.length; i++) {
            values[merge.slots[i]] = before[i];
        }
    }

    private void search() throws IOException {
        for (int i = 0; i < listSlots.length; i++) {
            Node node = values[listSlots[i]];
            if (node != null && (node.kind == Kind.MAP || (node.kind == Kind.LIST && pairedSlots[i] == NO_PAIR))) {
                enter(node);
                if (pairedSlots[i] == NO_PAIR) {
                    mergeEach(i, node);
                } else {
                    pairEach(listSlots[i], pairedSlots[i], node);
                }
                leave(listSlots[i], node);
                return;
            }
        }
        searchFrom(0);
    }

    /** For when no dictionary list is left, and no list or range before {@code first}. */
    private void searchFrom(int first) throws IOException {
        for (int slot = first; slot < values.length; slot++) {
            Node node = values[slot];
            if (node != null && (node.kind == Kind.RANGE || (node.kind == Kind.LIST && !isArray[slot]))) {
                enter(node);
                if (node.kind == Kind.RANGE) {
                    countThrough(slot, node);
                } else {
                    takeEach(slot, node);
                }
                leave(slot, node);
                return;
            }
        }
        left--;
        foundCase = true;
        if (sink != null) {
            sink.accept(values);
        }
    }

    private void enter(Node node) {
        if (++depth > MAX_DEPTH) {
            throw node.error("a case comes from more than the limit of " + MAX_DEPTH + " lists.", "Simplify the test.");
        }
    }

    private void leave(int slot, Node node) {
        values[slot] = node;
        depth--;
    }

    private void mergeEach(int list, Node node) throws IOException {
        values[listSlots[list]] = null;
        List<Node> maps = node.kind == Kind.MAP ? List.of(node) : node.items;
        left -= maps.isEmpty() ? 1 : 0;
        for (int i = 0; i < maps.size() && left >= 0; i++) {
            Node map = maps.get(i);
            if (map.kind != Kind.MAP) {
                throw map.error(
                        "an item of \"" + document.dictionaryLists.get(list).key() + "\" is " + map + ".",
                        "A dictionary list holds maps, such as { M: 8, N: 8 }.");
            }
            merge(map);
        }
    }

    private void pairEach(int slot, int paired, Node map) throws IOException {
        List<Node.Pair> pairs = sortedPairs.computeIfAbsent(
                map, _ -> map.pairs.values().stream().sorted(KEY_ORDER).toList());
        Node before = values[paired];
        left -= pairs.isEmpty() ? 1 : 0;
        for (int i = 0; i < pairs.size() && left >= 0; i++) {
            values[slot] = pairs.get(i).key();
            values[paired] = pairs.get(i).value();
            search();
        }
        values[paired] = before;
    }

    private void takeEach(int slot, Node list) throws IOException {
        left -= list.items.isEmpty() ? 1 : 0;
        long each = 0;
        for (int i = 0; i < list.items.size() && left >= 0; i++) {
            Node item = list.items.get(i);
            values[slot] = item;
            if (item.kind == Kind.MAP) {
                search();
            } else if (item.kind != Kind.SCALAR || sink != null) {
                searchFrom(slot);
            } else if (each == 0) {
                each = countRest(slot);
            } else {
                left -= each;
            }
        }
    }

    private void countThrough(int slot, Node node) throws IOException {
        Range range = ranges.computeIfAbsent(node, Range::of);
        if (range.size() == 0) {
            left--;
        } else if (sink == null) {
            long each = countRest(slot);
            left = range.size() - 1 > left / each ? -1 : left - (range.size() - 1) * each;
        } else {
            for (long i = 0; i < range.size(); i++) {
                values[slot] = node.withValue(range.first() + i * range.step());
                searchFrom(slot + 1);
            }
        }
    }

    /** Every plain value of a slot leads to as many cases as the first, so counting need not visit the others. */
    private long countRest(int slot) throws IOException {
        long before = left;
        values[slot] = null;
        searchFrom(slot + 1);
        return Math.max(1, before - left);
    }
}
