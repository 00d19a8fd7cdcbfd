package dev.superbuild.impact;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds values by key; a key may have many. */
final class Index<V> {
    private final Map<String, List<V>> values = new HashMap<>();

    void add(String key, V value) {
        values.computeIfAbsent(key, _ -> new ArrayList<>(1)).add(value);
    }

    void addAll(Iterable<String> keys, V value) {
        for (String key : keys) {
            add(key, value);
        }
    }

    List<V> get(String key) {
        return values.getOrDefault(key, List.of());
    }

    boolean has(String key) {
        return values.containsKey(key);
    }
}
