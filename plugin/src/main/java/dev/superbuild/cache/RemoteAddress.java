package dev.superbuild.cache;

import dev.superbuild.diagnostics.SuperbuildException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The value of {@code superbuild.cache.remote}.
 *
 * @param id of the server in {@code settings.xml}
 */
public record RemoteAddress(String id, String url) {
    private static final Pattern FORM = Pattern.compile("([\\w.-]+)::([A-Za-z][\\w+:-]*:/.+)");

    /** No message repeats the text, which may hold a password. */
    public static RemoteAddress parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new SuperbuildException("superbuild.cache.remote is not of the form ID::URL."
                    + "\n  Write, for example, team::https://example.org/repository/cache or team::file:///mnt/cache.");
        }
        RemoteAddress address = new RemoteAddress(parts.group(1), parts.group(2));
        if (!address.isFolder() && address.url.matches(".*[@?].*")) {
            throw new SuperbuildException(
                    "superbuild.cache.remote has a login or a query in its URL, where logs would show it."
                            + "\n  Move it to <server> with the id \"" + address.id + "\" in settings.xml.");
        }
        return address;
    }

    /** Whether it can be used offline. */
    public boolean isFolder() {
        return url.startsWith("file:");
    }

    @Override
    public String toString() {
        return id + "::" + url;
    }
}
