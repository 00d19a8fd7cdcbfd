package dev.superbuild.cache;

import java.util.Locale;

/**
 * The name of a file in a store.
 *
 * @param key a SHA-256, perhaps with a suffix
 */
public record CacheFile(String subproject, String key, String extension) {
    /** Ends the key of a build folder's archive. */
    public static final String OF_FOLDER = "-folder";

    public String name() {
        return artifact() + "-" + key + "." + extension;
    }

    /** In Maven's layout, which repository managers insist on. The key is the version. */
    String pathInRepository() {
        return "dev/superbuild/cache/" + artifact() + "/" + key + "/" + name();
    }

    /** GitHub Packages takes no capitals. Each key tells apart the subprojects that this spells alike. */
    private String artifact() {
        return subproject.replaceAll("[^\\w-]", "_").toLowerCase(Locale.ROOT);
    }
}
