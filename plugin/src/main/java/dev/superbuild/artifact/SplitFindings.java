package dev.superbuild.artifact;

import static java.util.Objects.requireNonNull;

import dev.superbuild.archive.ArchiveName;
import dev.superbuild.artifact.FlatTree.Holder;
import dev.superbuild.artifact.FolderScan.Claim;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.Position;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.manifest.Descriptor;
import dev.superbuild.manifest.Descriptor.Rule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Words what is wrong with a split, and reports all of it at once. */
final class SplitFindings {
    private final Problems errors = new Problems();
    private final Problems lapses;
    private final Set<String> contested = new HashSet<>();
    private final Map<String, List<String>> repeated = new LinkedHashMap<>();
    private final Console console;

    SplitFindings(boolean strict, Console console) {
        this.lapses = strict ? errors : new Problems();
        this.console = console;
    }

    void missingFolder(Rule rule, Path tree) {
        lapses.add(
                rule.position(),
                "the folder \"" + rule.folder() + "\" does not exist in " + PathNames.text(tree) + ".",
                "Correct the name, or set optional = true if the folder is not always built.");
    }

    void unclaimed(Descriptor descriptor, String folder, List<String> paths) {
        lapses.add(
                descriptor.position(),
                "no component claims " + Wording.count(paths.size(), "file") + " in \"" + folder + "\":"
                        + Wording.list(paths),
                "Add an include that matches to a component, or a pattern to [options] unmatched_exclude."
                        + " superbuild:explain -Dsuperbuild.path=PATH shows what each rule says.");
    }

    void outsideFolders(Descriptor descriptor, String stage, List<String> paths) {
        lapses.add(
                descriptor.position(),
                "no component claims " + Wording.count(paths.size(), "file") + " in \"" + stage
                        + "\", of which only subfolders are named:" + Wording.list(paths),
                "Add a rule such as [components.run.\"" + stage + "\"], or a pattern to [options] unmatched_exclude.");
    }

    void collision(Position position, String path, TreeEntry entry, Holder holder) {
        // One file in the way of a whole folder is one mistake.
        boolean againstFolder = !holder.path().equals(path);
        if (againstFolder && !contested.add(holder.path())) {
            return;
        }
        String what =
                againstFolder || holder.isFolder() != entry.isFolder() ? "a file and a folder" : "different files";
        lapses.add(
                position,
                "collision at \"" + holder.path() + "\": " + what + " have this path once the SDK is flattened."
                        + Wording.list(List.of(
                                holder.claim().entry().path() + " (first, in "
                                        + holder.archive().stem() + ")",
                                entry.path())),
                "Install one of them under another name, or leave one out with exclude and [options]"
                        + " unmatched_exclude.");
    }

    void unpackable(Claim claim, String why) {
        errors.add(
                claim.verdict().rule().position(),
                claim.entry().path() + " cannot be packed: " + why + ".",
                "Remove or rename it, or leave it out with exclude and [options] unmatched_exclude.");
    }

    void repeated(String path, ArchiveName first, ArchiveName second) {
        repeated.computeIfAbsent(first.stem() + " and " + second.stem(), pair -> new ArrayList<>())
                .add(path);
    }

    /** Warns once for each pair of rules. */
    void swallowed(List<Claim> claims) {
        Map<List<Position>, List<Claim>> byRules = new LinkedHashMap<>();
        for (Claim claim : claims) {
            Verdict later = claim.verdict();
            List<Position> rules = List.of(
                    requireNonNull(later.earlier()).rule().position(),
                    later.rule().position());
            byRules.computeIfAbsent(rules, key -> new ArrayList<>()).add(claim);
        }
        for (List<Claim> group : byRules.values()) {
            Verdict later = group.getFirst().verdict();
            Verdict bare = requireNonNull(later.earlier());
            console.warn(bare.rule().position() + ": " + bare.table() + " has no include, so it takes "
                    + Wording.count(group.size(), "file") + " that " + later.table() + " at "
                    + later.rule().position() + " names, such as "
                    + group.getFirst().entry().path()
                    + ".\n  Give the first rule an include, or exclude \""
                    + later.match().glob() + "\" from it.");
        }
    }

    void report() {
        repeated.forEach((archives, paths) -> console.warn(archives + " both hold "
                + Wording.count(paths.size(), "file") + ":" + Wording.list(paths)
                + "\n  Exclude each from one of them, or make one component extend the other."));
        errors.throwIfAny();
        lapses.report(false, console);
    }
}
