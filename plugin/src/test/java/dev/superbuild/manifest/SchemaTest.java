package dev.superbuild.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.superbuild.Needs;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.tomlj.Toml;

/** Puts the same questions to the parser and to the schema, about every key in every kind of table. */
class SchemaTest {
    private static final String NO_KEY = "no-such-key";

    private static final List<JsonElement> VALUES =
            JsonParser.parseString("""
            ["x", "", " ", "x_y", "x y", "/x", "./x", "a\\\\b", "linux", "Darwin", "1h30m", "0s", "leak",
             true, 1, 0, 3000000000, 1.5,
             [], ["x"], ["x", "x"], ["x_y"], ["/x"], ["linux"], [1], [["x"]], [{}], {}, {"x": "x"}, {"x": 1}]
            """).getAsJsonArray().asList();

    private static final List<String> NAMES =
            List.of("y", "y_z", "y.z", "y z", "-y", "1y", "y/z", "../y", "/y", "./", "y:z", "", "y".repeat(101));

    /** A schema cannot follow a name to another table or file. */
    private static final Pattern ABOUT_A_REFERENCE = Pattern.compile("is not declared|is not a declared|of another type"
            + "|is not a subproject|is not a component|no descriptor matches|in a cycle|is a downstream check");

    @TempDir
    Path temp;

    @BeforeEach
    void writeTheDescriptorCalledX() throws IOException {
        Files.writeString(temp.resolve("x"), "[components.x]");
    }

    @ParameterizedTest
    @EnumSource
    void bothKnowTheSameKeysWithTheSameTypes(Format format) throws IOException {
        JsonObject document = format.sample();
        assertThat(format.parserErrors(document, temp)).isEmpty();
        Set<String> words = wordsOfTheParser();
        words.addAll(properties(format).stream().map(Map.Entry::getKey).toList());
        Set<String> probed = new HashSet<>();

        for (JsonObject table : tables(document).toList()) {
            boolean takesAnyName = isKnown(format, document, table, NO_KEY);
            for (String key : List.copyOf(takesAnyName ? table.keySet() : words)) {
                if (table.has(key) || isKnown(format, document, table, key)) {
                    probed.add(key);
                    probeValues(format, document, table, key);
                }
            }
            if (takesAnyName && !table.isEmpty()) {
                JsonElement value = List.copyOf(table.asMap().values()).get(table.size() - 1);
                for (String name : NAMES) {
                    table.add(name, value);
                    assertAgreement(format, document, "the name " + name);
                    table.remove(name);
                }
            }
        }

        assertThat(probed)
                .as("the keys in the sample's tables")
                .containsAll(properties(format).stream().map(Map.Entry::getKey).toList());
    }

    private boolean isKnown(Format format, JsonObject document, JsonObject table, String key) throws IOException {
        table.add(key, new JsonObject());
        boolean toParser = format.parserErrors(document, temp).stream()
                .noneMatch(error -> error.contains("unknown key \"" + key + "\""));
        boolean toSchema = format.schemaErrors(document.toString()).stream()
                .noneMatch(
                        error -> "additionalProperties".equals(error.getKeyword()) && key.equals(error.getProperty()));
        table.remove(key);
        assertThat(toSchema)
                .as("whether the schema knows \"%s\" in %s", key, table)
                .isEqualTo(toParser);
        return toParser;
    }

    private void probeValues(Format format, JsonObject document, JsonObject table, String key) throws IOException {
        JsonElement original = table.remove(key);
        assertAgreement(format, document, "no " + key);
        for (JsonElement value : VALUES) {
            table.add(key, value);
            assertAgreement(format, document, key + " = " + value);
        }
        table.remove(key);
        if (original != null) {
            table.add(key, original);
        }
    }

    private void assertAgreement(Format format, JsonObject document, String change) throws IOException {
        List<String> parser = format.parserErrors(document, temp);
        List<?> schema = format.schemaErrors(document.toString());
        if (schema.isEmpty()) {
            assertThat(parser).as("the schema accepts %s", change).allMatch(ABOUT_A_REFERENCE.asPredicate());
        } else {
            assertThat(parser).as("the schema refuses %s: %s", change, schema).isNotEmpty();
        }
    }

