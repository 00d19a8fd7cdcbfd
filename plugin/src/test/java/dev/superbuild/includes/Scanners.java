package dev.superbuild.includes;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.process.Children;
import dev.superbuild.process.JobBudget;
import dev.superbuild.process.Launcher;
import dev.superbuild.process.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Makes scanners for tests. */
final class Scanners {
    private Scanners() {}

    static List<Reads> scan(Path state, Map<String, String> environment, List<Compilation> compilations)
            throws IOException {
        try (Children children = new Children(OwnedFolder.exclusive(state), state.resolve("running"));
                JobBudget.Account budget = new JobBudget().open(2, 0)) {
            Launcher launcher = new Launcher(children, budget, new Shell(Secrets.NONE), new Silence());
            return new IncludeScanner(state, 2, launcher, environment).scan(compilations);
        }
    }

    private static final class Silence implements Console {
        @Override
        public void debug(String message) {}

        @Override
        public void info(String message) {}

        @Override
        public void warn(String message) {}
    }
}
