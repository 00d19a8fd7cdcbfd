package dev.superbuild.testing.memory;

import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Portable;
import dev.superbuild.files.Digest;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Tells whether facts still hold, and looks each input up once. */
final class FactCheck {
    private final Portable portable;
    private final Lookup lookup;
    private final Predicate<Input> taken;
    private final Map<Facts, Boolean> verdicts = new HashMap<>();
    private final Map<Input, Optional<Digest>> values = new HashMap<>();

    /** Gives the present value of an input. */
    @FunctionalInterface
    interface Lookup {
        Digest valueOf(Input input) throws IOException;
    }

    /** The inputs that are {@code taken} for granted are not looked up. */
    FactCheck(Portable portable, Lookup lookup, Predicate<Input> taken) {
        this.portable = portable;
        this.lookup = lookup;
        this.taken = taken;
    }

    boolean holdAll(Collection<Facts> all) throws IOException {
        for (Facts facts : all) {
            if (!verdicts.containsKey(facts)) {
                verdicts.put(facts, hold(facts));
            }
            if (!verdicts.getOrDefault(facts, false)) {
                return false;
            }
        }
        return true;
    }

    private boolean hold(Facts facts) throws IOException {
        for (Map.Entry<Input, Digest> fact : facts.values().entrySet()) {
            if (!valueOf(fact.getKey()).orElse(fact.getValue()).equals(fact.getValue())) {
                return false;
            }
        }
        return true;
    }

    private Optional<Digest> valueOf(Input listed) throws IOException {
        Optional<Digest> value = values.get(listed);
        if (value == null) {
            Input input = portable.local(listed);
            value = taken.test(input)
                    ? Optional.empty()
                    : Optional.of(input.kind().observed ? lookup.valueOf(input) : Inputs.UNSURE);
            values.put(listed, value);
        }
        return value;
    }
}
