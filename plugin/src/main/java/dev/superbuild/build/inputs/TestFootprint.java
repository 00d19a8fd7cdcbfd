package dev.superbuild.build.inputs;

import dev.superbuild.build.inputs.Footprint.Trait;
import java.util.Collections;
import java.util.Set;

/**
 * What one run of a test depended on, and what it wrote. Paths are absolute.
 *
 * @param inputs with the values that it saw, or {@link Inputs#UNSURE} for those that have changed since
 * @param created the files and folders that were not there before it wrote them, whether or not they still are
 * @param changed those that were
 * @param complete whether all that it did was seen
 */
public record TestFootprint(
        String name, Inputs inputs, Set<String> created, Set<String> changed, Set<Trait> traits, boolean complete) {
    /** Whether its inputs decide how it ends. */
    public boolean isRepeatable() {
        return complete
                && Collections.disjoint(traits, Set.of(Trait.NETWORK, Trait.DOWNLOADS, Trait.DEVICE, Trait.PRIVILEGED));
    }
}
