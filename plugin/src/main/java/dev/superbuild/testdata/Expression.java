package dev.superbuild.testdata;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code derive} expression. It can name nothing but a case's keys, since these operators are all that there is.
 *
 * @param constant the value of a CONSTANT, or the name of a KEY
 * @param slot a KEY's place in the case
 */
record Expression(Operator operator, List<Expression> operands, Object constant, int slot) {
    /** As in C, except that strings compare by their text. */
    enum Operator {
        CONSTANT,
        KEY,
        CHOOSE,
        AND,
        OR,
        NOT,
        EQUAL,
        UNEQUAL,
        LESS,
        AT_MOST,
        GREATER,
        AT_LEAST,
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        REMAINDER
    }

    static Expression constant(Object value) {
        return new Expression(Operator.CONSTANT, List.of(), value, 0);
    }

    Stream<String> keys() {
        return operator == Operator.KEY
                ? Stream.of(constant.toString())
                : operands.stream().flatMap(Expression::keys);
    }

    Expression boundTo(Slots slots) {
        List<Expression> bound = new ArrayList<>();
        for (Expression operand : operands) {
            bound.add(operand.boundTo(slots));
        }
        return new Expression(operator, bound, constant, operator == Operator.KEY ? slots.of(constant.toString()) : 0);
    }

    /** Throws ArithmeticException, with the reason, if the case does not allow it. */
    Object evaluate(@Nullable Node[] values) {
        return switch (operator) {
            case CONSTANT -> constant;
            case KEY -> read(values[slot]);
            case CHOOSE ->
                operands.get(operands.getFirst().holds(values) ? 1 : 2).evaluate(values);
            case AND, OR -> junction(values, operator == Operator.OR);
            case NOT -> !operands.getFirst().holds(values);
            default ->
                combine(operands.getFirst().evaluate(values), operands.get(1).evaluate(values));
        };
    }

    boolean holds(@Nullable Node[] values) {
        Object value = evaluate(values);
        return value instanceof Boolean flag ? flag : number(value).doubleValue() != 0;
    }

    private Object read(@Nullable Node node) {
        if (node == null || node.kind != Node.Kind.SCALAR) {
            throw new ArithmeticException("\"" + constant + "\" " + (node == null ? "has no value" : "is " + node));
        }
        return node.value;
    }

    private boolean junction(@Nullable Node[] values, boolean decisive) {
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i).holds(values) == decisive) {
                return decisive;
            }
        }
        return !decisive;
    }

    private Object combine(Object left, Object right) {
        if (operator == Operator.EQUAL || operator == Operator.UNEQUAL) {
            return Scalars.same(left, right) == (operator == Operator.EQUAL);
        }
        if (left instanceof String a && right instanceof String b && operator.compareTo(Operator.ADD) < 0) {
            return ordered(a.compareTo(b));
        }
        Number a = number(left);
        Number b = number(right);
        if (b.doubleValue() == 0 && (operator == Operator.DIVIDE || operator == Operator.REMAINDER)) {
            throw new ArithmeticException("it divides by zero");
        }
        return a instanceof Long && b instanceof Long
                ? whole(a.longValue(), b.longValue())
                : real(a.doubleValue(), b.doubleValue());
    }

    private Object whole(long a, long b) {
        return switch (operator) {
            case ADD -> Math.addExact(a, b);
            case SUBTRACT -> Math.subtractExact(a, b);
            case MULTIPLY -> Math.multiplyExact(a, b);
            case DIVIDE -> b == -1 ? Math.negateExact(a) : a / b;
            case REMAINDER -> a % b;
            default -> ordered(Long.compare(a, b));
        };
    }

    private Object real(double a, double b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            default -> !Double.isNaN(a) && !Double.isNaN(b) && ordered(a == b ? 0 : Double.compare(a, b));
        };
    }

    private boolean ordered(int comparison) {
        return switch (operator) {
            case LESS -> comparison < 0;
            case AT_MOST -> comparison <= 0;
            case GREATER -> comparison > 0;
            default -> comparison >= 0;
        };
    }

    private static Number number(Object value) {
        if (value instanceof String) {
            throw new ArithmeticException("'" + value + "' is not a number");
        }
        return Scalars.number(value);
    }
}
