package dev.superbuild.jni;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.Resources;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.JavaSide;
import dev.superbuild.plan.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The Java project around a native build.
 *
 * @param buildFolder Maven's
 * @param classes where its classes are compiled to, and what goes into its jar
 * @param javacHeaders the folder that the user gives to {@code javac -h}
 */
public record JavaProject(Path jdk, Path buildFolder, Path classes, Optional<Path> javacHeaders) {
    private static final String HOW_TO_INSTALL =
            "\n  In CMakeLists.txt, write add_library(NAME SHARED ...) and install(TARGETS NAME).";

    public JavaSide side() {
        return new JavaSide(jdk, javacHeaders.orElse(own("include")), own("jni.cmake"));
    }

    /** Writes the files that {@link #side} names. */
    public void prepare() throws IOException {
        owner().writeIfChanged(side().script(), Resources.text(JavaProject.class, "jni.cmake"));
        if (javacHeaders.isEmpty()) {
            new HeaderFolder(owner(), side().headers(), new Stamp(owner(), own("include.stamp"))).update(classFiles());
        }
    }

    /** Adds a remedy to the failure of a goal that ran before the Java compiler. */
    public SuperbuildException explain(SuperbuildException failure) throws IOException {
        if (!classFiles().isEmpty()) {
            return failure;
        }
        return new SuperbuildException(
                failure.getMessage() + "\n  " + classes + " has no classes, so there are no JNI headers yet."
                        + " If one is missing, compile first, as in: mvn compile superbuild:test",
                failure);
    }

    private List<TreeEntry> classFiles() throws IOException {
        return FileTrees.scan(classes, entry -> !entry.path().equals("META-INF")).stream()
                .filter(entry -> entry.isFile() && entry.path().endsWith(".class"))
                .toList();
    }

    /** Puts the libraries into {@code folder/OS-ARCH} of the jar, and takes out those that an earlier run put in. */
    public void fillJar(String folder, Machine machine, SharedLibraries libraries) throws IOException {
        if (!folder.matches("[^/\\\\:][^\\\\:\\p{Cntrl}]*")
                || List.of(folder.split("/", -1)).contains("..")) {
            throw new SuperbuildException("superbuild.jarFolder: \"" + folder + "\" is not a folder in the jar."
                    + "\n  Write a relative path with forward slashes, such as native or META-INF/native.");
        }
        jarFolder()
                .fill(
                        PathNames.text(PathNames.path(folder + "/" + machine.classifier())
                                .normalize()),
                        libraries);
        if (libraries.entries().isEmpty()) {
            throw new SuperbuildException(
                    "superbuild.jarFolder: the build installed no shared library for the jar." + HOW_TO_INSTALL);
        }
    }

    /** A Java project without native methods may well build only programs. */
    public void warnIfNothingToLoad(SharedLibraries libraries, Console console) throws IOException {
        if (libraries.entries().isEmpty()
                && FileTrees.scan(side().headers()).stream().anyMatch(TreeEntry::isFile)) {
            console.warn(
                    "The classes have native methods, but the build installed no shared library." + HOW_TO_INSTALL);
        }
    }

    public void emptyJar() throws IOException {
        jarFolder().empty();
    }

    private JarFolder jarFolder() {
        return new JarFolder(
                OwnedFolder.shared(classes), owner(), own("jar.txt"), new Stamp(owner(), own("jar.stamp")));
    }

    /** Beside the output folder, since no file inside that counts as an input. */
    private OwnedFolder owner() {
        return OwnedFolder.exclusive(buildFolder.resolve("superbuild-jni"));
    }

    private Path own(String name) {
        return owner().root().resolve(name);
    }
}
