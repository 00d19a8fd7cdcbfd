package dev.superbuild.build;

import dev.superbuild.build.cache.CacheHit;
import dev.superbuild.build.cache.CachedStage;
import dev.superbuild.build.stage.StageRecord;

/** What is to be done about a subproject's stage. The build carries it out, and {@code plan} prints it. */
sealed interface Decision {
    String reason();

    record Keep(StageRecord record) implements Decision {
        @Override
        public String reason() {
            return "nothing that it reads has changed";
        }
    }

    record Restore(CachedStage cache, CacheHit hit) implements Decision {
        @Override
        public String reason() {
            return "found in " + hit.store().label();
        }
    }

    record Build(String reason) implements Decision {}
}
