package dev.superbuild.plan;

import java.util.Map;
import java.util.Optional;

/** Maven's properties, as the manifest sees them. */
@FunctionalInterface
public interface ProjectProperties {
    Optional<String> get(String name);

    /** Those whose values are secrets wherever they turn up, such as inside the value of another property. */
    default Map<String, String> confidential() {
        return Map.of();
    }
}
