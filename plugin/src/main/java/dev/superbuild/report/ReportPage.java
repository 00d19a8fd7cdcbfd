package dev.superbuild.report;

import dev.superbuild.artifact.Wording;
import dev.superbuild.build.SubprojectResult;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.files.Resources;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.testing.TestResult.Outcome;
import dev.superbuild.verify.Findings;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code report.html}: the failure first, then a summary, then a section for each kind of result. */
final class ReportPage {
    private static final int FAILURE_CHARACTERS = 100_000;
    private static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
    private static final String HEAD = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
            + "<meta http-equiv=\"Content-Security-Policy\" content=\"" + POLICY + "\">\n"
            + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n";

    private final Html html;
    private final RunReport report;
    private final Schedule schedule;
    private final @Nullable TestSection tests;

    private ReportPage(Html html, RunReport report, Optional<Plan> plan) {
        this.html = html;
        this.report = report;
        Map<String, PlannedSubproject> planned = new HashMap<>();
        if (plan.isPresent()) {
            for (PlannedSubproject subproject : plan.get().subprojects()) {
                planned.put(subproject.name(), subproject);
            }
        }
        schedule = new Schedule(report, planned);
        tests = report.tests().isEmpty() ? null : new TestSection(report.tests());
    }

    static String of(String project, Optional<Plan> plan, RunReport report, Secrets secrets) throws IOException {
        ReportPage page = new ReportPage(new Html(secrets), report, plan);
        page.heading(project, plan);
        page.summary();
        page.sections();
        return page.html.raw("</body></html>\n").toString();
    }

    private boolean testsFailed() {
        return tests != null && tests.count(Outcome.FAILED) > 0;
    }

    private void heading(String project, Optional<Plan> plan) throws IOException {
        boolean failed = report.failure().isPresent();
        String verdict = failed ? "Failed" : testsFailed() ? "Passed, ignoring failed tests" : "Passed";
        html.raw(HEAD + "<title>" + verdict + ": ")
                .text(project)
                .raw("</title>\n<style>\n")
                .raw(Resources.text(ReportPage.class, "report.css"))
                .raw("</style></head><body>\n<h1><span class=\"verdict ")
                .raw((failed ? "failed" : testsFailed() ? "doubtful" : "passed") + "\">" + verdict + "</span> ")
                .text(project)
                .raw("</h1>\n<p class=\"note\">");
        LocalDateTime now = LocalDateTime.ofEpochSecond(System.currentTimeMillis() / 1000, 0, ZoneOffset.UTC);
        html.raw(now.toString().replace('T', ' ') + " UTC");
        if (plan.isPresent()) {
            html.raw(" · ")
                    .text(plan.get().machine().platform() + " "
                            + plan.get().machine().processor())
                    .raw(" · target ")
                    .text(plan.get().target());
        }
        html.raw("</p>\n");
        if (failed) {
            html.raw("<pre id=\"failure\">")
                    .text(report.failure().get(), FAILURE_CHARACTERS)
                    .raw("</pre>\n");
        }
    }

    private void summary() {
        html.raw("<ul class=\"summary\">\n");
        if (tile("subprojects", schedule.nodes.size(), "subproject")) {
            for (SubprojectResult.Outcome outcome : SubprojectResult.Outcome.values()) {
                int number = 0;
                for (SubprojectResult result : report.subprojects()) {
                    number += result.outcome() == outcome ? 1 : 0;
                }
                count(number, outcome.label());
            }
            count(
                    (int) report.subprojects().stream()
                            .filter(SubprojectResult::resumed)
                            .count(),
                    "resumed");
        }
        if (tile("tests", report.tests().size(), "test") && tests != null) {
            for (Outcome outcome : Outcome.values()) {
                count(tests.count(outcome), outcome.label());
            }
            count(tests.remembered(), "remembered");
            count(tests.flaky(), "flaky");
        }
        if (tile("archives", report.archives().size(), "archive")) {
            html.raw(ArchiveSection.summary(report.archives()));
        }
        if (report.findings().isPresent()) {
            Findings findings = report.findings().get();
            int open = findings.open().size();
            html.raw("<li><a href=\"#findings\">" + Wording.count(open, "finding") + "</a> ")
                    .badge(open == 0 ? "passed" : "failed");
            count(findings.waived().size(), "waived");
        } else {
            html.raw("<li class=\"note\"><b>Not verified</b>");
        }
        html.raw("</ul>\n");
    }

    /** Returns whether there is a section to sum up. */
    private boolean tile(String id, int number, String noun) {
        html.raw(
                number == 0
                        ? "<li class=\"note\"><b>No " + noun + "s in this run</b>\n"
                        : "<li><a href=\"#" + id + "\">" + Wording.count(number, noun) + "</a>\n");
        return number > 0;
    }

    private void count(int number, String outcome) {
        if (number > 0) {
            html.raw(" <span class=\"badge " + outcome + "\">" + number + " " + outcome + "</span>");
        }
    }

    /** Findings and tests move to the top when they are what went wrong. */
    private void sections() {
        Findings findings = report.findings().orElse(null);
        if (findings != null && !findings.open().isEmpty()) {
            FindingSection.write(html, findings);
        }
        if (tests != null && testsFailed()) {
            tests.write(html);
        }
        if (!schedule.nodes.isEmpty()) {
            TimelineSection.write(html, schedule);
            GraphSection.write(html, schedule);
        }
        if (tests != null && !testsFailed()) {
            tests.write(html);
        }
        if (!report.archives().isEmpty()) {
            ArchiveSection.write(html, report.archives());
        }
        if (findings != null && findings.open().isEmpty()) {
            FindingSection.write(html, findings);
        }
    }
}
