package dev.superbuild.plan;

import dev.superbuild.diagnostics.Secrets;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Picks the secrets out of the values that a plan takes in from outside the manifest. */
final class SecretsInUse {
    private final ProjectProperties properties;
    private final Map<String, String> secrets = new TreeMap<>();
    private final Set<String> taken = new HashSet<>();

    SecretsInUse(ProjectProperties properties) {
        this.properties = properties;
    }

    /** {@code name} is that of a property or an option, or {@code env.} and that of a variable. */
    void took(String name, String value) {
        if (name.startsWith("env.") || (Secrets.isTelling(name) && !isSwitch(value))) {
            secrets.put(Secrets.variableFor(name), value);
        } else {
            taken.add(value);
        }
    }

    Secrets all() {
        Map<String, String> all = new TreeMap<>(secrets);
        if (!taken.isEmpty()) {
            new TreeMap<>(properties.confidential()).forEach((name, value) -> {
                if (!isSwitch(value)
                        && !all.containsValue(value)
                        && taken.stream().anyMatch(text -> text.contains(value))) {
                    all.put(Secrets.variableFor(name), value);
                }
            });
        }
        return new Secrets(all);
    }

    private static boolean isSwitch(String value) {
        return value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
    }
}
