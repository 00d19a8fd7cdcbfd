package dev.superbuild.includes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts the arguments of one use of a macro into its body, with {@code #}, {@code ##} and {@code __VA_OPT__}. */
final class Substitution {
    private final Definition.Body body;
    private final List<List<Token>> arguments;
    private final Expander expander;
    private final Symbols symbols;
    private final Map<Integer, List<Token>> expanded = new HashMap<>();
    private int at;

    Substitution(Definition.Body body, List<List<Token>> arguments, Expander expander, Symbols symbols) {
        this.body = body;
        this.arguments = arguments;
        this.expander = expander;
        this.symbols = symbols;
    }

    List<Token> tokens() {
        return upTo(body.tokens().size());
    }

    private List<Token> upTo(int end) {
        List<Token> result = new ArrayList<>();
        int operandStart = 0;
        while (at < end) {
            boolean pasted = isAt(at, "##") && at + 1 < end;
            if (pasted) {
                at++;
            } else {
                operandStart = result.size();
            }
            Token first = body.tokens().get(at);
            boolean rest =
                    body.variadic() && parameter(first) == body.parameters().size() - 1;
            List<Token> operand = operand(pasted);
            Token left = pasted && result.size() > operandStart ? result.getLast() : Token.END;
            if (rest && left.is(",")) {
                if (operand.isEmpty()) {
                    result.removeLast();
                }
                result.addAll(operand);
            } else if (!operand.isEmpty()) {
                if (left.isEnd()) {
                    result.add(operand.getFirst().withSpace(first.spaced() && !pasted));
                } else {
                    result.removeLast();
                    result.addAll(paste(left, operand.getFirst()));
                }
                for (int i = 1; i < operand.size(); i++) {
                    result.add(operand.get(i));
                }
            }
        }
        return result;
    }

    private List<Token> operand(boolean raw) {
        Token token = body.tokens().get(at++);
        int parameter = parameter(token);
        if (parameter >= 0) {
            return raw || isAt(at, "##") ? argument(parameter) : expandedArgument(parameter);
        } else if (token.is("#") && !arguments.isEmpty() && at < body.tokens().size()) {
            return List.of(stringize(operand(true)));
        } else if (body.variadic() && token.is("__VA_OPT__") && isAt(at, "(")) {
            int close = closingParenthesis(at++);
            List<Token> tokens = expandedArgument(body.parameters().size() - 1).isEmpty() ? List.of() : upTo(close);
            at = close + 1;
            return tokens;
        }
        return List.of(token);
    }

    private List<Token> paste(Token left, Token right) {
        String text = Expander.known(left).text().concat(Expander.known(right).text());
        return Tokenizer.tokens(left.spaced() ? " ".concat(text) : text, 0, symbols);
    }

    private static Token stringize(List<Token> tokens) {
        StringBuilder text = new StringBuilder();
        for (Token token : tokens) {
            boolean literal = token.kind() == Token.Kind.STRING || token.kind() == Token.Kind.CHARACTER;
            String spelling = Expander.known(token).text();
            text.append(token.spaced() && !text.isEmpty() ? " " : "")
                    .append(literal ? spelling.replace("\\", "\\\\").replace("\"", "\\\"") : spelling);
        }
        return Token.string(text.toString());
    }

    private int closingParenthesis(int open) {
        int depth = 0;
        for (int i = open; i < body.tokens().size(); i++) {
            depth += isAt(i, "(") ? 1 : isAt(i, ")") ? -1 : 0;
            if (depth == 0) {
                return i;
            }
        }
        return body.tokens().size();
    }

    private int parameter(Token token) {
        return token.kind() == Token.Kind.NAME ? body.parameters().indexOf(token.text()) : -1;
    }

    private List<Token> argument(int parameter) {
        return parameter < arguments.size() ? arguments.get(parameter) : List.of();
    }

    private List<Token> expandedArgument(int parameter) {
        List<Token> known = expanded.get(parameter);
        return known != null ? known : Maps.keep(expanded, parameter, expander.expanded(argument(parameter)));
    }

    private boolean isAt(int index, String spelling) {
        return index < body.tokens().size() && body.tokens().get(index).is(spelling);
    }
}
