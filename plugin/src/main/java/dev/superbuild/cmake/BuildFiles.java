package dev.superbuild.cmake;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The files that a generator wrote for its build tool, and the records that the tool keeps beside them. */
public sealed interface BuildFiles permits NinjaFiles, MakeFiles {
    /** Nothing for a generator whose files are not understood. */
    static Optional<BuildFiles> of(Path buildFolder, String generator, String buildType) {
        if (generator.contains("Ninja")) {
            String file = generator.endsWith("Multi-Config") ? "build-" + buildType + ".ninja" : "build.ninja";
            return Optional.of(new NinjaFiles(buildFolder, file));
        }
        return generator.endsWith("Makefiles") ? Optional.of(new MakeFiles(buildFolder)) : Optional.empty();
    }

    List<Edge> edges() throws IOException;

    /** Makes the tool run these commands again, whatever the times of their files. */
    void rerun(Collection<Edge> edges) throws IOException;

    /** Changes the compile flags of the targets with these object folders. The text is read as Latin-1, which keeps every byte. Returns whether any changed. */
    boolean editFlags(Set<String> objectFolders, UnaryOperator<String> edit) throws IOException;

    /** Whether the tool could take the half-written output of a killed command for a finished one. */
    boolean trustsPartialOutput(Edge edge);
}
