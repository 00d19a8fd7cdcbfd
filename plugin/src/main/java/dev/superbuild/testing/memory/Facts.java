package dev.superbuild.testing.memory;

import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.files.Digest;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Inputs in portable form, with their values. Many tests have the same ones and share one object, so it is its own identity. */
final class Facts {
    private final Map<Input, Digest> values;

    Facts(Map<Input, Digest> values) {
        this.values = values;
    }

    static Facts of(Inputs portable) {
        return new Facts(portable.keys().stream().collect(Collectors.toMap(Function.identity(), portable::get)));
    }

    Map<Input, Digest> values() {
        return values;
    }

    Stream<Input> paths() {
        return values.keySet().stream().filter(input -> input.kind().namesPath);
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(values.size());
        for (Map.Entry<Input, Digest> fact : values.entrySet()) {
            fact.getKey().write(out);
            fact.getValue().write(out);
        }
    }

    static Facts read(DataInputStream in) throws IOException {
        return of(Inputs.read(in));
    }
}
