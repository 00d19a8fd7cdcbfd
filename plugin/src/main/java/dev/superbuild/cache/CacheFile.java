package dev.superbuild.cache;

/**
 * The name of a file in a store.
 *
 * @param key a SHA-256, perhaps with a suffix
 */
public record CacheFile(String subproject, String key, String extension) {
    public String name() {
        return artifact() + "-" + key + "." + extension;
    }

    /** In Maven's layout, which repository managers insist on. The key is the version. */
    String pathInRepository() {
        return "dev/superbuild/cache/" + artifact() + "/" + key + "/" + name();
    }

    private String artifact() {
        return subproject.replaceAll("[^\\w-]", "_");
    }
}
