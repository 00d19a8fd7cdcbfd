package dev.superbuild.cache;

import dev.superbuild.diagnostics.Console;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A fault of a store tends to repeat for each subproject, so only the first of its kind is a warning. */
public final class FirstWarning {
    private final Console console;
    private final Set<String> given = ConcurrentHashMap.newKeySet();

    public FirstWarning(Console console) {
        this.console = console;
    }

    public void warn(String kind, String message) {
        if (!given.add(kind)) {
            console.debug(message);
        } else {
            console.warn(message);
        }
    }

    void damaged(Store store, CacheFile file, String why) {
        warn("damage", "%s in %s is damaged, and is not used: %s.".formatted(file.name(), store.label(), why));
    }
}
