package dev.superbuild.build.relocate;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.elf.ElfFile;
import dev.superbuild.elf.ElfMachine;
import dev.superbuild.elf.ElfSections;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Moves each binary's debug data to {@code .build-id/xx/rest.debug}, where debuggers look for it. */
record DebugSplitter(Steps steps, String objcopy, OwnedFolder installed) {

    void apply(Map<TreeEntry, ElfFile> binaries) throws IOException {
        for (Map.Entry<TreeEntry, ElfFile> binary : binaries.entrySet()) {
            TreeEntry entry = binary.getKey();
            Optional<String> id = binary.getValue().buildId();
            if (id.isPresent()
                    && !entry.path().endsWith(".debug")
                    && !ElfMachine.isDevice(binary.getValue().machine())
                    && ElfSections.hasSymbolTable(entry.file())) {
                split(entry, id.get());
            }
        }
    }

    private void split(TreeEntry binary, String id) throws IOException {
        if (objcopy.isEmpty() || objcopy.endsWith("NOTFOUND")) {
            throw new SuperbuildException(
                    "split_debug needs objcopy, and CMake found none.\n  Install binutils, or set CMAKE_OBJCOPY.");
        }
        Path debug = installed.vacate(
                installed.root().resolve(".build-id/" + id.substring(0, 2) + "/" + id.substring(2) + ".debug"));
        String file = binary.file().toString();
        steps.run("strip", List.of(objcopy, "--only-keep-debug", file, debug.toString()), Map.of());
        installed.setMode(debug, (FileStat.of(debug).permissions() | 0200) & ~0111);
        installed.edit(binary.file(), () -> steps.run("strip", List.of(objcopy, "--strip-all", file), Map.of()));
    }
}
