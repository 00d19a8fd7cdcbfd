package dev.superbuild.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Project;
import dev.superbuild.cache.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests are drawn from ways of depending on something. After any edits, each verdict is the one that a real run gives. */
class RememberedPropertyTest {
    private static final int EDITS = Integer.getInteger("property.edits", 6);

    /**
     * A way for a test to come by a digit, and to fail if that is a 7. In its texts, ID tells one use from another.
     *
     * @param file what holds the digit, relative to the checkout; {@code $} starts a variable's name
     */
    private record Way(String file, String text, String cmake) {}

    private static final List<Way> WAYS = List.of(
            new Way("a/ID", "DIGIT", "add_test(ID grep -qv 7 ${S}/ID)"),
            new Way(
                    "shared/ID",
                    "DIGIT",
                    "add_test(NAME ID COMMAND sh -c \"cat ID | grep -qv 7\" WORKING_DIRECTORY ${S}/../shared)"),
            new Way("$ID", "DIGIT", "add_test(NAME ID COMMAND sh -c \"test $ID != 7\")"),
            new Way("$ID", "DIGIT", """
    file(WRITE ${B}/ID-inner.sh "test $ID != 7")
    file(WRITE ${B}/ID.sh ". ./ID-inner.sh")
    add_test(ID sh ID.sh)"""),
            new Way("a/ID.cmake", "set(digit DIGIT)", "include(ID.cmake)\nadd_test(ID test ${digit} != 7)"),
            new Way("a/ID.cmake", "set(digit DIGIT)", """
    include(ID.cmake)
    add_test(ID printenv VALUE)
    set_tests_properties(ID PROPERTIES ENVIRONMENT VALUE=${digit} FAIL_REGULAR_EXPRESSION 7)"""),
            new Way("shared/ID.h", "#define VALUE DIGIT", """
    file(WRITE ${B}/ID.c "#include \\"${S}/../shared/ID.h\\"\\nint main(void) { return VALUE == 7; }")
    add_executable(ID ${B}/ID.c)
    add_test(NAME ID COMMAND ID)"""),
            new Way("base/share/ID", "DIGIT", """
    find_file(ID_FILE ID PATH_SUFFIXES share)
    add_test(ID grep -qv 7 ${ID_FILE})"""),
            new Way("a/ID", "DIGIT", """
    add_test(ID-setup cp ${S}/ID ID.out)
    add_test(ID grep -qv 7 ID.out)
    set_tests_properties(ID-setup PROPERTIES FIXTURES_SETUP ID)
    set_tests_properties(ID PROPERTIES FIXTURES_REQUIRED ID)"""),
            new Way("shared/ID", "DIGIT", """
    add_test(ID-writer cp ${S}/../shared/ID ID.out)
    add_test(ID grep -qv 7 ID.out)"""),
            new Way(
                    "shared/ID.cmake",
                    "add_test(ID test DIGIT != 7)",
                    "set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${S}/../shared/ID.cmake)"),
            new Way("../tools/ID", "#!/bin/sh\ntest DIGIT != 7", "add_test(ID env ID)"));

    @TempDir
    Path temp;

    private final List<Way> drawn = new ArrayList<>();
    private final Map<Integer, Integer> digits = new HashMap<>();

    @ParameterizedTest
    @CsvSource({"1, Ninja", "2, Unix Makefiles"})
    void aRememberedPassEqualsARealRun(long seed, String generator) throws IOException {
        Random random = new Random(seed + Long.getLong("property.seed", 0));
        drawn.addAll(WAYS);
        Collections.shuffle(drawn, random);
        Project warm = create("warm", generator);
        Project job = create("job", generator);
        job.stores = console -> List.of(new LocalStore(temp.resolve("cache"), "1GB", console));
        List<String> history = new ArrayList<>();
        List<TestResult> all = new ArrayList<>();
        for (int edit = 0; edit <= EDITS; edit++) {
            while (edit > 0 && random.nextInt(4) > 0) {
                int use = random.nextInt(drawn.size());
                digits.put(use, List.of(1, 2, 7, 7).get(random.nextInt(4)));
                put(warm, use);
                put(job, use);
                history.add(use + " " + drawn.get(use).file + " " + digits.get(use));
            }
            List<String> failing = digits.keySet().stream()
                    .filter(use -> digits.get(use) == 7)
                    .map(RememberedPropertyTest::id)
                    .toList();
            for (Project project : List.of(warm, job.cloneAgain())) {
                List<TestResult> results = project.test();
                assertThat(results).as("%s", history).hasSize(drawn.size() + 2);
                assertThat(results.stream().filter(TestResult::failed).map(TestResult::name))
                        .as("%s", history)
                        .containsExactlyInAnyOrderElementsOf(failing);
                all.addAll(results);
            }
        }
        assertThat(all).filteredOn(TestResult::cached).hasSizeGreaterThan(all.size() / 3);
        assertThat(verdicts(job.cloneAgain().test()))
                .isEqualTo(verdicts(warm.test(TestChoice.ALL, new TestPolicy(true, true, 0))));
    }

    private static List<String> verdicts(List<TestResult> results) {
        return results.stream()
                .map(result -> result.name() + " " + result.outcome())
                .toList();
    }

    private static String id(int use) {
        return "USE_" + use;
    }

    private Project create(String folder, String generator) throws IOException {
        Project project = new Project(temp.resolve(folder));
        project.use(generator);
        // One test reads another's output without saying so, and relies on their order.
        project.jobs = 1;
        project.environment.merge("PATH", temp.resolve("tools").toString(), (path, tools) -> tools + ":" + path);
        StringBuilder body =
                new StringBuilder("enable_testing()\nset(S ${CMAKE_SOURCE_DIR})\nset(B ${CMAKE_BINARY_DIR})\n");
        for (int use = 0; use < drawn.size(); use++) {
            body.append(drawn.get(use).cmake.replace("ID", id(use))).append('\n');
            put(project, use);
        }
        return project.cmake("a", "C", body.toString())
                .cmake("base", "NONE", "install(DIRECTORY share DESTINATION .)")
                .manifest(
                        "[subprojects.base]\nsource = 'base'\n[subprojects.a]\nsource = 'a'\nbuild_deps = ['base']\n");
    }

    private void put(Project project, int use) throws IOException {
        String file = drawn.get(use).file.replace("ID", id(use));
        String text = drawn.get(use)
                .text
                .replace("DIGIT", digits.getOrDefault(use, 1).toString())
                .replace("ID", id(use));
        if (file.startsWith("$")) {
            project.environment.put(file.substring(1), text);
        } else {
            Path path = project.write(file, text + "\n").root.resolve(file);
            Files.setLastModifiedTime(path, FileTime.fromMillis(1_000_000_000_000L));
            assertThat(path.toFile().setExecutable(true)).isTrue();
        }
    }
}
