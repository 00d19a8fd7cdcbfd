package dev.superbuild.testdata;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.testdata.Tokenizer.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads a suite's documents. Each of them includes the same long files, and parsing is most of the work. So the text
 * is cut at its top-level keys, and equal sections are parsed once. If a section is no map by itself, as when a
 * bracket stays open across the cut, the text is parsed whole; that also words any error.
 */
final class Documents {
    private final List<Line> lines;
    private final Tokenizer tokenizer = new Tokenizer();
    private final Map<String, List<Token>> parsed = new HashMap<>();
    private int tokens;

    private record Section(List<Line> lines, List<Token> tokens) {}

    private Documents(List<Line> lines) {
        this.lines = lines;
    }

    static void read(List<Line> lines, Consumer<Node> each) {
        Documents documents = new Documents(lines);
        Composer composer = new Composer();
        Optional<List<List<Section>>> cut = documents.cut();
        if (cut.isEmpty()) {
            documents.parsed.clear();
            composer.readDocuments(lines, documents.tokenizer.read(lines, text(lines)), each);
            return;
        }
        for (List<Section> document : cut.get()) {
            Map<String, Node.Pair> pairs = new LinkedHashMap<>();
            composer.forgetAnchors();
            for (Section section : document) {
                composer.read(section.lines, section.tokens)
                        .pairs
                        .forEach((key, pair) -> pairs.merge(key, pair, Node.Pair::replacedBy));
            }
            each.accept(Node.map(pairs, document.getFirst().lines.getFirst(), 1));
        }
    }

    private Optional<List<List<Section>>> cut() {
        List<List<Section>> documents = new ArrayList<>();
        List<Section> sections = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= lines.size(); i++) {
            String text = i < lines.size() ? lines.get(i).text() : "---";
            boolean marker = (text.startsWith("---") || text.startsWith("..."))
                    && text.substring(3).isBlank();
            if (!marker && (text.isEmpty() || !Character.isLetter(text.charAt(0)))) {
                continue;
            }
            if (start < i && !add(lines.subList(start, i), sections)) {
                return Optional.empty();
            }
            start = marker ? i + 1 : i;
            if (marker && !sections.isEmpty()) {
                documents.add(sections);
                sections = new ArrayList<>();
            }
        }
        return Optional.of(documents);
    }

    private boolean add(List<Line> part, List<Section> sections) {
        String text = text(part);
        List<Token> found = parsed.get(text);
        if (found == null) {
            try {
                found = tokenizer.read(part, text);
            } catch (SuperbuildException notAlone) {
                return false;
            }
            tokens += found.size();
            if (tokens > Tokenizer.MAX_TOKENS || (!found.isEmpty() && !isTopLevelMap(found.getFirst(), text))) {
                return false;
            }
            parsed.put(text, found);
        }
        if (!found.isEmpty()) {
            sections.add(new Section(part, found));
        }
        return true;
    }

    private static boolean isTopLevelMap(Token first, String text) {
        return first.type() == Tokenizer.Type.MAP
                && first.column() == 1
                && first.anchor() == null
                && Stream.of("\n---", "\n...", "\n<<").noneMatch(("\n" + text)::contains);
    }

    private static String text(List<Line> part) {
        StringBuilder text = new StringBuilder();
        for (Line line : part) {
            text.append(line.text()).append('\n');
        }
        return text.toString();
    }
}
