package dev.superbuild.cache;

import dev.superbuild.diagnostics.Console;
import java.util.concurrent.atomic.AtomicBoolean;

/** A fault of a store tends to repeat for each subproject, so only the first is a warning. */
final class FirstWarning {
    private final Console console;
    private final AtomicBoolean given = new AtomicBoolean();

    FirstWarning(Console console) {
        this.console = console;
    }

    void warn(String message) {
        if (given.getAndSet(true)) {
            console.debug(message);
        } else {
            console.warn(message);
        }
    }

    void damaged(Store store, CacheFile file, String why) {
        warn("%s in %s is damaged, and is not used: %s.".formatted(file.name(), store.label(), why));
    }
}
