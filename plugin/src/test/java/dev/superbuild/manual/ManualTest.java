package dev.superbuild.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Glob;
import dev.superbuild.manifest.DescriptorReader;
import dev.superbuild.manifest.ManifestReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the product. The integration test "manual" runs its commands. */
class ManualTest {
    private static final Path TOP = Path.of("..");
    private static final Pattern GENERATED = Pattern.compile(
            "(?s)(?<=<!-- From the Mojos' Javadoc. -->\n\n).*(?=\n<!-- End of the generated part. -->)");

    @TempDir
    Path temp;

    static List<String> pages() throws IOException {
        List<String> pages = new ArrayList<>(FileTrees.find(TOP, new Glob("docs/*.md"), entry -> true));
        pages.addAll(List.of("README.md", "CHANGELOG.md"));
        return pages;
    }

    private static List<String> matches(String page, String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(TOP.resolve(page)))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void theTablesOfGoalsAreThoseOfTheMojos() throws Exception {
        Path file = TOP.resolve("docs/goals.md");
        Matcher tables = GENERATED.matcher(Files.readString(file));
        assertThat(tables.find()).isTrue();
        String current =
                tables.replaceFirst(Matcher.quoteReplacement(GoalsPage.read().tables()));
        if (Boolean.getBoolean("manual.write")) {
            Files.writeString(file, current);
        }

        assertThat(file).as("Run this test with -Dmanual.write=true").hasContent(current);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void goalsPropertiesAndLinksExist(String page) throws Exception {
        GoalsPage goals = GoalsPage.read();

        assertThat(matches(page, "(?<![\\w.])superbuild:([a-z-]+)"))
                .isSubsetOf(goals.goals().stream().map(goal -> goal.getGoal()).toList());
        assertThat(matches(page, "-D(superbuild\\.(?!option\\.)[\\w.]*\\w)"))
                .isSubsetOf(goals.properties().toList());
        for (String link : matches(page, "]\\((?!https?:)([^)\\s]+)\\)")) {
            String[] parts = link.split("#", -1);
            Path target =
                    parts[0].isEmpty() ? TOP.resolve(page) : TOP.resolve(page).resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length > 1) {
                assertThat(Files.readAllLines(target).stream()
                                .filter(line -> line.startsWith("#"))
                                .map(line -> line.replaceFirst("#+ ", "")
                                        .replaceAll("[^\\w -]", "")
                                        .replace(' ', '-')
                                        .toLowerCase(Locale.ROOT)))
                        .as(link)
                        .contains(parts[1]);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void eachTomlExampleIsReadWithoutAnError(String page) throws IOException {
        for (String example : matches(page, "(?s)```toml\n(.*?)```")) {
            Problems problems = new Problems();
            if (example.contains("[components.")) {
                DescriptorReader.read(
                        Files.writeString(temp.resolve("artifact-example.toml"), example), page, problems);
                Files.delete(temp.resolve("artifact-example.toml"));
            } else {
                ManifestReader.read(Files.writeString(temp.resolve("superbuild.toml"), example), problems);
            }
            assertThat(problems.toString()).as(example).isEmpty();
        }
    }
}
