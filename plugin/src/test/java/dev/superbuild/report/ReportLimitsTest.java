package dev.superbuild.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.archive.ArchiveContent;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.artifact.ContentSizes;
import dev.superbuild.artifact.ContentSizes.Share;
import dev.superbuild.artifact.PackedArchive;
import dev.superbuild.artifact.Wording;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.testing.TestResult;
import dev.superbuild.testing.TestResult.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportLimitsTest {
    private static final ArchiveName NAME = new ArchiveName("sdk", "dev", "generic", ArchiveFormat.ZIP);

    @TempDir
    Path temp;

    private TreeEntry file(String path, long size) {
        return new TreeEntry(path, temp, new FileStat(FileStat.Kind.FILE, 0644, size, 0, 0, 0, 0, 1), "");
    }

    @Test
    void theCriticalPathIsTheSlowestChainAndNotTheLongest() throws IOException {
        LargeRun run = new LargeRun(temp, 9);

        String page = run.write(RunReport.EMPTY.withSubprojects(run.results()));

        assertThat(page.replaceAll("<[^>]*>", "")).contains("1 min 2 s of 1 min 4 s: part1 → part2 → part5\n");
    }

    @Test
    void aThousandSubprojectsAreAllListedAndDrawn() throws IOException {
        LargeRun run = new LargeRun(temp, 1000);

        String page = run.write(RunReport.EMPTY.withSubprojects(run.results()));

        assertThat(page.split("<tr id=")).hasSize(1001);
        assertThat(page).contains("<title>part1000: built", "Of 999 lines").hasSizeLessThan(700_000);
    }

    @Test
    void subprojectsBeyondTheLimitAreCounted() throws IOException {
        LargeRun run = new LargeRun(temp, 2100);

        assertThat(run.write(RunReport.EMPTY.withSubprojects(run.results())))
                .contains("2100 subprojects", "100 more subprojects", "too large to draw");
    }

    @Test
    void ofManyTestsTheFirstFailuresAndTheSlowestAreListed() throws IOException {
        List<TestResult> tests = IntStream.range(0, 100_000)
                .mapToObj(i -> new TestResult(
                        "part1", "case" + i, i % 10 == 0 ? Outcome.FAILED : Outcome.PASSED, i / 1e3, "", "out", ""))
                .toList();

        assertThat(new LargeRun(temp, 1).write(RunReport.EMPTY.withTests(tests)))
                .contains(">case990<", "9900 more failed tests", ">case99999<", "89800 more passed tests")
                .doesNotContain(">case1000<", ">case1<")
                .hasSizeLessThan(100_000);
    }

    @Test
    void ofManyFilesTheLargestAreListedAndTheRestSummed() throws IOException {
        List<TreeEntry> entries = IntStream.range(0, 50_000)
                .mapToObj(i -> file("a/stage/include/d" + i % 50 + "/deep/" + i + ".h", i == 777 ? 5_000_000 : 100))
                .toList();
        ContentSizes sizes = ContentSizes.of(new ArchiveContent(NAME, List.of("a/stage"), entries));

        String page = new LargeRun(temp, 1)
                .write(RunReport.EMPTY.withArchives(
                        List.of(new PackedArchive(NAME, temp, temp, "0", 1, sizes, false))));

        assertThat(page).hasSizeLessThan(20_000);
        assertThat(page.replaceAll("(<[^>]*>| )+", " "))
                .containsSubsequence(
                        "include/d27/ 1000 files 5.1 MB",
                        "40000 other files 4.0 MB",
                        "include/d27/deep/777.h 5.0 MB",
                        "49990 other files 5.0 MB");
    }

    @Test
    void theFoldersOfSeveralStagesAddUpAsInTheSdk() {
        List<TreeEntry> entries = List.of(file("a/stage/lib/a", 1), file("b/stage/lib/b", 2), file("b/stage/top", 4));

        assertThat(ContentSizes.of(new ArchiveContent(NAME, List.of("a/stage", "b/stage"), entries))
                        .largestFolders())
                .containsExactly(new Share("./", 1, 4), new Share("lib/", 2, 3));
    }

    @Test
    void aSizeIsRoundedInTheUnitThatFits() {
        assertThat(LongStream.of(999, 1050, 999_949, 999_950, 8_600_000_000L).mapToObj(Wording::size))
                .containsExactly("999 bytes", "1.1 kB", "999.9 kB", "1.0 MB", "8.6 GB");
    }

    @Test
    void textLosesItsColorsAndIsCutOnlyAfterSecretsAreHidden() {
        Secrets secrets = new Secrets(Map.of("T", "hunter2-hunter2"));

        assertThat(new Html(secrets).text("\033[1;31m\"a\"\033[0m\0 <&>\033["))
                .hasToString("&quot;a&quot; &lt;&amp;&gt;");
        assertThat(new Html(secrets).text("is hunter2-hunter2 or not", 10)).hasToString("is ${T} o…");
        assertThat(new Html(secrets).endOfText("it really is hunter2-hunter2", 8))
                .hasToString("…is ${T}");
    }
}
