package dev.superbuild.manifest;

import dev.superbuild.diagnostics.Position;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.Spelling;
import dev.superbuild.files.Glob;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseOptions;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * Typed access to one TOML table. A value of the wrong type is reported and read as absent, so that reading goes on
 * and finds the other errors. The keys that were asked for are the valid ones.
 */
final class Table {

    static final int MAX_NESTING = 32;

    private final TomlTable toml;
    private final String path;
    private final Position position;
    private final Problems problems;
    private final Set<String> known = new HashSet<>();

    private Table(TomlTable toml, String path, Position position, Problems problems) {
        this.toml = toml;
        this.path = path;
        this.position = position;
        this.problems = problems;
    }

    /** The file's root table, or nothing after a syntax error, since all that follows one is guesswork. */
    static Optional<Table> parse(Path file, String displayName, Problems problems) throws IOException {
        Position whole = Position.of(displayName);
        if (Files.size(file) > ManifestReader.MAX_FILE_BYTES) {
            problems.add(whole, "the file is larger than the limit of 8 MiB.", "Check that it is the right file.");
            return Optional.empty();
        }
        String text;
        try {
            text = Files.readString(file);
        } catch (CharacterCodingException notUtf8) {
            problems.add(whole, "the file is not UTF-8 text, as TOML must be.", "Save it as UTF-8.");
            return Optional.empty();
        }
        TomlParseResult result = Toml.parse(
                text.startsWith("\uFEFF") ? text.substring(1) : text,
                TomlParseOptions.sourceless().withMaxNestingDepth(MAX_NESTING));
        for (TomlParseError error : result.errors()) {
            problems.add(
                    at(whole, error.position()),
                    "invalid TOML: " + error.getMessage(),
                    "Correct this line. It needs straight quotes, plain spaces and LF or CRLF line ends; a backslash needs 'single quotes'.");
        }
        return result.hasErrors() ? Optional.empty() : Optional.of(new Table(result, "", whole, problems));
    }

    Position position() {
        return position;
    }

    Position positionOf(String key) {
        return at(position, toml.inputPositionOf(List.of(key)));
    }

    List<String> keys() {
        return List.copyOf(toml.keySet());
    }

    boolean has(String key) {
        known.add(key);
        return toml.contains(List.of(key));
    }

    boolean holds(String key, Class<?> type) {
        return type.isInstance(toml.get(List.of(key)));
    }

    boolean holdsTable(String key) {
        return holds(key, TomlTable.class);
    }

    boolean holdsEmptyList(String key) {
        return toml.get(List.of(key)) instanceof TomlArray array && array.isEmpty();
    }

    Optional<Text> text(String key) {
        return get(key, String.class, "a string").map(value -> new Text(value, positionOf(key)));
    }

    Optional<Text> requiredText(String key, String example) {
        if (!has(key)) {
            problems.add(position, "[" + path + "] has no \"" + key + "\".", "Add " + key + " = " + example + ".");
        }
        return text(key);
    }

    boolean flag(String key, boolean otherwise) {
        return get(key, Boolean.class, "true or false, without quotes").orElse(otherwise);
    }

    OptionalInt positiveNumber(String key) {
        Optional<Long> number = get(key, Long.class, "a whole number, without quotes");
        if (number.isPresent() && (number.get() < 1 || number.get() > Integer.MAX_VALUE)) {
            problem(key, name(key) + " is " + number.get() + ".", "Give a count of 1 or more.");
            return OptionalInt.empty();
        }
        return number.stream().mapToInt(Long::intValue).findFirst();
    }

    List<Text> texts(String key) {
        return items(key, String.class, "a list of strings, such as [\"a\", \"b\"]", Text::new);
    }

    /** Like {@link #texts}, but one string may stand for a list of one. */
    List<Text> oneOrMoreTexts(String key) {
        return holds(key, String.class) ? text(key).stream().toList() : texts(key);
    }

