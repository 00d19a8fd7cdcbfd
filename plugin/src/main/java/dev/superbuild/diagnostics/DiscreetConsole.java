package dev.superbuild.diagnostics;

/** A console that shows no secret. */
public record DiscreetConsole(Console console, Secrets secrets) implements Console {
    @Override
    public void debug(String message) {
        console.debug(secrets.hide(message));
    }

    @Override
    public void info(String message) {
        console.info(secrets.hide(message));
    }

    @Override
    public void warn(String message) {
        console.warn(secrets.hide(message));
    }

    @Override
    public void finished(FinishedStep step) {
        console.finished(new FinishedStep(
                step.name(),
                step.failed(),
                secrets.hide(step.summary()),
                step.logs(),
                line -> secrets.hide(step.translate().apply(line)),
                step.source()));
    }
}
