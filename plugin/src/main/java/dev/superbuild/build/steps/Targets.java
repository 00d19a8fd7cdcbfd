package dev.superbuild.build.steps;

import java.util.Collection;
import java.util.List;

/** What a build tool is asked for. */
public sealed interface Targets {
    /** The project's own targets; with none, its default. */
    record Named(List<String> names) implements Targets {}

    /** Some files of a Ninja build, and what they need. */
    record Outputs(Collection<String> paths) implements Targets {}
}
