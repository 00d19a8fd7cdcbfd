package dev.superbuild.plan;

import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.Spelling;
import dev.superbuild.manifest.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Replaces {@code ${name}} in the manifest's strings. What it puts in is never looked at again. */
final class Replacer {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$\\{|\\$\\{([^}]*)(}?)");
    private static final Pattern SUBPROJECT_FOLDER = Pattern.compile("(?:stage|dist)\\.(.*)");
    private static final String ENV = "env.";

    private final PlanRequest request;
    private final Problems problems;
    private final Map<String, String> values = new HashMap<>();
    private final SecretsInUse secrets;

    Replacer(PlanRequest request, SecretsInUse secrets, Problems problems) {
        this.secrets = secrets;
        this.request = request;
        this.problems = problems;
    }

    void define(String name, String value) {
        values.put(name, value);
    }

    String replace(Text text) {
        return REFERENCE.matcher(text.value()).replaceAll(match -> Matcher.quoteReplacement(valueOf(match, text)));
    }

    /** For a string that this run does not use: reports the names that could not be right on any machine. */
    void check(Text text) {
        REFERENCE
                .matcher(text.value())
                .results()
                .filter(match -> match.group().matches("\\$\\{(options|stage|dist|test_data)\\..*"))
                .forEach(match -> valueOf(match, text));
    }

    static boolean names(Text text, String name) {
        return REFERENCE.matcher(text.value()).results().anyMatch(match -> name.equals(match.group(1)));
    }

    /** The subprojects whose stage or dist the string names. */
    static Stream<Text> subprojectsNamed(Text text) {
        return REFERENCE
                .matcher(text.value())
                .results()
                .map(match -> SUBPROJECT_FOLDER.matcher(Objects.toString(match.group(1), "")))
                .filter(Matcher::matches)
                .map(folder -> new Text(folder.group(1), text.position()));
    }

    private String valueOf(MatchResult match, Text text) {
        String name = match.group(1);
        if (name == null) {
            return "${";
        }
        String literal = "For the text itself, write $${" + name + "}.";
        if (match.group(2).isEmpty()) {
            problems.add(text.position(), "\"${" + name + "\" has no closing brace.", literal);
            return "";
        }
        Optional<String> value = lookUp(name);
        if (value.isEmpty() && name.startsWith(ENV)) {
            problems.add(
                    text.position(),
                    "environment variable " + name.substring(ENV.length()) + " is not set.",
                    "Set it, or use an option with a default instead of ${" + name + "}.");
        } else if (value.isEmpty()) {
            problems.add(
                    text.position(),
                    "${" + name + "} is neither a known name nor a Maven property.",
                    Spelling.suggest(name, values.keySet()) + " " + literal);
        }
        return value.orElse("");
    }

    private Optional<String> lookUp(String name) {
        if (values.containsKey(name)) {
            return Optional.of(values.get(name));
        }
        Optional<String> value = name.startsWith(ENV)
                ? Optional.ofNullable(request.environment().get(name.substring(ENV.length())))
                : request.properties().get(name);
        value.ifPresent(text -> secrets.took(name, text));
        return value;
    }
}
