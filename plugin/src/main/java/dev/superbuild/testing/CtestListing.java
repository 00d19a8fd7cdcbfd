package dev.superbuild.testing;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import dev.superbuild.diagnostics.SuperbuildException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads the output of {@code ctest --show-only=json-v1}. */
final class CtestListing {
    private CtestListing() {}

    /** Whatever the project's test scripts print comes before the JSON. */
    static List<CtestTest> read(String output, Path log) {
        String text = "\n" + output.replace("\r\n", "\n");
        int start = text.lastIndexOf("\n{\n");
        if (start < 0) {
            throw new SuperbuildException("ctest gave no list of tests.\n  See " + log + ".");
        }
        JsonElement listing = JsonParser.parseReader(new JsonReader(new StringReader(text.substring(start))));
        List<CtestTest> tests = new ArrayList<>();
        for (JsonElement element : listing.getAsJsonObject().getAsJsonArray("tests")) {
            JsonObject test = element.getAsJsonObject();
            tests.add(new CtestTest(
                    tests.size() + 1,
                    test.get("name").getAsString(),
                    property(test, "LABELS"),
                    ties(test),
                    !property(test, "FIXTURES_SETUP").isEmpty()
                            || !property(test, "FIXTURES_CLEANUP").isEmpty(),
                    demand(test)));
        }
        return tests;
    }

    private static Demand demand(JsonObject test) {
        return Demand.ofTest(
                property(test, "PROCESSORS").stream()
                        .mapToInt(Integer::parseInt)
                        .findFirst()
                        .orElse(1),
                property(test, "RUN_SERIAL").contains("true"),
                property(test, "RESOURCE_LOCK"));
    }

    /** A fixture stands in under a name that no test can have, since the tests that serve it may not be chosen. */
    private static List<String> ties(JsonObject test) {
        Stream<String> fixtures = Stream.of("FIXTURES_REQUIRED", "FIXTURES_SETUP", "FIXTURES_CLEANUP")
                .flatMap(role -> property(test, role).stream())
                .map(fixture -> ";" + fixture);
        return Stream.concat(property(test, "DEPENDS").stream(), fixtures).toList();
    }

    private static List<String> property(JsonObject test, String name) {
        JsonArray properties = test.has("properties") ? test.getAsJsonArray("properties") : new JsonArray();
        return properties.asList().stream()
                .map(JsonElement::getAsJsonObject)
                .filter(property -> property.get("name").getAsString().equals(name))
                .map(property -> property.get("value"))
                .flatMap(value -> value.isJsonArray() ? value.getAsJsonArray().asList().stream() : Stream.of(value))
                .map(JsonElement::getAsString)
                .toList();
    }
}
