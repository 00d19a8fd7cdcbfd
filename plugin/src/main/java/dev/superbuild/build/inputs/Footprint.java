package dev.superbuild.build.inputs;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;

/**
 * What one run of a command depended on, and what it left behind. Paths are absolute.
 *
 * @param command the name that it ran under
 * @param inputs with the values that it saw
 * @param tracked those of them that only compilers and linkers read, so that a nested build tool would notice a change
 * @param files those that it wrote or removed, and the folders that it moved into place
 * @param folders those that it made
 * @param blindSpot why it may have done more than was seen; empty if there is no such reason
 */
public record Footprint(
        String command,
        Inputs inputs,
        Set<Input> tracked,
        Set<String> files,
        Set<String> folders,
        Set<Trait> traits,
        String blindSpot) {
    /** What else is worth knowing of a command. */
    public enum Trait {
        FAILED,
        /** The observer did not see it to its end. */
        CUT_SHORT,
        /** Running it twice does not give what running it once gives. */
        APPENDS,
        /** It runs a build tool that keeps track of headers. */
        NESTED_BUILD,
        /** A launcher may have compiled it elsewhere, or not at all. */
        LAUNCHED,
        /** CMake, or something in FetchContent's folder, used the network or cloned a repository. */
        DOWNLOADS,
        /** It changed a file of one of FetchContent's downloads. */
        EDITS_DOWNLOAD,
        /** Something else used the network. */
        NETWORK,
        /** It opened a device other than {@code /dev/null} and its like. */
        DEVICE,
        /** It ran a program that is set-user-ID or the like, and so has not worked as usual. */
        PRIVILEGED,
        /** A signal has interrupted one of its calls that otherwise cannot be. */
        INTERRUPTED
    }

    public Footprint blindTo(String reason) {
        return new Footprint(command, inputs, tracked, files, folders, traits, reason);
    }

    /** For a command that was not observed, and of which no more is known than this. */
    public static Footprint declared(String command, Inputs inputs) {
        return new Footprint(
                command, inputs, Set.of(), new HashSet<>(), new HashSet<>(), EnumSet.noneOf(Trait.class), "");
    }
}
