package dev.superbuild.manifest;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.networknt.schema.Error;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.tomlj.Toml;

/** A file format with its two judges: the parser, and the schema for editors. */
enum Format {
    MANIFEST("superbuild"),
    DESCRIPTOR("descriptor");

    static final String EXAMPLE = "../toml-manifests";

    final String schemaText;

    @SuppressWarnings("ImmutableEnumChecker") // It changes only by caching.
    private final Schema schema;

    Format(String name) {
        try {
            schemaText = Files.readString(Path.of(EXAMPLE, name + ".schema.json"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(schemaText);
    }

    static String json(String toml) {
        return Toml.parse(toml).toJson();
    }

    /** A valid file with one of each kind of table. */
    JsonObject sample() throws IOException {
        String toml = Resources.text(Format.class, "every-table-" + name().toLowerCase(Locale.ROOT) + ".toml");
        return JsonParser.parseString(json(toml)).getAsJsonObject();
    }

    List<Error> schemaErrors(String json) {
        return schema.validate(json, InputFormat.JSON);
    }

    /** The first line of each error. */
    List<String> parserErrors(Path file) throws IOException {
        Problems problems = new Problems();
        if (this == MANIFEST) {
            ManifestReader.read(file, problems);
        } else {
            DescriptorReader.read(file, "descriptor", problems);
        }
        return problems.toString().lines().filter(line -> !line.startsWith(" ")).toList();
    }

    List<String> parserErrors(JsonObject document, Path folder) throws IOException {
        return parserErrors(Files.writeString(folder.resolve("probe.toml"), pairs(document, "\n")));
    }

    private static String pairs(JsonObject table, String separator) {
        return table.entrySet().stream()
                .map(pair -> new JsonPrimitive(pair.getKey()) + " = " + toml(pair.getValue()))
                .collect(joining(separator));
    }

    private static String toml(JsonElement value) {
        if (value instanceof JsonArray list) {
            return list.asList().stream().map(Format::toml).collect(joining(", ", "[", "]"));
        }
        return value instanceof JsonObject table ? "{" + pairs(table, ", ") + "}" : value.toString();
    }
}
