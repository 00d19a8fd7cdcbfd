package dev.superbuild.build.stage;

/**
 * Something that a subproject looked for outside itself and its dependencies.
 *
 * @param foundOnHost where it was found; empty if it was not, or if the place is not known
 */
public record Lookup(Kind kind, String name, String foundOnHost) {
    public enum Kind {
        PACKAGE,
        /** A package that configure went on without. */
        MISSING_PACKAGE,
        LIBRARY,
        HEADER
    }
}
