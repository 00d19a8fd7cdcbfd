package dev.superbuild.build.steps;

import dev.superbuild.build.inputs.Inputs;

/** The result of configure. {@code borrowed} are the inputs of work that it took over from another subproject. */
public record Configured(Configuration configuration, Inputs borrowed) {}
