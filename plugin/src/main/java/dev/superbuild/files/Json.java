package dev.superbuild.files;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one way in which reports and indexes are written as JSON. */
public final class Json {

    private Json() {}

    /** An object of alternating keys and values, in that order. */
    public static Map<String, Object> object(Object... keysAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return object;
    }

    public static String text(Object value) throws IOException {
        StringWriter text = new StringWriter();
        JsonWriter json = new JsonWriter(text);
        json.setIndent("  ");
        json.setSerializeNulls(false);
        write(value, json);
        return text + "\n";
    }

    /** Gson itself would load a hundred classes first, which a run with no change feels. */
    private static void write(@Nullable Object value, JsonWriter json) throws IOException {
        switch (value) {
            case Map<?, ?> object -> {
                json.beginObject();
                for (Map.Entry<?, ?> member : object.entrySet()) {
                    write(member.getValue(), json.name(member.getKey().toString()));
                }
                json.endObject();
            }
            case Collection<?> array -> {
                json.beginArray();
                for (Object item : array) {
                    write(item, json);
                }
                json.endArray();
            }
            case Number number -> json.value(number);
            case Boolean truth -> json.value(truth);
            case null, default -> json.value((String) value);
        }
    }
}
