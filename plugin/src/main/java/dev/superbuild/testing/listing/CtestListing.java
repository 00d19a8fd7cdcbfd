package dev.superbuild.testing.listing;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.Digest;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The output of {@code ctest --show-only=json-v1}. */
public final class CtestListing {
    public static final CtestListing EMPTY = new CtestListing(List.of());

    private final List<JsonObject> entries;

    private CtestListing(List<JsonObject> entries) {
        this.entries = entries;
    }

    /** Whatever the project's test scripts print comes before the JSON. */
    public static CtestListing read(String output, Path log) {
        String text = "\n" + output.replace("\r\n", "\n");
        int start = text.lastIndexOf("\n{\n");
        if (start < 0) {
            throw new SuperbuildException("ctest gave no list of tests.\n  See " + log + ".");
        }
        JsonElement listing = JsonParser.parseReader(new JsonReader(new StringReader(text.substring(start))));
        return new CtestListing(listing.getAsJsonObject().getAsJsonArray("tests").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList());
    }

    /** {@code definition} is given the text of each test's command and properties. */
    public List<CtestTest> tests(Function<String, Digest> definition) {
        List<CtestTest> tests = new ArrayList<>();
        for (JsonObject test : entries) {
            tests.add(new CtestTest(
                    tests.size() + 1,
                    test.get("name").getAsString(),
                    names(test, "LABELS"),
                    names(test, "DEPENDS"),
                    names(test, "FIXTURES_REQUIRED"),
                    names(test, "FIXTURES_SETUP", "FIXTURES_CLEANUP"),
                    names(test, "DISABLED").contains("true"),
                    demand(test),
                    definition.apply(test.get("command") + " " + test.get("properties"))));
        }
        return tests;
    }

    public Invocation invocationOf(CtestTest listed) {
        JsonObject test = entries.get(listed.number() - 1);
        return new Invocation(
                test.has("command") ? texts(test.get("command")).toList() : List.of(),
                property(test, "WORKING_DIRECTORY").findFirst().orElse(""),
                variables(test, "ENVIRONMENT"),
                variables(test, "ENVIRONMENT_MODIFICATION"),
                property(test, "REQUIRED_FILES").toList());
    }

    private static Demand demand(JsonObject test) {
        return Demand.ofTest(
                property(test, "PROCESSORS")
                        .mapToInt(Integer::parseInt)
                        .findFirst()
                        .orElse(1),
                names(test, "RUN_SERIAL").contains("true"),
                property(test, "RESOURCE_LOCK").toList());
    }

    private static List<String> variables(JsonObject test, String property) {
        return property(test, property).map(setting -> setting.split("=", 2)[0]).toList();
    }

    private static Set<String> names(JsonObject test, String... properties) {
        return Stream.of(properties).flatMap(name -> property(test, name)).collect(Collectors.toUnmodifiableSet());
    }

    private static Stream<String> property(JsonObject test, String name) {
        JsonArray properties = test.has("properties") ? test.getAsJsonArray("properties") : new JsonArray();
        return properties.asList().stream()
                .map(JsonElement::getAsJsonObject)
                .filter(property -> property.get("name").getAsString().equals(name))
                .flatMap(property -> texts(property.get("value")));
    }

    private static Stream<String> texts(JsonElement value) {
        return (value.isJsonArray() ? value.getAsJsonArray().asList().stream() : Stream.of(value))
                .map(JsonElement::getAsString);
    }
}
