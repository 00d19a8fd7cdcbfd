package dev.superbuild.build.incremental;

import dev.superbuild.diagnostics.SuperbuildException;
import java.io.IOException;

/** A step failed, and the observer may be the cause. */
final class ObserverFailure extends IOException {
    private static final long serialVersionUID = 1L;

    ObserverFailure(SuperbuildException failure) {
        super(failure.getMessage(), failure);
    }
}
