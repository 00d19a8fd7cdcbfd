package dev.superbuild.jni;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a class file without loading it, so its version and its dependencies do not matter. */
final class ClassFileReader {
    private final DataInputStream in;
    private final Map<Integer, Object> pool = new HashMap<>();
    private final Map<String, Nesting> nestings = new HashMap<>();

    private record ClassReference(int name) {}

    /** Indexes into the pool. {@code outer} is 0 for a local or anonymous class. */
    private record Nesting(int outer, int simpleName) {}

    private record Member(int flags, String name, String descriptor, Map<String, DataInputStream> attributes) {}

    private ClassFileReader(byte[] bytes) {
        in = stream(bytes);
    }

    static ClassFile read(byte[] bytes) throws IOException {
        return new ClassFileReader(bytes).read();
    }

    private ClassFile read() throws IOException {
        if (in.readInt() != 0xCAFEBABE) {
            throw new IOException("it does not start like one");
        }
        in.skipNBytes(4);
        readPool();
        in.skipNBytes(2);
        String name = className(in.readUnsignedShort());
        int parent = in.readUnsignedShort();
        in.skipNBytes(2L * in.readUnsignedShort());
        List<ClassFile.Constant> constants = new ArrayList<>();
        for (Member field : readMembers()) {
            DataInputStream value = field.attributes().get("ConstantValue");
            if (value != null
                    && Modifier.isStatic(field.flags())
                    && pool.get(value.readUnsignedShort()) instanceof Number number) {
                constants.add(new ClassFile.Constant(field.name(), number));
            }
        }
        List<ClassFile.Method> natives = readMembers().stream()
                .filter(method -> Modifier.isNative(method.flags()))
                .map(method ->
                        new ClassFile.Method(method.name(), method.descriptor(), Modifier.isStatic(method.flags())))
                .toList();
        DataInputStream nested = readAttributes().get("InnerClasses");
        if (nested != null) {
            readNestings(nested);
        }
        return new ClassFile(
                name,
                sourceName(name),
                parent == 0 ? Optional.empty() : Optional.of(className(parent)),
                constants,
                natives);
    }

    /** The tags are those of the JVM specification, section 4.4. A long or a double takes two places. */
    private void readPool() throws IOException {
        int count = in.readUnsignedShort();
        for (int index = 1; index < count; index++) {
            int tag = in.readUnsignedByte();
            switch (tag) {
                case 1 -> pool.put(index, in.readUTF());
                case 3 -> pool.put(index, in.readInt());
                case 4 -> pool.put(index, in.readFloat());
                case 5 -> pool.put(index++, in.readLong());
                case 6 -> pool.put(index++, in.readDouble());
                case 7 -> pool.put(index, new ClassReference(in.readUnsignedShort()));
                case 8, 16, 19, 20 -> in.skipNBytes(2);
                case 15 -> in.skipNBytes(3);
                case 9, 10, 11, 12, 17, 18 -> in.skipNBytes(4);
                default -> throw new IOException("it has a constant of the unknown kind " + tag);
            }
        }
    }

    private List<Member> readMembers() throws IOException {
        List<Member> members = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            members.add(new Member(
                    in.readUnsignedShort(),
                    text(in.readUnsignedShort()),
                    text(in.readUnsignedShort()),
                    readAttributes()));
        }
        return members;
    }

    private Map<String, DataInputStream> readAttributes() throws IOException {
        Map<String, DataInputStream> attributes = new HashMap<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            String name = text(in.readUnsignedShort());
            int length = in.readInt();
            if (length < 0 || length > in.available()) {
                throw new IOException("it ends too early");
            }
            attributes.put(name, stream(in.readNBytes(length)));
        }
        return attributes;
    }

    private void readNestings(DataInputStream table) throws IOException {
        for (int left = table.readUnsignedShort(); left > 0; left--) {
            nestings.put(
                    className(table.readUnsignedShort()),
                    new Nesting(table.readUnsignedShort(), table.readUnsignedShort()));
            table.skipNBytes(2);
        }
    }

    private Optional<String> sourceName(String name) throws IOException {
        Nesting nesting = nestings.remove(name);
        if (nesting == null) {
            return Optional.of(name.replace('/', '.'));
        }
        if (nesting.outer() == 0 || nesting.simpleName() == 0) {
            return Optional.empty();
        }
        String simpleName = text(nesting.simpleName());
        return sourceName(className(nesting.outer())).map(outer -> outer + "." + simpleName);
    }

    private String className(int index) throws IOException {
        return text(constant(index, ClassReference.class).name());
    }

    private String text(int index) throws IOException {
        return constant(index, String.class);
    }

    private <T> T constant(int index, Class<T> type) throws IOException {
        Object value = pool.get(index);
        if (value == null || !type.isInstance(value)) {
            throw new IOException("its constant " + index + " is missing or of the wrong kind");
        }
        return type.cast(value);
    }

    private static DataInputStream stream(byte[] bytes) {
        return new DataInputStream(new ByteArrayInputStream(bytes));
    }
}
