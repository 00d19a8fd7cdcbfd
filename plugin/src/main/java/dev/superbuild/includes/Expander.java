package dev.superbuild.includes;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expands the macros in the tokens of a directive, one token at a time. */
final class Expander {
    private static final int MAX_STEPS = 1_000_000;
    private static final int MAX_NESTING = 200;

    private final Context context;
    /** The next token is the last. An end token closes the latest of the macros that are being expanded. */
    private final List<Token> pending = new ArrayList<>();

    /** What the expansion of a directive shares with those of the arguments in it. */
    private static final class Context {
        final Symbols symbols;
        final Guesses guesses;
        final Header header;
        final List<Definition> expanding = new ArrayList<>();
        int steps;
        int nesting;

        Context(Symbols symbols, Guesses guesses, Header header) {
            this.symbols = symbols;
            this.guesses = guesses;
            this.header = header;
        }
    }

    Expander(List<Token> tokens, Symbols symbols, Guesses guesses, Header header) {
        this(tokens, new Context(symbols, guesses, header));
    }

    private Expander(List<Token> tokens, Context context) {
        this.context = context;
        push(tokens);
    }

    /** The next token as it stands. */
    Token nextRaw() {
        while (!pending.isEmpty()) {
            Token token = pending.removeLast();
            if (!token.isEnd()) {
                return token;
            }
            context.expanding.removeLast();
        }
        return Token.END;
    }

    /** The next token that is no macro. */
    Token next() {
        while (true) {
            Token token = nextRaw();
            Meaning meaning = meaning(token);
            if (meaning instanceof Definition definition) {
                if (context.expanding.contains(definition)) {
                    return token.painted();
                } else if (definition.isFunction() && !skip("(")) {
                    return token;
                }
                expand(definition, token.spaced());
            } else if (meaning == Meaning.Plain.FILE) {
                return Token.string(context.header.path());
            } else if (meaning == Meaning.Plain.UNKNOWN_VALUE) {
                return Token.UNKNOWN;
            } else if (meaning == Meaning.Plain.UNKNOWN_CALL && skip("(")) {
                skipArguments();
                return Token.UNKNOWN;
            } else {
                return token;
            }
        }
    }

    Meaning meaning(Token token) {
        return token.slot() == Token.NO_SLOT ? Meaning.Plain.UNDEFINED : context.guesses.get(token.slot());
    }

    boolean skip(String spelling) {
        Token token = nextRaw();
        if (!token.is(spelling) && !token.isEnd()) {
            pending.add(token);
        }
        return token.is(spelling);
    }

    /** Skips to the end of a list whose opening parenthesis has been read. */
    void skipArguments() {
        arguments(1);
    }

    /** The name of a header with its quotes or angle brackets, or null if none comes next. */
    @Nullable
    String headerName() {
        boolean literal = context.expanding.isEmpty() && skip("<");
        if (!literal) {
            Token first = known(next());
            if (!first.is("<")) {
                return first.text().length() > 2 && first.text().startsWith("\"") ? first.text() : null;
            }
        }
        StringBuilder name = new StringBuilder("<");
        while (true) {
            Token token = literal ? nextRaw() : known(next());
            if (token.isEnd()) {
                return null;
            } else if (token.is(">")) {
                return name.append('>').toString();
            } else if (token.spaced() && !literal) {
                throw new Doubt("computes a header's name with a space, which compilers spell differently");
            }
            name.append(token.spaced() ? " " : "").append(token.text());
        }
    }

    static Token known(Token token) {
        if (token.kind() == Token.Kind.UNKNOWN) {
            throw new Doubt("makes a name from a value that only the compiler knows");
        }
        return token;
    }

    /** An argument with its macros expanded. */
    List<Token> expanded(List<Token> argument) {
        if (++context.nesting > MAX_NESTING) {
            throw new Doubt("nests macros too deeply");
        }
        Expander inner = new Expander(argument, context);
        List<Token> tokens = new ArrayList<>();
        for (Token token = inner.next(); !token.isEnd(); token = inner.next()) {
            tokens.add(token);
        }
        context.nesting--;
        return tokens;
    }

    private void expand(Definition definition, boolean spaced) {
        Definition.Body body = definition.body(context.symbols);
        List<List<Token>> arguments = definition.isFunction()
                ? arguments(body.variadic() ? body.parameters().size() : Integer.MAX_VALUE)
                : List.of();
        List<Token> tokens = new Substitution(body, arguments, this, context.symbols).tokens();
        if (!tokens.isEmpty()) {
            tokens.set(0, tokens.getFirst().withSpace(spaced));
        }
        context.expanding.add(definition);
        pending.add(Token.END);
        push(tokens);
    }

    private List<List<Token>> arguments(int most) {
        List<List<Token>> arguments = new ArrayList<>();
        List<Token> argument = new ArrayList<>();
        int depth = 0;
        for (Token token = nextRaw(); !token.isEnd() && !(depth == 0 && token.is(")")); token = nextRaw()) {
            if (depth == 0 && token.is(",") && arguments.size() + 1 < most) {
                arguments.add(argument);
                argument = new ArrayList<>();
            } else {
                depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
                argument.add(isExpanding(token) ? token.painted() : token);
            }
        }
        arguments.add(argument);
        return arguments;
    }

    private boolean isExpanding(Token token) {
        for (int i = 0; token.slot() != Token.NO_SLOT && i < context.expanding.size(); i++) {
            if (context.expanding.get(i).slot == token.slot()) {
                return true;
            }
        }
        return false;
    }

    private void push(List<Token> tokens) {
        context.steps += tokens.size() + 1;
        if (context.steps > MAX_STEPS) {
            throw new Doubt("has a directive that expands to over a million tokens");
        }
        for (int i = tokens.size() - 1; i >= 0; i--) {
            pending.add(tokens.get(i));
        }
    }
}
