package dev.superbuild.scaffold;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.util.Collection;
import java.util.Map;

/** Puts a TOML file together line by line. Whatever a name or path holds, it stays a string or a comment. */
final class TomlText {
    private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

    private final StringBuilder text = new StringBuilder();

    /** A JSON string is a TOML string too, once DEL is escaped. */
    static String string(String value) {
        return JSON.toJson(value).replace("\u007f", "\\u007f");
    }

    static String strings(Collection<?> values) {
        return values.stream().map(value -> string(value.toString())).collect(joining(", ", "[", "]"));
    }

    static String key(String name) {
        return name.matches("[\\w-]+") ? name : string(name);
    }

    TomlText line(String line) {
        text.append(line).append('\n');
        return this;
    }

    TomlText line(String line, String remark) {
        return line(line + "  " + asComment(remark));
    }

    TomlText comment(String remark) {
        return line(asComment(remark));
    }

    /** Writes a list with one item a line, each with its remark. An empty one is not written. */
    TomlText list(String key, Map<String, String> remarks) {
        if (remarks.isEmpty()) {
            return this;
        }
        line(key + " = [");
        remarks.forEach((item, remark) -> line("    " + string(item) + ",", remark));
        return line("]");
    }

    private static String asComment(String remark) {
        return "# " + remark.replaceAll("\\p{Cc}", "?");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
