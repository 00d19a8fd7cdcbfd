package dev.superbuild.testdata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.diagnostics.Spelling;
import dev.superbuild.diagnostics.SuperbuildException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A document's {@code Datatypes} and {@code Arguments}: the C struct that a case is packed into. */
final class Struct {
    private static final int MAX_BYTES = 1 << 16;
    private static final Pattern ARRAY = Pattern.compile("(\\w+)\\s*\\*\\s*0*([1-9]\\d{0,6})");

    final List<Field> fields = new ArrayList<>();
    final int size;
    private final Map<String, CType> types = CType.builtIn();
    private final Map<String, Object> members = new HashMap<>();

    /** One member of the struct. */
    record Field(String name, CType type, int offset) {}

    Struct(Node document) {
        for (Node declaration : document.get("Datatypes").asList("Datatypes")) {
            declaration
                    .asMap("an item of Datatypes")
                    .forEach((name, pair) -> declare(nameOf(pair.key()), pair.value()));
        }
        int end = 0;
        int alignment = 1;
        Set<String> names = new HashSet<>();
        for (Node item : document.get("Arguments").asList("Arguments")) {
            if (item.pairs.size() != 1 || !names.addAll(item.pairs.keySet())) {
                throw item.error(
                        "this item of Arguments is not one new field.",
                        "Write it as \"- name: c_int\", with a plain space after the colon.");
            }
            Node.Pair pair = item.pairs.values().iterator().next();
            CType type = type(pair.value());
            int offset = aligned(end, type.size());
            fields.add(new Field(pair.key().text(), type, offset));
            end = offset + type.bytes();
            alignment = Math.max(alignment, type.size());
            if (end > MAX_BYTES) {
                throw item.error(
                        "the struct passes the limit of " + (MAX_BYTES >> 10) + " KiB here.", "Shorten its arrays.");
            }
        }
        if (fields.isEmpty()) {
            throw document.get("Tests")
                    .error(
                            "this document has Tests but no Arguments.",
                            "Include the file that declares them after each \"---\".");
        }
        size = aligned(end, alignment);
    }

    private static int aligned(int offset, int alignment) {
        return (offset + alignment - 1) / alignment * alignment;
    }

    private void declare(String name, Node declaration) {
        if (declaration.kind != Node.Kind.MAP) {
            checkQuoted(declaration);
            Object member = members.get(declaration.text());
            if (member == null) {
                types.put(name, type(declaration));
            } else {
                members.put(name, member);
            }
            return;
        }
        List<Node> bases = declaration.get("bases").asList("bases");
        if (bases.size() != 1) {
            throw declaration.error("the enum " + name + " needs one base.", "Add bases: [ c_int ].");
        }
        CType base = type(bases.getFirst());
        types.put(name, new CType(name, base.form(), base.size(), base.length(), true));
        declaration.get("attr").asMap("attr").forEach((member, pair) -> {
            if (pair.value().kind != Node.Kind.SCALAR) {
                throw pair.value().error("the enum member " + member + " is " + pair.value() + ".", "Give a number.");
            }
            members.put(nameOf(pair.key()), pair.value().value);
        });
    }

    private static String nameOf(Node key) {
        if (key.value instanceof Boolean) {
            throw unquoted(key);
        }
        return key.text();
    }

    /** Refuses a boolean that may be the name of a member, whose number need not be 0 or 1. */
    void checkQuoted(Node node) {
        if (node.value instanceof Boolean
                && members.keySet().stream().map(Scalars::read).anyMatch(node.value::equals)) {
            throw unquoted(node);
        }
    }

    private static SuperbuildException unquoted(Node node) {
        return node.error(
                "YAML reads this name as the boolean " + node + ".",
                "Quote it, as in 'on' or 'off', both in Datatypes and where it is used.");
    }

    boolean hasFieldsOf(Struct other) {
        return fields.size() == other.fields.size()
                && IntStream.range(0, fields.size())
                        .allMatch(i -> fields.get(i).name.equals(other.fields.get(i).name)
                                && fields.get(i).type.isSameAs(other.fields.get(i).type));
    }

    private CType type(Node node) {
        Matcher array = ARRAY.matcher(node.text());
        boolean isArray = array.matches();
        String name = isArray ? array.group(1) : node.text();
        CType type = types.get(name);
        if (type == null || (isArray && type.length() > 0)) {
            throw node.error("unknown type " + node + ".", Spelling.suggest(name, types.keySet()));
        }
        return isArray
                ? new CType(node.text(), type.form(), type.size(), Integer.parseInt(array.group(2)), type.isEnum())
                : type;
    }

    /** The number of an enum name; any other value as it is. */
    Object numbered(Object value) {
        return members.getOrDefault(value, value);
    }

    /** The record by which a test program checks that its struct is laid out as this one. */
    byte[] signature() {
        byte[] record = new byte[size];
        for (int k = 0; k < fields.size(); k++) {
            Field field = fields.get(k);
            for (int i = 0; i < field.type.bytes(); i++) {
                record[field.offset + i] = (byte) ((89 * k) ^ i);
            }
        }
        return record;
    }

    /** Overwrites all of the field's bytes. */
    void pack(Field field, Node node, byte[] record) {
        CType type = field.type;
        if (type.length() == 0 && type.form() != CType.Form.CHAR) {
            packElement(field, node, record, field.offset);
            return;
        }
        Arrays.fill(record, field.offset, field.offset + type.bytes(), (byte) 0);
        if (type.form() == CType.Form.CHAR) {
            byte[] text = (type.isEnum() ? numbered(node.value) : node.value)
                    .toString()
                    .getBytes(UTF_8);
            if (!node.isText() || text.length > type.bytes() || (type.length() == 0 && text.length == 0)) {
                throw misfit(field, node, type.wanted());
            }
            System.arraycopy(text, 0, record, field.offset, text.length);
        } else if (node.kind == Node.Kind.LIST && node.items.size() <= type.length()) {
            for (int i = 0; i < node.items.size(); i++) {
                packElement(field, node.items.get(i), record, field.offset + i * type.size());
            }
        } else {
            throw misfit(
                    field,
                    node,
                    "Give a list of up to " + type.length()
                            + " values, and name the field in \"Lists to not expand\".");
        }
    }

    private void packElement(Field field, Node node, byte[] record, int offset) {
        if (field.type.isEnum()) {
            checkQuoted(node);
        }
        boolean named = field.type.isEnum() && node.isText();
        if (!field.type.put(record, offset, named ? numbered(node.value) : node.value)) {
            throw misfit(
                    field,
                    node,
                    named && !members.containsKey(node.text())
                            ? Spelling.suggest(node.text(), members.keySet())
                            : field.type.wanted());
        }
    }

    private static SuperbuildException misfit(Field field, Node node, String remedy) {
        return node.error(
                node.kind == Node.Kind.NULL
                        ? "field \"" + field.name + "\" has no value."
                        : node + " does not fit field \"" + field.name + "\", of type " + field.type.name() + ".",
                remedy);
    }
}
