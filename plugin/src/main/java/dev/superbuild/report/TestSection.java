package dev.superbuild.report;

import dev.superbuild.artifact.Largest;
import dev.superbuild.artifact.Wording;
import dev.superbuild.testing.TestResult;
import dev.superbuild.testing.TestResult.Outcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Failed tests with their output, counts for each subproject, and the skipped and the slowest tests. */
final class TestSection {
    private static final int MOST_FAILED = 100;
    private static final int MOST_OPEN = 3;
    private static final int MOST_LISTED = 200;
    private static final int MOST_UNFOLDED = 20;
    private static final int OUTPUT_CHARACTERS = 3000;

    private final Tally all = new Tally();
    private final Map<String, Tally> bySubproject = new LinkedHashMap<>();
    private final List<TestResult> failed = new ArrayList<>();
    private final List<TestResult> flaky = new ArrayList<>();
    private final List<TestResult> skipped = new ArrayList<>();
    private final Largest<TestResult> slowest = new Largest<>(MOST_LISTED);

    private static final class Tally {
        private final Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
        private int remembered;
        private double seconds;

        private void add(TestResult test) {
            counts.put(test.outcome(), of(test.outcome()) + 1);
            remembered += test.cached() ? 1 : 0;
            seconds += test.cached() ? 0 : test.seconds();
        }

        private int of(Outcome outcome) {
            return counts.getOrDefault(outcome, 0);
        }
    }

    TestSection(List<TestResult> tests) {
        for (TestResult test : tests) {
            Tally tally = bySubproject.get(test.subproject());
            if (tally == null) {
                tally = new Tally();
                bySubproject.put(test.subproject(), tally);
            }
            tally.add(test);
            all.add(test);
            if (test.flaky()) {
                flaky.add(test);
            }
            if (test.outcome() == Outcome.PASSED) {
                slowest.offer(test, millis(test.seconds()));
            } else if (test.failed() && failed.size() < MOST_FAILED) {
                failed.add(test);
            } else if (!test.failed() && skipped.size() < MOST_LISTED) {
                skipped.add(test);
            }
        }
    }

    int count(Outcome outcome) {
        return all.of(outcome);
    }

    int remembered() {
        return all.remembered;
    }

    int flaky() {
        return flaky.size();
    }

    void write(Html html) {
        html.section("tests", "Tests");
        for (TestResult test : failed) {
            failure(html, test, "failed", count(Outcome.FAILED) <= MOST_OPEN);
        }
        html.more(count(Outcome.FAILED) - failed.size(), "failed tests");
        flaky.stream()
                .limit(MOST_FAILED)
                .forEach(test -> failure(html, test.otherFailures().getFirst(), "flaky", false));
        html.more(flaky.size() - MOST_FAILED, "flaky tests");
        counts(html);
        list(html, skipped, Outcome.SKIPPED, "");
        list(html, slowest.items(), Outcome.PASSED, ", the slowest first");
    }

    private static void failure(Html html, TestResult test, String badge, boolean open) {
        html.raw(open ? "<details class=\"test\" open><summary>" : "<details class=\"test\"><summary>")
                .badge(badge)
                .raw(" <code>")
                .text(test.name())
                .raw("</code> <span class=\"note\">of ")
                .text(test.subproject())
                .raw(", " + Html.time(millis(test.seconds())) + "</span></summary>\n");
        if (!test.message().isBlank() && !test.message().equals("Failed")) {
            html.raw("<p>").text(test.message()).raw("</p>\n");
        }
        if (!test.output().isBlank()) {
            html.raw("<pre>").endOfText(test.output(), OUTPUT_CHARACTERS).raw("</pre>\n");
        }
        if (!test.rerun().isEmpty()) {
            html.raw("<p class=\"note\">To run it again:</p><pre>")
                    .text(test.rerun(), OUTPUT_CHARACTERS)
                    .raw("</pre>\n");
        }
        html.raw("</details>\n");
    }

    private void counts(Html html) {
        boolean folded = bySubproject.size() > MOST_UNFOLDED;
        html.raw(folded ? "<details><summary>Counts for " + bySubproject.size() + " subprojects</summary>\n" : "")
                .table("counts", "Subproject", "#Passed", "#Remembered", "#Failed", "#Skipped", "#Took");
        int rows = 0;
        for (Map.Entry<String, Tally> entry : bySubproject.entrySet()) {
            if (rows++ == Schedule.MOST_SHOWN) {
                break;
            }
            Tally tally = entry.getValue();
            int failures = tally.of(Outcome.FAILED);
            html.raw("<tr><th>")
                    .text(entry.getKey())
                    .numberCell(Integer.toString(tally.of(Outcome.PASSED)))
                    .numberCell(Integer.toString(tally.remembered))
                    .numberCell(failures == 0 ? "0" : "<b class=\"badge failed\">" + failures + "</b>")
                    .numberCell(Integer.toString(tally.of(Outcome.SKIPPED)))
                    .numberCell(Html.time(millis(tally.seconds)))
                    .raw("\n");
        }
        html.raw("</table>\n")
                .more(bySubproject.size() - Schedule.MOST_SHOWN, "subprojects' tests")
                .raw(folded ? "</details>\n" : "");
    }

    private void list(Html html, List<TestResult> tests, Outcome outcome, String order) {
        if (tests.isEmpty()) {
            return;
        }
        html.raw("<details><summary>" + Wording.count(count(outcome), outcome.label() + " test") + order
                        + "</summary>\n")
                .table("tests", "Test", "Subproject", outcome == Outcome.PASSED ? "#Took" : "Why");
        for (TestResult test : tests) {
            html.raw("<tr><td><code>").text(test.name()).raw("</code><td>").text(test.subproject());
            if (outcome == Outcome.PASSED) {
                html.numberCell((test.cached() ? "remembered, " : "") + Html.time(millis(test.seconds())));
            } else {
                html.raw("<td>").text(test.message());
            }
            html.raw("\n");
        }
        html.raw("</table>\n")
                .more(count(outcome) - tests.size(), outcome.label() + " tests")
                .raw("</details>\n");
    }

    private static long millis(double seconds) {
        return Math.round(seconds * 1000);
    }
}