    /** The parser has no list of its keys: it asks for each by name, so each is a literal in its source. */
    private static Set<String> wordsOfTheParser() throws IOException {
        Set<String> words = new TreeSet<>();
        Stream.of(Subproject.ListKey.values()).forEach(key -> words.add(key.key()));
        Pattern literal = Pattern.compile("\"([a-z][\\w-]*)\"");
        for (TreeEntry source : FileTrees.scan(Path.of("src/main/java/dev/superbuild/manifest"))) {
            literal.matcher(Files.readString(source.file())).results().forEach(match -> words.add(match.group(1)));
        }
        assertThat(words).contains("split_debug", "force_include");
        return words;
    }

    @ParameterizedTest
    @EnumSource
    void everyKeyHasADescription(Format format) {
        JsonObject definitions =
                JsonParser.parseString(format.schemaText).getAsJsonObject().getAsJsonObject("definitions");
        assertThat(properties(format)).isNotEmpty().allSatisfy(property -> {
            JsonObject schema = property.getValue().getAsJsonObject();
            JsonObject described = schema.has("$ref")
                    ? definitions.getAsJsonObject(
                            PathNames.fileName(schema.get("$ref").getAsString()))
                    : schema;
            assertThat(described.has("description")).as(property.getKey()).isTrue();
        });
    }

    @Test
    void bothKnowTheSameChecksAndPlatforms() {
        assertThat(tables(JsonParser.parseString(Format.MANIFEST.schemaText))
                        .filter(schema -> schema.has("enum"))
                        .map(schema -> schema.get("enum")))
                .containsExactlyInAnyOrder(
                        new Gson().toJsonTree(Waiver.CHECKS), new Gson().toJsonTree(Names.PLATFORMS));
    }

    @Test
    void bothAcceptTheExample() throws IOException {
        assertValid(Format.MANIFEST, Path.of(Format.EXAMPLE, "superbuild.toml"));
        List<String> descriptors = FileTrees.find(Path.of(Format.EXAMPLE), new Glob("artifact-*.toml"), _ -> true);
        assertThat(descriptors).isNotEmpty();
        for (String descriptor : descriptors) {
            assertValid(Format.DESCRIPTOR, Path.of(Format.EXAMPLE, descriptor));
        }
    }

    @Test
    void bothAcceptEveryRealDescriptor() throws IOException {
        Path folder = Needs.folder("conformance.dir").resolve("descriptors");
        List<String> descriptors = FileTrees.find(folder, new Glob("artifact-*.toml"), _ -> true);
        assertThat(descriptors).hasSize(68);
        for (String descriptor : descriptors) {
            assertValid(Format.DESCRIPTOR, folder.resolve(descriptor));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MANIFEST   | subproject.a.source = "a"
            MANIFEST   | subprojects.a = { source = "a", runtime_deps = "a" }
            MANIFEST   | subprojects.a.source = { git = "a", sha256 = "a" }
            MANIFEST   | subprojects.a = { source = "a", unless = { enabled = "a" } }
            MANIFEST   | toolchains.a.platform = "linux"
            DESCRIPTOR | components.lib.include = "lib/**"
            DESCRIPTOR | components.lib."a/stage".optional = "linus"
            DESCRIPTOR | components.my_tools."a/stage" = {}
            """)
    void bothRefuseACommonMistake(Format format, String toml) throws IOException {
        assertThat(Toml.parse(toml).errors()).isEmpty();
        assertThat(format.parserErrors(Files.writeString(temp.resolve("wrong.toml"), toml)))
                .isNotEmpty();
        assertThat(format.schemaErrors(Format.json(toml))).isNotEmpty();
    }

    private static void assertValid(Format format, Path file) throws IOException {
        assertThat(format.parserErrors(file)).as("%s", file).isEmpty();
        assertThat(format.schemaErrors(Format.json(Files.readString(file))))
                .as("%s", file)
                .isEmpty();
    }

    private static List<Map.Entry<String, JsonElement>> properties(Format format) {
        return tables(JsonParser.parseString(format.schemaText))
                .filter(schema -> schema.has("properties"))
                .flatMap(schema -> schema.getAsJsonObject("properties").entrySet().stream())
                .toList();
    }

    private static Stream<JsonObject> tables(JsonElement element) {
        if (element instanceof JsonObject table) {
            return Stream.concat(
                    Stream.of(table), table.asMap().values().stream().flatMap(SchemaTest::tables));
        }
        return element instanceof JsonArray list ? list.asList().stream().flatMap(SchemaTest::tables) : Stream.empty();
    }
}
