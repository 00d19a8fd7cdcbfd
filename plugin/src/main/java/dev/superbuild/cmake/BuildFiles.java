package dev.superbuild.cmake;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The files that a generator wrote for its build tool, and the records that the tool keeps beside them. */
public sealed interface BuildFiles permits NinjaFiles, MakeFiles {
    /** Tells the observer the name of the command that it runs. The name of a compile ends in {@code .o}. */
    String COMMAND_VARIABLE = "SUPERBUILD_COMMAND";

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

    /** Lets each command be observed, and with Ninja wait at the job budget's gate. A build by hand does neither. */
    void instrument() throws IOException;

    /** The first output of each command, by the name that it runs under. Any other name is its own output. */
    UnaryOperator<String> outputsByName(List<Edge> edges);

    /** Whether the tool itself knows which commands a killed build has finished. */
    boolean survivesKills();

    static Map<String, String> variablesToObserveWith(Path observer) {
        return Map.of(
                "SUPERBUILD_OBSERVER",
                observer.toString(),
                "SUPERBUILD_OBSERVE",
                "unset SUPERBUILD_OBSERVE; " + COMMAND_VARIABLE
                        + "=$superbuild_command \"$SUPERBUILD_OBSERVER\"; exit");
    }

    /** Whether a command of this name only keeps make's own records. */
    static boolean isHousekeeping(String name) {
        return name.endsWith(".dir/depend") || name.endsWith(".dir/clean");
    }
}
