package dev.superbuild.testdata;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.manifest.Text;
import dev.superbuild.testdata.Expression.Operator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.jexl3.JexlException;
import org.apache.commons.jexl3.JexlFeatures;
import org.apache.commons.jexl3.JexlInfo;
import org.apache.commons.jexl3.parser.ASTIdentifier;
import org.apache.commons.jexl3.parser.ASTNumberLiteral;
import org.apache.commons.jexl3.parser.ASTStringLiteral;
import org.apache.commons.jexl3.parser.JexlNode;
import org.apache.commons.jexl3.parser.Parser;
import org.apache.commons.jexl3.parser.StringProvider;

/** Parses with Commons JEXL, and accepts only a list of node types. JEXL's engine, which reaches Java, is never made. */
final class ExpressionParser {
    private static final int MAX_LENGTH = 1000;
    private static final int MAX_NESTING = 10;
    private static final String MARK = "_";

    /** A string, a number, or in group 1 a name. */
    private static final Pattern WORD =
            Pattern.compile("'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|\\d[\\w.]*|([A-Za-z_]\\w*)");

    private static final Map<String, Operator> OPERATORS = Map.ofEntries(
            Map.entry("ASTTernaryNode", Operator.CHOOSE),
            Map.entry("ASTAndNode", Operator.AND),
            Map.entry("ASTOrNode", Operator.OR),
            Map.entry("ASTNotNode", Operator.NOT),
            Map.entry("ASTEQNode", Operator.EQUAL),
            Map.entry("ASTNENode", Operator.UNEQUAL),
            Map.entry("ASTLTNode", Operator.LESS),
            Map.entry("ASTLENode", Operator.AT_MOST),
            Map.entry("ASTGTNode", Operator.GREATER),
            Map.entry("ASTGENode", Operator.AT_LEAST),
            Map.entry("ASTAddNode", Operator.ADD),
            Map.entry("ASTSubNode", Operator.SUBTRACT),
            Map.entry("ASTMulNode", Operator.MULTIPLY),
            Map.entry("ASTDivNode", Operator.DIVIDE),
            Map.entry("ASTModNode", Operator.REMAINDER));

    private final Text text;

    private ExpressionParser(Text text) {
        this.text = text;
    }

    static Expression parse(Text text) {
        return new ExpressionParser(text).parse();
    }

    private Expression parse() {
        checkSize();
        // A mark before each name lets a field be called "function" or "size", which are keywords of JEXL.
        String marked = WORD.matcher(text.value()).replaceAll(word -> word.group(1) == null ? "$0" : MARK + "$0");
        try {
            return convert(new Parser(new StringProvider(";"))
                    .parse(new JexlInfo("derive", 1, 1), JexlFeatures.createNone(), marked, null));
        } catch (JexlException | IllegalArgumentException | IllegalStateException e) {
            throw refusal();
        }
    }

    /** The parser backtracks, so its time doubles and more with each bracket. */
    private void checkSize() {
        int depth = 0;
        for (int i = 0; i < text.value().length(); i++) {
            char c = text.value().charAt(i);
            depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
            if (depth > MAX_NESTING || i >= MAX_LENGTH) {
                throw new SuperbuildException(text.position() + ": the expression passes the limit of " + MAX_LENGTH
                        + " characters or " + MAX_NESTING + " nested brackets.\n  Split it into several rules.");
            }
        }
    }

    private Expression convert(JexlNode node) {
        if (node instanceof ASTStringLiteral string) {
            return Expression.constant(string.getLiteral());
        }
        if (node instanceof ASTNumberLiteral literal) {
            String digits = literal.getLiteral().toString();
            return Expression.constant(
                    digits.matches("-?\\d+")
                            ? Scalars.narrow(new BigInteger(digits))
                            : (Object) Double.valueOf(digits));
        }
        if (node instanceof ASTIdentifier identifier && identifier.getName().startsWith(MARK)) {
            String name = identifier.getName().substring(MARK.length());
            return name.equals("true") || name.equals("false")
                    ? Expression.constant(name.equals("true"))
                    : new Expression(Operator.KEY, List.of(), name, 0);
        }
        List<Expression> operands = new ArrayList<>();
        for (int i = 0; i < node.jjtGetNumChildren(); i++) {
            operands.add(convert(node.jjtGetChild(i)));
        }
        String type = node.getClass().getSimpleName();
        if (operands.size() == 1) {
            if (Set.of("ASTJexlScript", "ASTReferenceExpression", "ASTUnaryPlusNode")
                    .contains(type)) {
                return operands.getFirst();
            }
            if (type.equals("ASTUnaryMinusNode")) {
                return new Expression(Operator.MULTIPLY, List.of(Expression.constant(-1L), operands.getFirst()), "", 0);
            }
        }
        Operator operator = OPERATORS.get(type);
        if (operator == null || (operator == Operator.CHOOSE && operands.size() != 3)) {
            throw refusal();
        }
        return new Expression(operator, operands, "", 0);
    }

    private SuperbuildException refusal() {
        return new SuperbuildException(text.position() + ": \"" + text.value() + "\" is not an expression of derive.\n"
                + "  Use only fields, numbers, 'strings', + - * / %, comparisons, && || ! and ? :, with brackets.");
    }
}
