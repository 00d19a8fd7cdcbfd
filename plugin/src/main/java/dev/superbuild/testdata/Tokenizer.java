package dev.superbuild.testdata;

import dev.superbuild.diagnostics.SuperbuildException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/** Runs SnakeYAML's parser, and keeps of its events just what {@link Composer} needs. No object is ever constructed. */
final class Tokenizer {
    static final int MAX_TOKENS = 3_000_000;
    static final int MAX_DEPTH = 64;
    private static final String TAGS = "tag:yaml.org,2002:";

    private final Map<String, Object> plainValues = new HashMap<>();

    /** FLOW_MAP is a map in braces. */
    enum Type {
        NULL,
        SCALAR,
        RANGE,
        ALIAS,
        LIST,
        MAP,
        FLOW_MAP,
        END
    }

    /** {@code line} is an index into the lines that were parsed. */
    record Token(Type type, @Nullable String anchor, Object value, int line, int column) {}

    /** The root nodes of all documents, one after the other. */
    List<Token> read(List<Line> lines, String text) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        List<Token> tokens = new ArrayList<>();
        int depth = 0;
        try {
            ParserImpl parser = new ParserImpl(new StreamReader(text), options);
            for (Event event = parser.getEvent(); !event.is(Event.ID.StreamEnd); event = parser.getEvent()) {
                if (event instanceof NodeEvent node) {
                    tokens.add(token(node, lines));
                    depth += node instanceof CollectionStartEvent ? 1 : 0;
                } else if (event.is(Event.ID.MappingEnd) || event.is(Event.ID.SequenceEnd)) {
                    tokens.add(new Token(Type.END, null, "", 0, 0));
                    depth--;
                }
                if (depth > MAX_DEPTH || tokens.size() > MAX_TOKENS) {
                    throw error(
                            lines,
                            event.getStartMark(),
                            String.format(
                                    Locale.ROOT,
                                    "the suite passes the limit of %d levels of nesting or %,d values here.",
                                    MAX_DEPTH,
                                    MAX_TOKENS),
                            "Simplify it, or split it.");
                }
            }
        } catch (MarkedYAMLException e) {
            Mark context = e.getContextMark();
            throw error(
                    lines,
                    e.getProblemMark(),
                    "invalid YAML: " + e.getProblem() + ".",
                    (context == null
                                    ? ""
                                    : "This was " + e.getContext() + " that starts at "
                                            + lines.get(index(lines, context)).at(context.getColumn() + 1) + ". ")
                            + "Check the brackets and quotes, and indent with spaces.");
        } catch (ReaderException e) {
            Line line = lines.stream()
                    .filter(each -> each.text().indexOf(e.getCodePoint()) >= 0)
                    .findFirst()
                    .orElse(lines.getFirst());
            throw line.error(
                    line.text().indexOf(e.getCodePoint()) + 1,
                    "YAML does not allow the character U+%04X.".formatted(e.getCodePoint()),
                    "Remove it, and save the file as UTF-8.");
        } catch (YAMLException e) {
            throw lines.getFirst().error(1, "invalid YAML: " + e.getMessage(), "Correct the file.");
        }
        return tokens;
    }

    private Token token(NodeEvent event, List<Line> lines) {
        Type type;
        Object value = "";
        if (event instanceof ScalarEvent scalar) {
            String tag = scalar.getTag();
            boolean plain = tag == null ? scalar.isPlain() : isTyped(tag, scalar, lines);
            value = plain ? plainValues.computeIfAbsent(scalar.getValue(), Scalars::read) : scalar.getValue();
            if ((TAGS + "float").equals(tag)) {
                value = Scalars.readReal(scalar.getValue())
                        .orElseThrow(() -> error(
                                lines,
                                scalar.getStartMark(),
                                "this !!float is not a number.",
                                "Correct it, or remove the tag."));
            }
            if (plain && Scalars.isNull(scalar.getValue())) {
                type = Type.NULL;
                value = Scalars.NOTHING;
            } else {
                type = value instanceof String text && Range.isRange(text) ? Type.RANGE : Type.SCALAR;
            }
        } else if (event instanceof AliasEvent) {
            type = Type.ALIAS;
        } else if (event.is(Event.ID.SequenceStart)) {
            type = Type.LIST;
        } else {
            type = ((CollectionStartEvent) event).isFlow() ? Type.FLOW_MAP : Type.MAP;
        }
        Mark mark = event.getStartMark();
        return new Token(type, event.getAnchor(), value, index(lines, mark), mark.getColumn() + 1);
    }

    private static boolean isTyped(String tag, ScalarEvent scalar, List<Line> lines) {
        return switch (tag) {
            case TAGS + "str" -> false;
            case TAGS + "int", TAGS + "float", TAGS + "bool", TAGS + "null", "!" -> true;
            default ->
                throw error(lines, scalar.getStartMark(), "unknown tag " + tag + ".", "Remove it, or quote the value.");
        };
    }

    private static SuperbuildException error(List<Line> lines, Mark mark, String problem, String remedy) {
        return lines.get(index(lines, mark)).error(mark.getColumn() + 1, problem, remedy);
    }

    private static int index(List<Line> lines, Mark mark) {
        return Math.min(mark.getLine(), lines.size() - 1);
    }
}
