package dev.superbuild.build.relocate;

import dev.superbuild.elf.ElfFile;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Rewrites the run paths of ELF files, and splits off their debug data if that is wanted. */
record ElfRepair(OwnedFolder installed, RunPaths runPaths, Optional<DebugSplitter> splitter) implements BinaryRepair {
    @Override
    public void apply(List<TreeEntry> entries) throws IOException {
        Map<TreeEntry, ElfFile> binaries = new LinkedHashMap<>();
        for (TreeEntry entry : entries) {
            if (entry.isFile()) {
                ElfFile.read(entry.file()).ifPresent(elf -> binaries.put(entry, elf));
            }
        }
        runPaths.apply(installed, binaries);
        if (splitter.isPresent()) {
            splitter.get().apply(binaries);
        }
    }
}
