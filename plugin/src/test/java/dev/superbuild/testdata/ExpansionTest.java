package dev.superbuild.testdata;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.PathNames;
import dev.superbuild.testing.NamePatterns;
import dev.superbuild.testing.Shard;
import dev.superbuild.testing.TestChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpansionTest {
    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = Suites.project(temp);
        project.environment.put("PATH", "");
    }

    private List<String> cases(String yaml, String... fields) throws IOException {
        project.write("s.yaml", "include: common.yaml\n" + yaml + "\n");
        return Suites.cases(project, TestChoice.ALL, fields);
    }

    private DataFile expand() throws IOException {
        return Suites.expand(project, TestChoice.ALL, false);
    }

    @ParameterizedTest
    @CsvSource({
        "prune_gtest.yaml, 216, 282, 5112, 24, fc2a71fc0e5395c4717746c8883262b1260e719a0ab5e3efd1bb2b4373072c9a",
        "hipsparselt_gtest.yaml, 48040, 10482, 52768, 154, 7bcd5b6d5a9da9566b298a699bc242407dcdb065930b6e00e1210352c1cee792"
    })
    void hipSparseLtComesOutAsFromItsOwnGenerator(
            String yaml, long quick, long checkin, long nightly, long hmm, String sha256) throws Exception {
        Path folder = Needs.folder("conformance.dir").resolve("gtest");
        project.manifest(Files.readString(folder.resolve("superbuild.toml"))
                .replace("hipsparselt/hipsparselt_gtest.yaml", PathNames.text(folder) + "/hipsparselt/" + yaml));

        DataFile file = expand();

        assertThat(file.categories())
                .isEqualTo(Map.of("quick", quick, "pre_checkin", checkin, "nightly", nightly, "HMM", hmm));
        assertThat(file.path()).hasDigest("SHA-256", sha256);
        assertThat(file.warnings()).allMatch(warning -> warning.contains("is not a field of Arguments"));
        if (yaml.startsWith("prune")) {
            assertThat(file.groups().stream()
                            .map(group -> group.name() + "\t" + group.category() + "\t" + group.cases()))
                    .containsExactlyElementsOf(Files.readAllLines(folder.resolve("prune_counts.tsv")).stream()
                            .skip(1)
                            .toList());
        }
    }

    @Test
    void theFileIsHeaderSignatureTrailerAndPaddedRecords() throws IOException {
        project.write("s.yaml", """
                Arguments: [ a: c_char, b: c_int16*2, c: c_float, d: c_bool ]
                Lists to not expand: [ b ]
                Tests: [ { a: N, b: [ -2 ], c: 1, d: yes } ]
                """);

        assertThat(HexFormat.of().formatHex(Files.readAllBytes(expand().path())))
                .isEqualTo("4800" + "000059585b5a0000b2b3b0b10b000000" + "5400" + "4e00feff000000000000803f01000000");
    }

    @Test
    void dictionaryListsComeFirstAndThenKeysInCodePointOrder() throws IOException {
        assertThat(cases("Tests: [ { N: [ 1, 2 ], M: 9, size: [ { M: [ 3, 4 ] }, { N: 5 } ] } ]", "M", "N"))
                .containsExactly("3 1", "3 2", "4 1", "4 2", "9 5");
    }

    @Test
    void aPairRuleTakesItsEntriesInKeyOrder() throws IOException {
        assertThat(cases(
                        "Tests: [ { function: [ { b: { type: half }, a: [ { M: 2 }, { M: 3 } ] } ] } ]",
                        "function",
                        "M",
                        "type"))
                .containsExactly("a 2 f32", "a 3 f32", "b 1 half");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1..3 | 1 2 3
            0..9..4 | 0 4 8
            5..1..-1 | 5 4 3
            [ 3..1, [], 7, [ 8, 7 ] ] | 7 8
            [ 010, 0x10, 0b11, 1_000, 1:30, -5 ] | 8 16 3 1000 90 -5
            """)
    void rangesListsAndNumbersReadAsInPython(String value, String expected) throws IOException {
        assertThat(cases("Tests:\n- M: " + value, "M")).containsExactly(expected.split(" ", -1));
    }

    @Test
    void theLastOfARepeatedKeyWinsAndMergedKeysYield() throws IOException {
        assertThat(cases("Tests: [ { M: 7 } ]\nBase: &b { M: 2, N: 3 }\nTests: [ { M: 4, <<: *b, M: 5 } ]", "M", "N"))
                .containsExactly("5 3");
    }

    @Test
    void aBracketMayStayOpenAcrossALineThatLooksLikeATopLevelKey() throws IOException {
        assertThat(cases("Tests: [ {\nM: 4,\nN: 5 } ]", "M", "N")).containsExactly("4 5");
    }

    @Test
    void aRandomTestGivesItsProductOnceAndIsCountedExactly() throws IOException {
        Random random = new Random(7);
        for (int round = 0; round < 20; round++) {
            List<Integer> ms = random.ints(1 + random.nextInt(6), 0, 5).boxed().toList();
            int last = random.nextInt(5);
            int combinations = ms.size() * (last + 1);
            String yaml = "Tests: [ { M: " + ms + ", N: 0.." + last + " } ]";
            project.manifest(Suites.MANIFEST + "max_cases = " + combinations);

            assertThat(cases(yaml, "M", "N"))
                    .containsExactlyElementsOf(ms.stream()
                            .distinct()
                            .flatMap(m -> IntStream.rangeClosed(0, last).mapToObj(n -> m + " " + n))
                            .toList());
            assertThatThrownBy(() -> cases(yaml.replace("} ]", "}, {} ]"))).hasMessageContaining("passes the limit");
        }
    }

    @Test
    void theFirstKnownBugThatMatchesApplies() throws IOException {
        assertThat(cases("""
                Known bugs:
                - { function: 'g*[l-n]', type: half, M: 1.0, category: other }
                - { type: f16, known_bug_platforms: 'gfx908, gfx90a' }
                Tests: [ { M: [ 1, 2 ], type: [ 2, f32 ] } ]
                """, "category", "known_bug_platforms"))
                .containsExactly("known_bug ", "quick ", "quick gfx908 gfx90a", "quick ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            -7 / 2 + N * (3 - 1) % 4; -1
            function == 'gemm' && type != "f16" && !(N >= 4) ? 10 : 20; 10
            N < 3 || size > 0.5 ? N : -N; 3
            true ? 1 : unset; 1
            """)
    void deriveWorksAsInC(String expression, String expected) throws IOException {
        project.replace("common.yaml", " M: 1,", "");
        project.manifest(Suites.MANIFEST + """
                derive = [{ field = 'M', when = 'N == 0', value = '99' }, { field = 'M', value = '''%s''' }]
                """.formatted(expression));

        assertThat(cases("Tests: [ { N: 3, size: 1 }, { N: 0 }, { M: 42 } ]", "M"))
                .containsExactly(expected, "99", "42");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name.length()",
                "name.class",
                "new('java.io.File', 'x')",
                "M = 1",
                "a:b()",
                "`${M}`",
                "M; N",
                "M ?: 1",
                "",
                "1 +",
                "[1]",
                "M ? 1"
            })
    void deriveReachesNothingButFields(String expression) throws IOException {
        project.manifest(Suites.MANIFEST + "derive = [{ field = 'M', value = \"" + expression + "\" }]");

        assertThatThrownBy(() -> cases("Tests: [ {} ]"))
                .hasMessageContainingAll("superbuild.toml:5:", "is not an expression");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            include: absent.yaml | cannot find the included file "absent.yaml"
            include: ../s.yaml | circular include: s.yaml -> more/inner.yaml -> s.yaml
            Tests: [ &size {}, *sise ] | Did you mean "size"?
            Tests: &a [ *a ] | unknown anchor "a"
            Tests: [ { M: } ] | field "M" has no value
            Tests: [ { N: 256 } ] | from 0 to 255
            Tests: [ { N: -1 } ] | -1 does not fit field "N"
            Tests: [ { M: 1e3 } ] | "1e3" does not fit field "M"
            Tests: [ { M: 1.5 } ] | 1.5 does not fit
            Tests: [ { name: thirteen_long } ] | up to 12 bytes
            Tests: [ { type: f33 } ] | Did you mean "f32"?
            Tests: [ { M: 1..2..0 } ] | a step of 0
            Tests: [ { size: [ 1 ] } ] | holds maps
            Tests: [ { M: 1..999999999999, N: [] } ] | limit of 10,000,000 cases
            Tests: [ { M: 1 ] | invalid YAML
            Tests: [ { M: !!python/name:os.getcwd x } ] | unknown tag
            Tests: [ { M: !!float x } ] | is not a number
            Tests: gemm | must be a list
            """)
    void anErrorNamesTheLineOfTheIncludedFileAndKeepsTheOldOutput(String line, String message) throws IOException {
        cases("Tests: [ {} ]");
        Map<String, Long> before = project.snapshot("test-data");
        project.write("more/inner.yaml", "# one\n\n" + line);

        assertThatThrownBy(() -> cases("include: more/inner.yaml"))
                .isInstanceOf(SuperbuildException.class)
                .hasMessageStartingWith("more/inner.yaml:3:")
                .hasMessageContaining(message);
        assertThat(project.snapshot("test-data")).isEqualTo(before);
    }

    @Test
    void aFieldThatNothingSetsIsAnError() throws IOException {
        project.replace("common.yaml", " M: 1,", "");

        assertThatThrownBy(() -> cases("Tests:\n- name: bare"))
                .hasMessageStartingWith("s.yaml:3:3: field \"M\" has no value in test \"bare\"");
    }

    @Test
    void explosionsOfAliasesAndIncludesAreRefused() throws IOException {
        String aliases = IntStream.range(1, 20)
                .mapToObj(i -> "a%d: &a%d [ %s ]".formatted(i, i, ("*a" + (i - 1) + ", ").repeat(9)))
                .collect(joining("\n", "a0: &a0 1\n", "\nTests: [ { M: *a19 } ]"));
        for (int i = 0; i < 40; i++) {
            project.write(i + ".yaml", i == 39 ? "" : ("include: " + (i + 1) + ".yaml\n").repeat(2));
        }

        assertThatThrownBy(() -> cases(aliases)).hasMessageContainingAll("s.yaml:10:", "aliases");
        assertThatThrownBy(() -> cases("include: 0.yaml")).hasMessageContaining("1,000,000 lines");
    }

    @Test
    void strayKeysAndCategoriesAreWarnedOfEvenWhenUpToDate() throws IOException {
        project.manifest(Suites.MANIFEST + "[tiers.night]\nlabels = ['nightly', 'quick']");
        cases("Tests:\n- { category: nigthly, size: { tpye: f16 } }");

        assertThat(expand().written()).isFalse();
        assertThat(project.console.warnings)
                .satisfiesExactly(
                        key -> assertThat(key).startsWith("s.yaml:3:").contains("\"tpye\"", "Did you mean \"type\"?"),
                        category ->
                                assertThat(category).startsWith("s.yaml:3:15").contains("Did you mean \"nightly\"?"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"N: c_int", "M: c_float", "M: c_uint"})
    void documentsMustHaveTheSameFields(String field) throws IOException {
        String yaml = "Arguments: [ M: c_int ]\nTests: [ M: 1 ]\n---\nArguments: [ M: c_int32 ]\nTests: [ M: 2 ]";
        project.write("s.yaml", yaml);
        assertThat(expand().cases()).isEqualTo(2);

        project.write("s.yaml", yaml.replace("M: c_int32", field));
        assertThatThrownBy(this::expand).hasMessageContainingAll("s.yaml:5:", "Arguments of this document differ");
    }

    @ParameterizedTest
    @CsvSource({"'on', 1", "m: 'off', 3", "m: 'on', 4"})
    void enumMembersThatLookLikeBooleansMustBeQuoted(String quoted, int line) throws IOException {
        String yaml = """
                Datatypes: [ mode: { bases: [ c_int8 ], attr: { 'on': 1, 'off': 2 } } ]
                Arguments: [ m: mode ]
                Tests: [ m: 'off' ]
                Known bugs: [ m: 'on' ]
                """;
        project.write("s.yaml", yaml);
        assertThat(Files.readAllBytes(expand().path())).endsWith(2);

        project.write("s.yaml", yaml.replace(line == 1 ? "'" + quoted + "'" : quoted, quoted.replace("'", "")));
        assertThatThrownBy(this::expand).hasMessageContainingAll("s.yaml:" + line + ":", "Quote it");
    }

    @Test
    void aNarrowedRunKeepsTheFilterOfTheWholeFileCurrent() throws IOException {
        cases("Tests: [ {} ]");
        project.replace("s.yaml", "{}", "{ category: nightly }");

        Suites.expand(project, TestChoice.ALL.orTiers(List.of("nightly")), false);

        assertThat(project.read("test-data/s.filter")).isEqualTo("*/nightly*-*/known_bug*\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Tests: [ { size: big } ] | 2 | put * before it
            Tests: [ { function: { a: big } } ] | 2 | "precision" is "big"
            Tests: [ {} ];Tests: [ {} ] | 3 | replaces the one at s.yaml:2:1
            Tests: [ {} ];"Tests": [ {} ] | 3 | replaces the one at s.yaml:2:1
            Tests:;- {};- { M: 8..1 } | 4 | gives no case
            Tests:;- {};- { M: 1..2, N: [] } | 4 | gives no case
            Tests: [ {} ];---;- { M: 2 };--- | 4 | is not a map
            Tests: [ {} ];Known bugs: [ { M: [ 1, 2 ] } ] | 3 | never matches
            Tests: [ {} ];Known bugs: [ { M: 1..2 } ] | 3 | never matches
            """)
    void whatSilentlyHasNoEffectIsWarnedOf(String yaml, int line, String message) throws IOException {
        cases(yaml.replace(';', '\n'));

        assertThat(project.console.warnings)
                .singleElement()
                .asString()
                .startsWith("s.yaml:" + line + ":")
                .contains(message);
    }

    @Test
    void aKnownBugMayListAnArrayAndPlatformsWhichCountOnlyIfStored() throws IOException {
        project.write("s.yaml", """
                Arguments: [ a: c_int*2 ]
                Lists to not expand: [ a ]
                Known bugs: [ { a: [ 1, 2 ], known_bug_platforms: [ gfx908 ] } ]
                Tests: [ a: [ 1, 2 ] ]
                """);
        assertThat(expand().warnings()).isEmpty();
        assertThat(expand().groups().getFirst().failSomewhere()).isZero();

        project.replace("s.yaml", "c_int*2", "c_int*2, known_bug_platforms: c_char*8");
        assertThat(expand().groups().getFirst().failSomewhere()).isOne();
    }

    @Test
    void aTierKeepsACaseWhoseBytesAnotherCategoryHasToo() throws IOException {
        project.write("s.yaml", "Arguments: [ M: c_int ]\nTests: [ { category: [ nightly, quick, quick ], M: 1 } ]");

        assertThat(expand().cases()).isOne();
        assertThat(Suites.cases(project, TestChoice.ALL.orTiers(List.of("quick")), "category"))
                .containsExactly("quick");
    }

    @Test
    void floatTagsApplyAndPairKeysSortAsNumbers() throws IOException {
        project.manifest(Suites.MANIFEST + "derive = [{ field = 'h', value = 'a / 2' }]")
                .write("s.yaml", """
                Arguments: [ a: c_double, h: c_double ]
                Dictionary lists to expand: [ a: b ]
                Tests: [ a: !!float 1, a: !!float 1e3, a: { 0.5: 1, 2: 2, 10.0: 3, 2.5: 4 } ]
                """);

        assertThat(Suites.cases(project, TestChoice.ALL, "h"))
                .containsExactly("0.5", "500.0", "0.25", "1", "1.25", "5.0");
    }

    @Test
    void textThatIsNotUtf8IsNamedByItsLine() throws IOException {
        Files.write(project.root.resolve("s.yaml"), new byte[] {'#', '\n', '\n', (byte) 0xE9, '\n'});

        assertThatThrownBy(this::expand).hasMessageContainingAll("s.yaml:3:", "not UTF-8");
    }

    @Test
    void aMistypedSectionIsWarnedOf() throws IOException {
        cases("known_bugs: [ { M: 1 } ]\nTests: [ {} ]");

        assertThat(project.console.warnings)
                .singleElement()
                .asString()
                .startsWith("s.yaml:2:1")
                .contains("Did you mean \"Known bugs\"?");
    }

    @Test
    void aSuiteIsExpandedAgainOnlyWhenAnInputOrItsOutputChanges() throws IOException {
        project.manifest(Suites.MANIFEST + "include_dirs = ['far']").write("far/tests.yaml", "Tests: [ { M: 1..2 } ]");
        project.write("s.yaml", "include: common.yaml\ninclude: tests.yaml");
        Path file = expand().path();
        assertThat(expand().written()).isFalse();

        FileTime time = Files.getLastModifiedTime(file);
        project.replace("common.yaml", "Defaults", "# a comment\nDefaults");
        assertThat(expand().written()).isTrue();
        assertThat(Files.getLastModifiedTime(file)).isEqualTo(time);

        project.replaceKeepingTime("far/tests.yaml", "2", "3");
        assertThat(expand().cases()).isEqualTo(3);
        project.write("tests.yaml", "Tests: [ {} ]");
        assertThat(expand().cases()).isEqualTo(1);
        project.replace("superbuild.toml", "'H'", "'X'");
        assertThat(Files.readAllBytes(expand().path())).startsWith('X');
        Files.writeString(file, "edited");
        assertThat(Files.readAllBytes(expand().path())).startsWith('X');
    }

    @Test
    void shardsOfATierHoldEachOfItsCasesOnceAndNoKnownBug() throws IOException {
        cases("Known bugs: [ { M: 2 } ]\nTests: [ { M: 1..6 }, { M: 7, category: nightly } ]");
        List<String> all = new ArrayList<>();
        for (int shard = 1; shard <= 2; shard++) {
            all.addAll(Suites.cases(
                    project, new TestChoice(List.of("quick"), NamePatterns.ALL, new Shard(shard, 2), false), "M"));
        }

        assertThat(all).containsExactly("1", "4", "6", "3", "5");
        assertThat(project.read("test-data/quick-2of2/s.filter")).isEqualTo("*/quick*-*/known_bug*\n");
        assertThat(expand().cases()).isEqualTo(7);
        assertThatThrownBy(() -> Suites.expand(project, TestChoice.ALL.orTiers(List.of("nigthly")), false))
                .hasMessageContaining("Did you mean \"nightly\"?");
    }
}
