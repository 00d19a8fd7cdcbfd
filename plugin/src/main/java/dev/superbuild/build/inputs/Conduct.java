package dev.superbuild.build.inputs;

import dev.superbuild.build.inputs.Footprint.Trait;
import java.util.Map;
import java.util.Set;

/**
 * What the log of one command shows, before the value of any input is taken.
 *
 * @param firstAccesses how it first came upon each input
 * @param blindSpot why it may have done more than was seen; empty if there is no such reason
 */
record Conduct(
        String command,
        Map<Input, Access> firstAccesses,
        Readers readers,
        Writes writes,
        Set<Trait> traits,
        String blindSpot) {}
