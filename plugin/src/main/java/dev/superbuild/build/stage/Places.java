package dev.superbuild.build.stage;

import static java.util.Objects.requireNonNull;

import dev.superbuild.cmake.Hook;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The folders through which one subproject sees its sources and dependencies. */
public final class Places {

    private final Path source;
    private final String sourceText;
    private final String output;
    private final Map<String, Path> prefixes = new LinkedHashMap<>();
    private final Set<Path> foreignPrefixes = new LinkedHashSet<>();
    private final Set<String> dependencyFolders = new HashSet<>();
    private final Map<String, Path> dists = new LinkedHashMap<>();

    public Places(Stages stages, PlannedSubproject subproject, boolean copied) {
        source = copied ? subproject.folders().sourceCopy() : subproject.source();
        sourceText = PathNames.text(source);
        output = PathNames.text(subproject.folders().owner().root());
        // In a cross build, a package of the target machine comes before the host's package of the same name.
        Comparator<String> sameMachineFirst = Comparator.comparing(
                name -> !stages.machine(name).equals(subproject.toolchain().machine()));
        for (String name :
                subproject.dependencies().stream().sorted(sameMachineFirst).toList()) {
            Layout.Folders folders = stages.folders(name);
            Path prefix = FileStat.POSIX ? links(subproject).resolve(name) : folders.dist();
            prefixes.put(name, prefix);
            dists.put(name, folders.dist());
            if (!stages.runsHere(name)) {
                foreignPrefixes.add(prefix);
            }
            Stream.of(prefix, folders.dist(), folders.stage())
                    .forEach(folder -> dependencyFolders.add(PathNames.text(folder)));
        }
    }

    /**
     * Holds a link to each dependency's dist. CMake makes run paths relative only inside the build folder, and an
     * absolute one would get into each binary's build id.
     */
    private static Path links(PlannedSubproject subproject) {
        return subproject.folders().build().resolve(Hook.FOLDER).resolve("deps");
    }

    /** Brings the dists up to date, and makes the links to them. */
    public void linkDependencies(Stages stages, PlannedSubproject subproject) throws IOException {
        Path links = Files.createDirectory(subproject.folders().owner().vacate(links(subproject)));
        for (Map.Entry<String, Path> dist : dists.entrySet()) {
            stages.makeDist(dist.getKey());
            Path prefix = requireNonNull(prefixes.get(dist.getKey()));
            if (!prefix.equals(dist.getValue())) {
                Files.createSymbolicLink(prefix, links.relativize(dist.getValue()));
            }
        }
    }

    public Collection<Path> dists() {
        return dists.values();
    }

    /** The folder that CMake is given: the source itself, or its copy. */
    public Path source() {
        return source;
    }

    /** Where the build sees each dependency's dist. */
    public Map<String, Path> prefixes() {
        return prefixes;
    }

    /** Those of the prefixes whose programs cannot run on this machine. */
    public Set<Path> foreignPrefixes() {
        return foreignPrefixes;
    }

    /** Every spelling of a dependency's root. */
    public Set<String> dependencyFolders() {
        return dependencyFolders;
    }

    public boolean isOutput(String path) {
        return PathNames.isWithin(path, output);
    }

    public boolean isOnHost(String path) {
        return !isOutput(path) && !PathNames.isWithin(path, sourceText);
    }
}
