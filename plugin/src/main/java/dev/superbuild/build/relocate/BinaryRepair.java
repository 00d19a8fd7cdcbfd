package dev.superbuild.build.relocate;

import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.util.List;

/** Makes the installed binaries of one format find their libraries from where they lie. */
interface BinaryRepair {
    /** Takes all installed files, and passes over those of other formats. */
    void apply(List<TreeEntry> entries) throws IOException;
}
