package dev.superbuild.build;

import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.InstallCode;
import dev.superbuild.cmake.InstallRules;
import dev.superbuild.cmake.ReadOnlyBinaries;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.Spelling;
import dev.superbuild.elf.ElfFile;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.LogLines;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.files.TreeSync;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Installs into an empty folder, makes the result relocatable there, and then syncs the stage with it by content. */
record Installer(BuildContext context, PlannedSubproject subproject, BuildFolder folder) {

    /** A complaint about the prefix itself, as opposed to a path below DESTDIR that ends in it. */
    private static final Pattern UNSTAGED = Pattern.compile(
            "(?i)^(?=.*(?:error|fail|cannot|not a directory)).*(?<!destdir)" + Pattern.quote(Configurer.PREFIX));

    void install() throws IOException {
        // Not in the build folder, which a project may install from as a whole.
        Path destdir = subproject.folders().state().resolve("destdir");
        OwnedFolder owner = subproject.folders().owner();
        owner.vacate(destdir);
        checkComponents();
        ReadOnlyBinaries.allowEdits(folder.path());
        if (folder.configuration().readPaths().installsByCode()) {
            InstallCode.redirect(folder.path(), folder.configuration().prefix());
        }
        List<String> command = List.of(
                context.cmake().toString(),
                "--install",
                ".",
                "--config",
                folder.configuration().buildType());
        Map<String, String> variables = Map.of("DESTDIR", destdir.toString());
        if (subproject.installComponents().isEmpty()) {
            folder.steps().run("install", command, variables);
        }
        for (String component : subproject.installComponents()) {
            List<String> arguments = Stream.concat(command.stream(), Stream.of("--component", component))
                    .toList();
            folder.steps().run("install", arguments, variables);
        }
        String prefix =
                PathNames.text(PathNames.path(folder.configuration().prefix()).normalize());
        String below = prefix.replaceFirst("^([A-Za-z]:)?/", "");
        checkNothingOutside(destdir, below);
        Path installed = PathNames.resolve(destdir, below);

        List<String> roots = new ArrayList<>(folder.places().dependencyFolders());
        roots.addAll(List.of(
                prefix,
                PathNames.text(installed),
                PathNames.text(subproject.folders().stage())));
        SdkRoots sdkRoots = new SdkRoots(roots);
        OwnedFolder files = owner.claim(installed);
        List<TreeEntry> entries = TreeSync.detach(files, installed);
        for (TreeEntry entry : entries) {
            if (PathNames.fileName(entry.path()).equals(Hook.FOLDER)) {
                files.delete(entry.file());
            }
        }
        entries.removeIf(entry -> ("/" + entry.path() + "/").contains("/" + Hook.FOLDER + "/"));
        new TextRelocation(files, sdkRoots).apply(entries);
        Map<TreeEntry, ElfFile> binaries = binaries(entries);
        new RunPaths(context, subproject, folder.places(), sdkRoots, entries).apply(files, binaries);
        if (context.plan().splitDebug()) {
            new DebugSplitter(folder.steps(), folder.configuration().objcopy(), files).apply(binaries);
        }
        TreeSync.sync(owner, FileTrees.scan(installed), subproject.folders().stage(), TreeSync.Method.MOVE);
        owner.delete(destdir);
    }

    /** CMake installs nothing for a component that it does not know, and succeeds. */
    private void checkComponents() throws IOException {
        Set<String> known =
                subproject.installComponents().isEmpty() ? Set.of() : InstallRules.components(folder.path());
        Problems problems = new Problems();
        subproject.installComponents().stream()
                .filter(name -> !known.contains(name))
                .forEach(name -> problems.add(
                        subproject.position(),
                        "\"" + subproject.name() + "\" has no install component \"" + name + "\".",
                        Spelling.suggest(name, known)));
        problems.throwIfAny();
    }

    private static Map<TreeEntry, ElfFile> binaries(List<TreeEntry> entries) throws IOException {
        Map<TreeEntry, ElfFile> binaries = new LinkedHashMap<>();
        for (TreeEntry entry : entries) {
            if (entry.isFile()) {
                ElfFile.read(entry.file()).ifPresent(elf -> binaries.put(entry, elf));
            }
        }
        return binaries;
    }

    private void checkNothingOutside(Path destdir, String prefix) throws IOException {
        Problems problems = new Problems();
        for (TreeEntry entry : FileTrees.scan(
                destdir,
                entry -> !prefix.isEmpty() && !(entry.isFolder() && entry.path().equals(prefix)))) {
            // An entry in CMake's user package registry, as gflags makes one, is no part of the SDK.
            if (!entry.isFolder() && !entry.path().contains("/.cmake/packages/")) {
                problems.add(
                        "\"%s\" installs /%s, which is outside the install prefix. It was not written there."
                                .formatted(subproject.name(), entry.path()),
                        "Make the DESTINATION of its install() rule relative.");
            }
        }
        Path log = subproject.folders().log("install");
        try (LogLines lines = LogLines.of(log)) {
            for (String line = lines.next(); line != null; line = lines.next()) {
                if (UNSTAGED.matcher(line).find()) {
                    problems.add(
                            "An install step of \"%s\" ignores DESTDIR, so its file is missing: %s"
                                    .formatted(subproject.name(), line),
                            "In the script, write to $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}. Log: " + log);
                }
            }
        }
        problems.throwIfAny();
    }
}