    List<Glob> globs(String key) {
        List<Glob> globs = new ArrayList<>();
        for (Text text : oneOrMoreTexts(key)) {
            if (text.value().contains("\\")
                    || text.value().startsWith("/")
                    || text.value().startsWith("./")) {
                problems.add(
                        text.position(),
                        "the pattern \"" + text.value() + "\" can match nothing.",
                        "Write a relative path with forward slashes, such as \"bin/**\".");
            }
            globs.add(new Glob(text.value()));
        }
        return List.copyOf(globs);
    }

    /** A boolean, a string or a whole number. */
    Optional<Object> scalar(String key) {
        if (holds(key, Boolean.class) || holds(key, Long.class)) {
            return get(key, Object.class, "");
        }
        return get(key, String.class, "true, false, a string or a whole number").map(Object.class::cast);
    }

    List<Object> oneOrMoreScalars(String key) {
        return holds(key, TomlArray.class)
                ? items(key, Object.class, "a list", (value, where) -> value)
                : scalar(key).stream().toList();
    }

    Optional<Table> table(String key) {
        return get(key, TomlTable.class, "a table")
                .map(table -> new Table(table, name(key), positionOf(key), problems));
    }

    /** The blocks of {@code [[key]]}. */
    List<Table> tables(String key) {
        return items(
                key,
                TomlTable.class,
                "a list of tables, written [[" + name(key) + "]]",
                (table, where) -> new Table(table, name(key), where, problems));
    }

    /** The tables {@code [key.NAME]}, by name, in the file's order. */
    Map<String, Table> namedTables(String key) {
        Map<String, Table> tables = new LinkedHashMap<>();
        table(key)
                .ifPresent(parent ->
                        parent.keys().forEach(name -> parent.table(name).ifPresent(table -> tables.put(name, table))));
        return tables;
    }

    /** Reads a table with {@code reader}, and reports each key that it did not ask for. */
    <T> T read(Function<Table, T> reader) {
        T result = reader.apply(this);
        for (String key : keys()) {
            if (!known.contains(key)) {
                String where = path.isEmpty() ? "" : " in [" + path + "]";
                problem(key, "unknown key \"" + key + "\"" + where + ".", Spelling.suggest(key, known));
            }
        }
        return result;
    }

    void problem(String key, String problem, String remedy) {
        problems.add(positionOf(key), problem, remedy);
    }

    private <T> Optional<T> get(String key, Class<T> type, String expected) {
        known.add(key);
        Object value = toml.get(List.of(key));
        if (value != null && !type.isInstance(value)) {
            problem(key, name(key) + " is " + describe(value) + ".", "It must be " + expected + ".");
            return Optional.empty();
        }
        return Optional.ofNullable(type.cast(value));
    }

    private <T, R> List<R> items(String key, Class<T> type, String expected, BiFunction<T, Position, R> convert) {
        List<R> items = new ArrayList<>();
        get(key, TomlArray.class, expected).ifPresent(array -> {
            for (int i = 0; i < array.size(); i++) {
                Object item = array.get(i);
                Position where = at(position, array.inputPositionOf(i));
                if (type.isInstance(item)) {
                    items.add(convert.apply(type.cast(item), where));
                } else {
                    problems.add(where, name(key) + " holds " + describe(item) + ".", "It must be " + expected + ".");
                }
            }
        });
        return List.copyOf(items);
    }

    private String name(String key) {
        return (path.isEmpty() ? "" : path + ".") + Toml.joinKeyPath(List.of(key));
    }

    private static String describe(Object value) {
        if (value instanceof TomlTable || value instanceof TomlArray) {
            return value instanceof TomlTable ? "a table" : "a list";
        }
        return value instanceof String ? "the string \"" + value + "\"" : "the value " + value;
    }

    private static Position at(Position fallback, @Nullable TomlPosition position) {
        return position == null ? fallback : new Position(fallback.file(), position.line(), position.column());
    }
}
