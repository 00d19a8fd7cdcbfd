package dev.superbuild.testing.listing;

import java.util.List;

/**
 * How ctest starts a test.
 *
 * @param command empty if its program was not found
 * @param set the variables that its properties set
 * @param modified those whose value they derive from the one that ctest has
 * @param required the paths without which ctest fails it
 */
public record Invocation(
        List<String> command, String folder, List<String> set, List<String> modified, List<String> required) {}
