package dev.superbuild.build.incremental;

import dev.superbuild.build.inputs.Input;
import dev.superbuild.files.Digest;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the inputs of a build folder's commands, which share most of them, and keeps one value for each. */
final class InputTable {
    private final List<Input> inputs = new ArrayList<>();
    private final List<Digest> values = new ArrayList<>();
    private final Map<Input, Integer> numbers = new HashMap<>();

    /** An input that is known already keeps its value. */
    int add(Input input, Digest value) {
        Integer number = numbers.putIfAbsent(input, inputs.size());
        if (number != null) {
            return number;
        }
        inputs.add(input);
        values.add(value);
        return inputs.size() - 1;
    }

    int size() {
        return inputs.size();
    }

    Input input(int number) {
        return inputs.get(number);
    }

    Digest value(int number) {
        return values.get(number);
    }

    void set(int number, Digest value) {
        values.set(number, value);
    }

    /** Writes those that are in use, which closes the gaps in their numbers. Returns the new number for each old one. */
    int[] write(DataOutputStream out, BitSet used) throws IOException {
        int[] renumbered = new int[size()];
        int next = 0;
        out.writeInt(used.cardinality());
        for (int number = used.nextSetBit(0); number >= 0; number = used.nextSetBit(number + 1)) {
            renumbered[number] = next++;
            input(number).write(out);
            value(number).write(out);
        }
        return renumbered;
    }

    void read(DataInputStream in) throws IOException {

        for (int left = in.readInt(); left > 0; left--) {
            add(Input.read(in), Digest.read(in));
        }
    }
}
