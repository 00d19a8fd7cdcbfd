package dev.superbuild.includes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the directives of compilations, as a preprocessor would. Each thread has its own. */
final class Walker {
    private static final int MAX_DEPTH = 1000;
    private static final int MAX_HEADERS = 1_000_000;

    private final Tables tables;
    private final Symbols symbols;
    private final Journal journal = new Journal();
    private final Finder finder = new Finder(journal);
    private final Macros macros;
    private final Conditions conditions;
    private @Nullable String doubt;
    private int depth;
    private int headersLeft;

    Walker(Tables tables) {
        this.tables = tables;
        this.symbols = tables.symbols;
        this.macros = new Macros(symbols, journal);
        this.conditions = new Conditions(tables, macros, finder, journal);
    }

    Reads walk(Lookup source, Setup setup) {
        doubt = setup.doubt();
        List<Footprint> footprints = new ArrayList<>();
        for (Pass pass : setup.passes()) {
            footprints.add(finder.begin(pass.searchPath()));
            headersLeft = MAX_HEADERS;
            macros.clear();
            pass.predefined().applyTo(macros);
            pass.defined().applyTo(macros);
            for (Lookup responseFile : setup.responseFiles()) {
                finder.find(responseFile);
            }
            for (Lookup forced : pass.forced()) {
                include(forced, Directive.Kind.INCLUDE);
            }
            include(source, Directive.Kind.INCLUDE);
        }
        return new Reads(tables.disk, tables.lookups, footprints, doubt);
    }

    private void include(Lookup lookup, Directive.Kind kind) {
        Header header = finder.find(lookup);
        if (header == null || kind == Directive.Kind.EMBED) {
            return;
        }
        Outline outline = tables.outlines.of(header.file);
        boolean imported = kind == Directive.Kind.IMPORT;
        if (!imported && !mayBeSpent(outline)) {
            enter(header, outline);
        } else if (macros.get(header.file.onceSlot) != Meaning.Plain.SET) {
            // GCC takes a copy of a file for the file itself, and #import skips one that #include has entered.
            macros.fork();
            if (imported) {
                macros.set(tables.importSlot, Meaning.Plain.SET);
                spend(header, outline);
            }
            enter(header, outline);
            Map<Integer, Meaning> entered = macros.turn();
            spend(header, outline);
            macros.join(entered);
        }
    }

    private boolean mayBeSpent(Outline outline) {
        return (outline.hasOnce || macros.get(tables.importSlot) != Meaning.Plain.UNDEFINED)
                && macros.get(outline.onceSlot) != Meaning.Plain.UNDEFINED;
    }

    private void spend(Header header, Outline outline) {
        macros.set(header.file.onceSlot, Meaning.Plain.SET);
        macros.set(outline.onceSlot, Meaning.Plain.SET);
    }

    private void enter(Header header, Outline outline) {
        if (outline.guard != null && macros.get(outline.guard.slot(symbols)).isDefined() == Truth.TRUE) {
            return;
        }
        Effect known = header.memo.find(macros, finder);
        if (known != null) {
            macros.replay(known);
            finder.replay(known);
            return;
        }
        headersLeft--;
        Journal.Mark mark = header.memo.wantsEffect(tables.memoRoom) ? journal.open() : null;
        run(header, outline, 0, outline.directives.length);
        if (mark != null) {
            Effect effect = journal.close(mark, macros, finder);
            if (doubt == null) {
                header.memo.add(effect, tables.memoRoom);
            }
        }
    }

    private void run(Header header, Outline outline, int from, int to) {
        if (++depth > MAX_DEPTH || headersLeft < 0) {
            doubt(header, "is in a chain of includes that may have no end");
            headersLeft = -1;
        }
        for (int at = from; at < to && headersLeft >= 0; at++) {
            Directive directive = outline.directives[at];
            if (directive.kind == Directive.Kind.DEFINE) {
                Definition definition = directive.definition(symbols);
                macros.set(definition.slot, definition);
            } else if (directive.end > 0) {
                conditional(header, outline, at);
                at = directive.end;
            } else {
                perform(header, outline, at);
            }
        }
        depth--;
    }

    private void perform(Header header, Outline outline, int at) {
        Directive directive = outline.directives[at];
        switch (directive.kind) {
            case UNDEF -> macros.set(directive.slot(symbols), Meaning.Plain.UNDEFINED);
            case ONCE -> spend(header, outline);
            case PUSH_MACRO -> macros.push(directive.text);
            case POP_MACRO -> macros.pop(directive.text);
            case OPTIONS -> {
                if (!header.file.isIntrinsics()) {
                    doubt(header, "changes predefined macros with #pragma GCC " + directive.text);
                }
            }
            case UNSUPPORTED -> doubt(header, directive.text);
            default -> {
                Lookup literal = header.lookups(outline)[at];
                if (literal != null) {
                    include(literal, directive.kind);
                } else {
                    includeAny(targets(header, outline, at), directive.kind);
                }
            }
        }
    }

    private void conditional(Header header, Outline outline, int first) {
        int at = first;
        for (Directive arm = outline.directives[at]; arm.kind != Directive.Kind.ENDIF; arm = outline.directives[at]) {
            Truth truth = decide(arm, header);
            if (truth == Truth.TRUE) {
                run(header, outline, at + 1, arm.next);
                return;
            } else if (truth == Truth.UNKNOWN) {
                bothWays(header, outline, at);
                return;
            }
            at = arm.next;
        }
    }

    private void bothWays(Header header, Outline outline, int at) {
        Directive arm = outline.directives[at];
        depth++;
        macros.fork();
        conditions.assume(arm, true);
        run(header, outline, at + 1, arm.next);
        Map<Integer, Meaning> taken = macros.turn();
        conditions.assume(arm, false);
        if (headersLeft >= 0) {
            conditional(header, outline, arm.next);
        }
        macros.join(taken);
        depth--;
    }

    private Truth decide(Directive arm, Header header) {
        try {
            return conditions.decide(arm, header);
        } catch (Doubt why) {
            doubt(header, why.getMessage());
            return Truth.UNKNOWN;
        }
    }

    private void includeAny(List<Lookup> targets, Directive.Kind kind) {
        if (targets.size() == 1) {
            include(targets.getFirst(), kind);
        } else if (!targets.isEmpty()) {
            macros.fork();
            include(targets.getFirst(), kind);
            Map<Integer, Meaning> first = macros.turn();
            includeAny(targets.subList(1, targets.size()), kind);
            macros.join(first);
        }
    }

    private List<Lookup> targets(Header header, Outline outline, int at) {
        try {
            return Targets.of(header, outline, at, tables, macros);
        } catch (Doubt why) {
            doubt(header, why.getMessage());
            return List.of();
        }
    }

    private void doubt(Header header, @Nullable String why) {
        if (doubt == null) {
            doubt = header.file.path + " " + why;
        }
    }
}
