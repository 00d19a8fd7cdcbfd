package dev.superbuild.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.manifest.ManifestReader;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.process.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;

/** The environment variables whose values no report shows. */
public final class Secrets {

    private final Map<String, String> values = new HashMap<>();

    public void add(Map<String, String> variables) {
        values.putAll(variables);
    }

    /** For a manifest that gave no plan, and whose errors may quote what it took from the environment. */
    public void addThoseNamedBy(PlanRequest request) {
        if (!Files.isRegularFile(request.manifestFile())) {
            return;
        }
        try (InputStream in = Files.newInputStream(request.manifestFile())) {
            String manifest = new String(in.readNBytes(ManifestReader.MAX_FILE_BYTES), UTF_8);
            request.environment().forEach((name, value) -> {
                if (manifest.contains("${env." + name + "}")) {
                    values.put(name, value);
                }
            });
        } catch (IOException unreadable) {
            // Then the planner could not take a value in through it either.
        }
    }

    String hide(String text) {
        // The shell sorts the secrets for each text, which is too slow for every cell of a page.
        for (String value : values.values()) {
            if (text.contains(value) || value.indexOf('\n') >= 0) {
                return new Shell(values).hideSecrets(text);
            }
        }
        return text;
    }
}
