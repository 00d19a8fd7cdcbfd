package dev.superbuild.build;

import dev.superbuild.files.StateFile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The value that each input had at some moment. Values are hashes, so no secret is ever stored. */
final class Inputs {
    /** The value of a file or variable that does not exist, and of any input that is not listed. */
    static final long ABSENT = 0;

    /** The value of a file that changed while it was being built, and so may have been read either way. */
    static final long UNSURE = 1;

    private final Map<Input, Long> values = new HashMap<>();

    /** One input that differs between two moments. */
    record Change(Input input, boolean added, boolean removed) {
        @Override
        public String toString() {
            return input + (added ? " was added" : removed ? " was removed" : " changed");
        }
    }

    Set<Input> keys() {
        return values.keySet();
    }

    long get(Input input) {
        return values.getOrDefault(input, ABSENT);
    }

    void put(Input input, long value) {
        values.put(input, value);
    }

    void put(Input.Kind kind, String key, long value) {
        put(new Input(kind, key), value);
    }

    Inputs filter(Predicate<Input> keep) {
        Inputs kept = new Inputs();
        values.forEach((input, value) -> {
            if (keep.test(input)) {
                kept.put(input, value);
            }
        });
        return kept;
    }

    /** These, and the others. */
    Inputs with(Inputs others) {
        Inputs all = copy();
        all.values.putAll(others.values);
        return all;
    }

    /** The first change, and how many more there are; nothing if there is none. */
    Optional<String> describeChangesSince(Inputs earlier) {
        List<Change> changes = changesSince(earlier);
        return changes.stream()
                .findFirst()
                .map(first -> first + (changes.size() == 1 ? "" : " (and " + (changes.size() - 1) + " more)"));
    }

    Inputs copy() {
        Inputs copy = new Inputs();
        copy.values.putAll(values);
        return copy;
    }

    List<Change> changesSince(Inputs earlier) {
        List<Change> changes = new ArrayList<>();
        values.forEach((input, value) -> {
            long old = earlier.get(input);
            if (old != value) {
                changes.add(new Change(input, old == ABSENT, value == ABSENT));
            }
        });
        earlier.values.forEach((input, old) -> {
            if (old != ABSENT && !values.containsKey(input)) {
                changes.add(new Change(input, false, true));
            }
        });
        changes.sort(Comparator.comparing((Change change) -> change.input.kind())
                .thenComparing(change -> change.input.key()));
        return changes;
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(values.size());
        for (Map.Entry<Input, Long> entry : values.entrySet()) {
            StateFile.writeText(out, entry.getKey().kind().name());
            StateFile.writeText(out, entry.getKey().key());
            out.writeLong(entry.getValue());
        }
    }

    static Inputs read(DataInputStream in) throws IOException {
        Inputs inputs = new Inputs();

        for (int left = in.readInt(); left > 0; left--) {
            inputs.put(Input.Kind.valueOf(StateFile.readText(in)), StateFile.readText(in), in.readLong());
        }
        return inputs;
    }
}
