package dev.superbuild.build.inputs;

import dev.superbuild.files.Digest;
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

/** The value that each input had at some moment. Values are digests, so no secret is ever stored. */
public final class Inputs {
    /** The value of a file or variable that does not exist, and of any input that is not listed. */
    public static final Digest ABSENT = Digest.constant(0);

    /** The value of a file that changed while it was being built, and so may have been read either way. */
    public static final Digest UNSURE = Digest.constant(1);

    private final Map<Input, Digest> values = new HashMap<>();

    /** One input that differs between two moments. */
    public record Change(Input input, boolean added, boolean removed) {
        @Override
        public String toString() {
            return input + (added ? " was added" : removed ? " was removed" : " changed");
        }
    }

    public Set<Input> keys() {
        return values.keySet();
    }

    public Digest get(Input input) {
        return values.getOrDefault(input, ABSENT);
    }

    public void put(Input input, Digest value) {
        values.put(input, value);
    }

    public void put(Input.Kind kind, String key, Digest value) {
        put(new Input(kind, key), value);
    }

    public Inputs filter(Predicate<Input> keep) {
        Inputs kept = new Inputs();
        values.forEach((input, value) -> {
            if (keep.test(input)) {
                kept.put(input, value);
            }
        });
        return kept;
    }

    /** These, and the others. */
    public Inputs with(Inputs others) {
        Inputs all = copy();
        all.values.putAll(others.values);
        return all;
    }

    /** The first change, and how many more there are; nothing if there is none. */
    public Optional<String> describeChangesSince(Inputs earlier) {
        List<Change> changes = changesSince(earlier);
        return changes.stream()
                .findFirst()
                .map(first -> first + (changes.size() == 1 ? "" : " (and " + (changes.size() - 1) + " more)"));
    }

    public Digest digest() {
        Digest.Builder digest = new Digest.Builder();
        keys().stream()
                .sorted(Comparator.comparing(Input::kind).thenComparing(Input::key))
                .forEach(input ->
                        digest.add(input.kind().name()).add(input.key()).add(get(input)));
        return digest.build();
    }

    public Inputs copy() {
        Inputs copy = new Inputs();
        copy.values.putAll(values);
        return copy;
    }

    public List<Change> changesSince(Inputs earlier) {
        List<Change> changes = new ArrayList<>();
        values.forEach((input, value) -> {
            Digest old = earlier.get(input);
            if (!old.equals(value)) {
                changes.add(new Change(input, old.equals(ABSENT), value.equals(ABSENT)));
            }
        });
        earlier.values.forEach((input, old) -> {
            if (!old.equals(ABSENT) && !values.containsKey(input)) {
                changes.add(new Change(input, false, true));
            }
        });
        changes.sort(Comparator.comparing((Change change) -> change.input.kind())
                .thenComparing(change -> change.input.key()));
        return changes;
    }

    public void write(DataOutputStream out) throws IOException {
        out.writeInt(values.size());
        for (Map.Entry<Input, Digest> entry : values.entrySet()) {
            entry.getKey().write(out);
            entry.getValue().write(out);
        }
    }

    public static Inputs read(DataInputStream in) throws IOException {
        Inputs inputs = new Inputs();

        for (int left = in.readInt(); left > 0; left--) {
            inputs.put(Input.read(in), Digest.read(in));
        }
        return inputs;
    }
}
