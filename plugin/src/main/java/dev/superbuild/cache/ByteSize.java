package dev.superbuild.cache;

import dev.superbuild.diagnostics.SuperbuildException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a size as users write it, such as {@code 20GB}. */
public final class ByteSize {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,12}(?:\\.\\d{1,3})?) ?(?:([KMGT])(i)?)?B?");

    private ByteSize() {}

    public static long parse(String property, String size) {
        Matcher parts = SIZE.matcher(size.strip());
        if (!parts.matches()) {
            throw new SuperbuildException(property + " is \"" + size + "\".\n  Give a size such as 500MB or 20GB.");
        }
        int power =
                parts.group(2) == null ? 0 : 1 + "KMGT".indexOf(parts.group(2).toUpperCase(Locale.ROOT));
        return (long) (Double.parseDouble(parts.group(1)) * Math.pow(parts.group(3) == null ? 1000 : 1024, power));
    }
}
