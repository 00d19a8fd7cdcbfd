package dev.superbuild.verify;

import dev.superbuild.artifact.Wording;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.manifest.Waiver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The findings that stand, and those that waivers cover. */
public record Findings(List<Finding> open, List<Waived> waived) {
    public static final Findings NONE = new Findings(List.of(), List.of());

    /** {@code reason} is the waiver's. */
    public record Waived(Finding finding, String reason) {}

    /** Sorts the findings, and warns of each waiver that covers none. */
    static Findings sift(Collection<Finding> all, List<Waiver> waivers, Console console) {
        List<Finding> open = new ArrayList<>();
        List<Waived> waived = new ArrayList<>();
        Set<Waiver> unused = new LinkedHashSet<>(waivers);
        Comparator<Finding> order = Comparator.comparingInt((Finding finding) -> Waiver.CHECKS.indexOf(finding.check()))
                .thenComparing(Finding::path);
        for (Finding finding : all.stream().distinct().sorted(order).toList()) {
            List<Waiver> covering = waivers.stream()
                    .filter(waiver -> waiver.check().equals(finding.check())
                            && Glob.firstMatch(waiver.paths(), finding.path()).isPresent())
                    .toList();
            covering.forEach(unused::remove);
            if (covering.isEmpty()) {
                open.add(finding);
            } else {
                waived.add(new Waived(finding, covering.getFirst().reason()));
            }
        }
        unused.forEach(waiver -> console.warn(waiver.position() + ": the waiver of \"" + waiver.check() + "\" for "
                + waiver.paths() + " matches no finding.\n  Remove it, or correct its paths."));
        return new Findings(open, waived);
    }

    public void throwIfAny(Path report) {
        Problems problems = new Problems();
        open.forEach(finding -> problems.add(
                "[" + finding.check() + "] " + finding.path() + ": " + finding.message(), finding.remedy()));
        if (!problems.isEmpty()) {
            throw new SuperbuildException(
                    problems + "\n" + Wording.count(open.size(), "finding") + ", also in " + PathNames.text(report)
                            + ".\n  To accept one, add a [[verify.waive]] block with check, paths and reason to the manifest.");
        }
    }
}
