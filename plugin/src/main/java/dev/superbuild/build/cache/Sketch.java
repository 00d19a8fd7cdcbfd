package dev.superbuild.build.cache;

import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Inputs;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.stream.IntStream;

/** A kilobyte that tells roughly how far apart two sets of declared inputs are. */
final class Sketch {
    private static final int BUCKETS = 256;

    /** A new setting may change every command, and so weighs as much as many sources. */
    private static final int SETTING_BUCKETS = 8;

    private static final int SETTING_WEIGHT = 64;

    private final int[] sums = new int[BUCKETS];

    private Sketch() {}

    static Sketch of(Inputs inputs) {
        Sketch sketch = new Sketch();
        for (Input input : inputs.keys()) {
            int name = input.key().hashCode();
            int bucket = input.kind() == Input.Kind.SETTING
                    ? Math.floorMod(name, SETTING_BUCKETS)
                    : SETTING_BUCKETS + Math.floorMod(name, BUCKETS - SETTING_BUCKETS);
            sketch.sums[bucket] += name ^ inputs.get(input).hashCode();
        }
        return sketch;
    }

    int distanceTo(Sketch other) {
        return IntStream.range(0, BUCKETS)
                .filter(bucket -> sums[bucket] != other.sums[bucket])
                .map(bucket -> bucket < SETTING_BUCKETS ? SETTING_WEIGHT : 1)
                .sum();
    }

    void write(DataOutputStream out) throws IOException {
        for (int sum : sums) {
            out.writeInt(sum);
        }
    }

    static Sketch read(DataInputStream in) throws IOException {
        Sketch sketch = new Sketch();
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            sketch.sums[bucket] = in.readInt();
        }
        return sketch;
    }
}
