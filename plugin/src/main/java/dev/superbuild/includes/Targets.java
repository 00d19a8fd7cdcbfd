package dev.superbuild.includes;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Works out what an include names. */
final class Targets {
    private Targets() {}

    /** One look-up for each name that the directive may come to; a literal one is cached in the header. */
    static List<Lookup> of(Header header, Outline outline, int at, Tables tables, Macros macros) {
        Directive directive = outline.directives[at];
        Lookup.Kind kind = directive.kind == Directive.Kind.INCLUDE_NEXT
                ? Lookup.Kind.NEXT
                : directive.kind == Directive.Kind.EMBED ? Lookup.Kind.EMBED : Lookup.Kind.INCLUDE;
        String text = directive.text;
        int close = text.startsWith("<") ? text.indexOf('>') : text.startsWith("\"") ? text.indexOf('"', 1) : -1;
        if (close > 0) {
            Lookup literal = tables.lookups.written(text.substring(0, close + 1), kind, header, true);
            header.lookups(outline)[at] = literal;
            return List.of(literal);
        }
        List<Token> tokens = Tokenizer.tokens(text, 0, tables.symbols);
        Set<Lookup> targets = new LinkedHashSet<>();
        Guesses guesses = new Guesses(macros);
        do {
            // A guess that gives no name would fail to compile, so it is not the true one.
            String name = new Expander(tokens, tables.symbols, guesses, header).headerName();
            if (name != null) {
                targets.add(tables.lookups.written(name, kind, header, true));
            }
        } while (guesses.next());
        if (targets.isEmpty()) {
            throw new Doubt("includes " + text + ", which names no header");
        }
        return List.copyOf(targets);
    }
}
