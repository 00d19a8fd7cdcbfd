package dev.superbuild.artifact;

import java.util.ArrayList;
import java.util.List;

/** Keeps the few heaviest of any number of items, without sorting them all. Of equal ones, the earlier wins. */
public final class Largest<T> {
    private final List<T> items = new ArrayList<>();
    private final long[] weights;

    public Largest(int most) {
        weights = new long[most];
    }

    public void offer(T item, long weight) {
        int place = items.size();
        while (place > 0 && weights[place - 1] < weight) {
            place--;
        }
        if (place == weights.length) {
            return;
        }
        if (items.size() == weights.length) {
            items.remove(weights.length - 1);
        }
        System.arraycopy(weights, place, weights, place + 1, items.size() - place);
        weights[place] = weight;
        items.add(place, item);
    }

    /** The heaviest first. */
    public List<T> items() {
        return List.copyOf(items);
    }
}
