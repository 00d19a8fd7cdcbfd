package dev.superbuild.mojo;

import dev.superbuild.goals.RunMemory;
import dev.superbuild.process.JobBudget;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.apache.maven.execution.MavenSession;
import org.eclipse.aether.SessionData;

/** Objects that live as long as one Maven run, across its goals, modules and threads. */
record SessionState(MavenSession session) {
    JobBudget budget() {
        return shared(JobBudget.class, "", JobBudget::new);
    }

    RunMemory memory(Path outputFolder) {
        return shared(RunMemory.class, outputFolder, RunMemory::new);
    }

    <T> T shared(Class<T> type, Object name, Supplier<T> create) {
        SessionData data = session.getRepositorySession().getData();
        Object key = List.of(type, name);
        data.set(key, null, create.get());
        return type.cast(data.get(key));
    }
}
