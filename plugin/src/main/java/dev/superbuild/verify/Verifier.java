package dev.superbuild.verify;

import dev.superbuild.archive.ArchiveReader;
import dev.superbuild.artifact.ReleaseFolder;
import dev.superbuild.artifact.Wording;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.Heartbeat;
import dev.superbuild.manifest.VerifySettings;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads each archive once, and runs every check on what it found. */
public final class Verifier {
    private Verifier() {}

    public static Findings verify(VerifyRequest request, Console console) throws IOException {
        ReleaseFolder release = request.release();
        ArchiveReader reader = new ArchiveReader(request.limits(), request.threads());
        LeakScanner leaks = new LeakScanner(request.ownFolders());
        List<ScannedArchive> scanned = Heartbeat.during(
                "Reading the archives",
                console,
                () -> reader.map(release.archives(), archive -> ArchiveScan.of(archive, reader, leaks)));

        Set<Finding> findings = new LinkedHashSet<>(IntactArchives.check(release, scanned));
        request.plans().forEach(plan -> findings.addAll(ExpectedFiles.check(plan, scanned)));
        findings.addAll(OneArchitecture.check(scanned, request.machine(), console));
        VerifySettings settings = request.plans().getFirst().verify();
        for (Sdk sdk : Sdk.installations(scanned)) {
            findings.addAll(OneOwner.check(sdk));
            findings.addAll(SoundLinks.check(sdk));
            findings.addAll(RelativeRunPaths.check(sdk));
            findings.addAll(ReachableLibraries.check(sdk, settings.systemLibraries()));
            findings.addAll(ShippedExports.check(sdk));
            findings.addAll(NoLeaks.check(sdk));
        }
        Findings result = Findings.sift(findings, settings.waivers(), console);
        int files = scanned.stream()
                .mapToInt(archive -> (int) archive.files().stream()
                        .filter(file -> !file.isFolder())
                        .count())
                .sum();
        console.info("Checked " + Wording.count(scanned.size(), "archive") + " with " + Wording.count(files, "file")
                + ": " + Wording.count(result.open().size(), "finding")
                + (result.waived().isEmpty() ? "" : ", " + result.waived().size() + " waived"));
        return result;
    }
}
