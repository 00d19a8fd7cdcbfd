package dev.superbuild.includes;

import java.util.ArrayList;
import java.util.List;

/** Goes through every combination of meanings of the uncertain macros that one directive expands. */
final class Guesses {
    private static final int MAX_COMBINATIONS = 512;

    private final Macros macros;
    private final List<Guess> guesses = new ArrayList<>();
    private int combinations;

    private static final class Guess {
        final int slot;
        final List<Meaning> choices;
        int chosen;

        Guess(int slot, List<Meaning> choices) {
            this.slot = slot;
            this.choices = choices;
        }
    }

    Guesses(Macros macros) {
        this.macros = macros;
    }

    /** The slot's meaning in the present combination. */
    Meaning get(int slot) {
        Meaning meaning = macros.get(slot);
        if (!(meaning instanceof Meaning.Either)) {
            return meaning;
        }
        for (Guess guess : guesses) {
            if (guess.slot == slot) {
                return guess.choices.get(guess.chosen);
            }
        }
        guesses.add(new Guess(slot, meaning.choices()));
        return meaning.choices().getFirst();
    }

    /** Needs no guess, which keeps a long chain of {@code defined} from multiplying the combinations. */
    Truth isDefined(int slot) {
        return macros.get(slot).isDefined();
    }

    /** Moves to the next combination, if there is one. */
    boolean next() {
        for (int last = guesses.size() - 1; last >= 0; last--) {
            Guess guess = guesses.get(last);
            if (++guess.chosen < guess.choices.size()) {
                if (++combinations == MAX_COMBINATIONS) {
                    throw new Doubt("has a directive with too many uncertain macros");
                }
                return true;
            }
            guesses.remove(last);
        }
        return false;
    }
}
