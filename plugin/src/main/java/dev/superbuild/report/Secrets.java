package dev.superbuild.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.plan.PlanRequest;
import dev.superbuild.process.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;

/** The environment variables whose values no report shows. */
public final class Secrets {
    private static final int LONGEST_MANIFEST = 8 << 20;

    private final Map<String, String> values = new HashMap<>();

    public void add(Map<String, String> variables) {
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            add(variable.getKey(), variable.getValue());
        }
    }

    /** A message indents each line of a log, so a value of several lines is never there in one piece. */
    private void add(String name, String value) {
        values.put(name, value);
        if (value.indexOf('\n') >= 0) {
            String[] lines = value.split("\n", -1);
            for (int i = 0; i < lines.length; i++) {
                if (!lines[i].isBlank()) {
                    values.put(name + ", line " + (i + 1), lines[i].strip());
                }
            }
        }
    }

    /** For a manifest that gave no plan, and whose errors may quote what it took from the environment. */
    public void addThoseNamedBy(PlanRequest request) {
        if (!Files.isRegularFile(request.manifestFile())) {
            return;
        }
        try (InputStream in = Files.newInputStream(request.manifestFile())) {
            String manifest = new String(in.readNBytes(LONGEST_MANIFEST), UTF_8);
            request.environment().forEach((name, value) -> {
                if (manifest.contains("${env." + name + "}")) {
                    add(name, value);
                }
            });
        } catch (IOException unreadable) {
            // Then the planner could not take a value in through it either.
        }
    }

    String hide(String text) {
        // The shell sorts the secrets for each text, which is too slow for every cell of a page.
        for (String value : values.values()) {
            if (text.contains(value)) {
                return new Shell(values).hideSecrets(text);
            }
        }
        return text;
    }
}
