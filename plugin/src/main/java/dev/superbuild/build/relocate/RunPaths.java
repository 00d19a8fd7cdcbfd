package dev.superbuild.build.relocate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.build.stage.Places;
import dev.superbuild.build.stage.Stage;
import dev.superbuild.build.stage.Stages;
import dev.superbuild.cmake.Hook;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.elf.ElfFile;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Gives each installed binary a run path that leads from its own folder to the libraries that it needs. */
final class RunPaths {
    private static final String ORIGIN = "$ORIGIN";

    private final Stages stages;
    private final PlannedSubproject subproject;
    private final Places places;
    private final SdkRoots roots;
    private final Map<String, List<String>> foldersByLibrary = new HashMap<>();

    RunPaths(Stages stages, PlannedSubproject subproject, Places places, SdkRoots roots, List<TreeEntry> own) {
        this.stages = stages;
        this.subproject = subproject;
        this.places = places;
        this.roots = roots;
        Stream<String> shipped =
                stages.withRuntimeDeps(subproject.runtimeDeps()).stream().flatMap(this::pathsOf);
        Stream.concat(own.stream().map(TreeEntry::path), shipped)
                .filter(path -> path.contains(".so"))
                .forEach(path -> foldersByLibrary
                        .computeIfAbsent(PathNames.fileName(path), name -> new ArrayList<>())
                        .add(PathNames.parent(path)));
    }

    private Stream<String> pathsOf(String dependency) {
        return stages.stage(dependency).items().stream().map(Stage.Item::path);
    }

    void apply(OwnedFolder installed, Map<TreeEntry, ElfFile> binaries) throws IOException {
        checkRuntimeDeps(binaries);
        for (Map.Entry<TreeEntry, ElfFile> binary : binaries.entrySet()) {
            TreeEntry entry = binary.getKey();
            ElfFile.RunPath old = binary.getValue().runPath().orElse(null);
            // A binary that the project only copied has no room, and is left alone unless it names the build.
            if (old == null || old.entries().stream().noneMatch(this::isTemporary)) {
                continue;
            }
            String text = runPath(
                    PathNames.parent(entry.path()), old, binary.getValue().needed());
            if (text.getBytes(UTF_8).length <= old.room()) {
                installed.edit(entry.file(), () -> old.replace(entry.file(), text));
            } else if (old.entries().contains(Hook.RUN_PATH_ROOM)) {
                throw new SuperbuildException("%s of \"%s\" needs a run path of more than %d bytes: %s\n  %s"
                        .formatted(
                                entry.path(),
                                subproject.name(),
                                old.room(),
                                text,
                                "Install its libraries in fewer folders."));
            }
        }
    }

    private String runPath(String folder, ElfFile.RunPath old, List<String> needed) {
        UnaryOperator<String> fromHere = target -> {
            String relative = PathNames.relative(folder, target);
            return relative.isEmpty() ? ORIGIN : ORIGIN + "/" + relative;
        };
        Set<String> entries = new LinkedHashSet<>();
        for (String entry : old.entries()) {
            roots.inSdk(entry).map(fromHere).ifPresent(entries::add);
            if (!entry.isEmpty() && !isTemporary(entry)) {
                entries.add(entry);
            }
        }
        Comparator<String> nearestFirst = Comparator.comparing((String candidate) -> !candidate.equals(folder))
                .thenComparing(candidate -> !candidate.equals("lib"))
                .thenComparingInt(String::length);
        needed.forEach(library -> foldersByLibrary.getOrDefault(library, List.of()).stream()
                .min(nearestFirst)
                .map(fromHere)
                .ifPresent(entries::add));
        if (old.entries().contains(Hook.RUN_PATH_ROOM)) {
            // For libraries that are loaded by name at run time.
            entries.add(fromHere.apply("lib"));
        }
        return String.join(":", entries);
    }

    private boolean isTemporary(String entry) {
        return entry.equals(Hook.RUN_PATH_ROOM)
                || entry.contains(Hook.FOLDER + "/deps")
                || places.isOutput(entry)
                || roots.inSdk(entry).isPresent();
    }

    /** A library of a mere build dependency is not shipped beside the binary, which would then not load. */
    private void checkRuntimeDeps(Map<TreeEntry, ElfFile> binaries) {
        Map<String, String> buildOnly = new HashMap<>();
        stages.withRuntimeDeps(subproject.buildDeps())
                .forEach(dependency -> pathsOf(dependency)
                        .map(PathNames::fileName)
                        .filter(name -> name.contains(".so") && !foldersByLibrary.containsKey(name))
                        .forEach(name -> buildOnly.putIfAbsent(name, dependency)));
        Problems problems = new Problems();
        binaries.forEach((entry, elf) -> elf.needed().stream()
                .filter(buildOnly::containsKey)
                .filter(library -> !subproject.systemPackages().contains(buildOnly.get(library)))
                .forEach(library -> problems.add(
                        subproject.position(),
                        "%s of \"%s\" needs %s at run time, but \"%s\" is only a build dependency."
                                .formatted(entry.path(), subproject.name(), library, buildOnly.get(library)),
                        "Name \"%s\" in the runtime_deps of \"%s\"."
                                .formatted(buildOnly.get(library), subproject.name()))));
        problems.throwIfAny();
    }
}
