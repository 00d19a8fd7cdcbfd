package dev.superbuild.build;

/** Which stages a goal needs. */
public enum Scope {
    ALL,
    /** Only those that other subprojects depend on, without their tests. The rest is only configured. */
    DEPENDENCIES
}
