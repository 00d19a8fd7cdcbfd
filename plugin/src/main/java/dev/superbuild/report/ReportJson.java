package dev.superbuild.report;

import dev.superbuild.artifact.PackedArchive;
import dev.superbuild.build.SubprojectResult;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.diagnostics.Timeline;
import dev.superbuild.files.Json;
import dev.superbuild.testing.TestResult;
import dev.superbuild.verify.Finding;
import dev.superbuild.verify.Findings;
import java.util.Map;

/** The keys of {@code report.json}. */
record ReportJson(Secrets secrets) {
    Map<String, Object> of(RunReport report) {
        long origin = report.origin();
        Findings findings = report.findings().orElse(Findings.NONE);
        Map<String, Object> json = Json.object();
        if (report.failure().isPresent()) {
            json.put("failure", secrets.hide(report.failure().get()));
        }
        json.put(
                "subprojects",
                report.subprojects().stream()
                        .map(result -> subproject(result, origin))
                        .toList());
        json.put("archives", report.archives().stream().map(this::archive).toList());
        json.put("findings", findings.open().stream().map(this::finding).toList());
        json.put("waived", findings.waived().stream().map(this::waived).toList());
        json.put("tests", report.tests().stream().map(this::test).toList());
        json.put(
                "steps", report.steps().stream().map(step -> step(step, origin)).toList());
        return json;
    }

    private Object step(Timeline.Span step, long origin) {
        return Json.object(
                "name",
                step.name(),
                "start",
                (step.start().toEpochMilli() - origin) / 1000.0,
                "seconds",
                step.duration().toMillis() / 1000.0);
    }

    private Object test(TestResult result) {
        return Json.object(
                "subproject",
                result.subproject(),
                "name",
                secrets.hide(result.name()),
                "outcome",
                result.outcome().label(),
                "reason",
                secrets.hide(result.message()),
                "cached",
                result.cached(),
                "flaky",
                result.flaky(),
                "seconds",
                result.seconds());
    }

    private Object subproject(SubprojectResult result, long origin) {
        return Json.object(
                "name",
                result.name(),
                "outcome",
                result.outcome().label(),
                "reason",
                secrets.hide(result.reason()),
                "observed",
                result.observed(),
                "resumed",
                result.resumed(),
                "start",
                (result.start().toEpochMilli() - origin) / 1000.0,
                "seconds",
                result.duration().toMillis() / 1000.0);
    }

    private Map<String, Object> finding(Finding finding) {
        return Json.object(
                "check", finding.check(),
                "path", secrets.hide(finding.path()),
                "message", secrets.hide(finding.message()),
                "remedy", secrets.hide(finding.remedy()));
    }

    private Object waived(Findings.Waived waived) {
        Map<String, Object> json = finding(waived.finding());
        json.put("reason", secrets.hide(waived.reason()));
        return json;
    }

    /** Programs find the file by these keys, and its name is public in any case. */
    private Object archive(PackedArchive archive) {
        return Json.object(
                "name", archive.name().fileName(),
                "outcome", archive.unchanged() ? "up-to-date" : "packed",
                "artifact", archive.name().artifact(),
                "component", archive.name().component(),
                "target", archive.name().target(),
                "sha256", archive.sha256(),
                "size", archive.size(),
                "files", archive.files());
    }
}
