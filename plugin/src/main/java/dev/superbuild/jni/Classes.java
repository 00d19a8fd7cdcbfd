package dev.superbuild.jni;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A project's compiled classes, in front of the JDK's. */
record Classes(Map<String, CompiledClass> own) {
    static Classes read(List<TreeEntry> files) throws IOException {
        Map<String, CompiledClass> own = new HashMap<>();
        for (TreeEntry file : files) {
            byte[] bytes = Files.readAllBytes(file.file());
            try {
                CompiledClass type = CompiledClass.read(bytes);
                own.put(type.name(), type);
            } catch (IOException damage) {
                throw new SuperbuildException(
                        file.file() + " is not a readable class file: "
                                + damage.getMessage()
                                + ".\n  Run mvn clean, or pass -h to maven-compiler-plugin so that javac writes the JNI headers.",
                        damage);
            }
        }
        return new Classes(own);
    }

    /** The class and those that it extends, the highest first. It ends below a class of a dependency. */
    List<CompiledClass> lineage(String name) throws IOException {
        List<CompiledClass> lineage = new ArrayList<>();
        Optional<CompiledClass> next = find(name);
        while (next.isPresent() && !lineage.contains(next.get())) {
            lineage.add(0, next.get());
            Optional<String> parent = next.get().parent();
            next = parent.isPresent() ? find(parent.get()) : Optional.empty();
        }
        return lineage;
    }

    private Optional<CompiledClass> find(String name) throws IOException {
        if (own.containsKey(name)) {
            return Optional.of(own.get(name));
        }
        try (InputStream in = ClassLoader.getPlatformClassLoader().getResourceAsStream(name + ".class")) {
            return in == null ? Optional.empty() : Optional.of(CompiledClass.read(in.readAllBytes()));
        }
    }
}
