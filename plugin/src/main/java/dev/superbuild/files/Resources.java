package dev.superbuild.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Text that ships in the plugin's jar. */
public final class Resources {
    private static final Map<String, String> READ = new ConcurrentHashMap<>();

    private Resources() {}

    /** The resource of this name in the package of {@code owner}. */
    public static String text(Class<?> owner, String name) throws IOException {
        String path = owner.getPackageName() + "/" + name;
        if (!READ.containsKey(path)) {
            try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
                READ.put(path, new String(in.readAllBytes(), UTF_8));
            }
        }
        return requireNonNull(READ.get(path));
    }
}
