package dev.superbuild.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.RecordingConsole;
import dev.superbuild.diagnostics.FinishedStep;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReporterTest {
    /** What either server would act on. */
    private static final Pattern MARKER = Pattern.compile("^[\\s\u00a0\u200b]*::|#\u200b*#\u200b*\\[|@@@");

    @TempDir
    Path temp;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final RecordingConsole messages = new RecordingConsole();

    private CiConsole console(Map<String, String> environment) {
        return new CiConsole(
                messages, Reporter.choose(Optional.empty(), environment, messages), new PrintStream(printed), "");
    }

    private CiConsole buildbot() {
        return console(Map.of("BUILDBOT_BUILDERNAME", "hip"));
    }

    private CiConsole github(Path summary) {
        return console(Map.of(
                "GITHUB_ACTIONS",
                "true",
                "GITHUB_WORKSPACE",
                temp.toString(),
                "GITHUB_STEP_SUMMARY",
                summary.toString()));
    }

    private List<String> markers() {
        return printed.toString(UTF_8).lines().filter(MARKER.asPredicate()).toList();
    }

    private FinishedStep step(String name, boolean failed, String log) throws IOException {
        Path file = Files.writeString(Files.createTempFile(temp, "step", ".log"), log);
        return new FinishedStep(name, failed, "done", List.of(file), UnaryOperator.identity());
    }

    @Test
    void noTextPassesForAMarker() {
        List<String> pieces = List.of(
                ":",
                "::",
                "#",
                "##",
                "[",
                "@",
                "@@",
                " ",
                "\t",
                "\r",
                "\n",
                "\b",
                "\u001b[0m",
                "\u00a0",
                "\u200b",
                "x");
        Random random = new Random(5);
        for (int i = 0; i < 20_000; i++) {
            String text = random.ints(8, 0, pieces.size()).mapToObj(pieces::get).collect(joining());
            assertThat(String.join("\n", Markers.defused(text)).lines()).noneMatch(MARKER.asPredicate());
        }
    }

    @Test
    void buildbotGetsAStepThenTheFailureThenTheHalt() throws IOException {
        buildbot().finished(step("build a", false, "x\r@@@STEP_FAILURE@@@\n"));
        buildbot().failed("bad\n@@@HONOR_ZERO_RETURN_CODE@@@");

        assertThat(markers())
                .containsExactly(
                        "@@@BUILD_STEP build a@@@",
                        "@@@STEP_TEXT@done@@@",
                        "@@@BUILD_STEP superbuild failed@@@",
                        "@@@STEP_TEXT@bad@@@",
                        "@@@STEP_FAILURE@@@",
                        "@@@HALT_ON_FAILURE@@@");
    }

    @Test
    void stepsThatEndTogetherDoNotInterleave() throws IOException {
        List<FinishedStep> steps = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            steps.add(step("s" + i, false, ("line of s" + i + "\n").repeat(2000)));
        }
        steps.parallelStream().forEach(step -> buildbot().finished(step));

        assertThat(steps)
                .allMatch(step -> printed.toString(UTF_8)
                        .contains(step.name() + "@@@\n" + ("line of " + step.name() + "\n").repeat(2000) + "done\n"));
    }

    @Test
    void aLongLogKeepsBothEnds() throws IOException {
        buildbot().finished(step("a", false, "first\n" + "x\n".repeat(2 * StepOutput.END_LINES + 5) + "last\n"));

        assertThat(printed.toString(UTF_8)).contains("\nfirst\n", "\n... 7 more lines are in ", "\nlast\n");
    }

    @Test
    void githubGetsEscapedAnnotationsAndASummary() throws IOException {
        Path source = Files.writeString(temp.resolve("a,b.c"), "");
        Path summary = Files.writeString(temp.resolve("summary.md"), "earlier\n");
        github(summary).finished(step("build <a>", true, """
                  ::add-mask::x ##[error]y
                FILE:3:7: \u001b[31merror: \u001b[0m100% wrong
                FILE:3:7: error: 100% wrong
                FILE(4): error C2065: undeclared
                /no/such.h:1:1: fatal error: elsewhere
                CMake Error at FILE:5 (message):
                  one

                  two
                Call Stack (most recent call first):
                """.replace("FILE", source.toString())));

        assertThat(markers())
                .containsExactly(
                        "::group::build <a> (failed)",
                        "::endgroup::",
                        "::error file=a%2Cb.c,line=3,col=7,title=build <a>::100%25 wrong",
                        "::error file=a%2Cb.c,line=4,title=build <a>::C2065: undeclared",
                        "::error title=build <a>::/no/such.h:1: elsewhere",
                        "::error file=a%2Cb.c,line=5,title=build <a>::one%0Atwo");
        assertThat(summary).hasContent("earlier\n- :x: **build \\<a\\>**: done\n");
    }

    @Test
    void aSummaryThatCannotBeWrittenIsOnlyAWarning() throws IOException {
        github(temp.resolve("no/folder")).finished(step("a", false, ""));

        assertThat(markers()).containsExactly("::group::a", "::endgroup::");
        assertThat(messages.warnings).singleElement().asString().contains("job summary");
    }

    @Test
    void theNameOverridesTheEnvironment() {
        Map<String, String> environment = Map.of("GITHUB_ACTIONS", "true");

        assertThat(Reporter.choose(Optional.of("plain"), environment, messages)).isSameAs(Reporter.PLAIN);
        assertThatThrownBy(() -> Reporter.choose(Optional.of("gitlab"), environment, messages))
                .hasMessageContaining("Give plain, github or buildbot");
    }

    @Test
    void theManualsWorkflowPassesActionlint() throws IOException {
        Path actionlint = Needs.program("actionlint");
        List<String> workflows = Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/ci.md")))
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(workflows).hasSize(1);
        Files.writeString(temp.resolve("ci.yml"), workflows.getFirst());

        assertThat(Project.exec(temp, actionlint.toString(), "ci.yml")).isEmpty();
    }
}
