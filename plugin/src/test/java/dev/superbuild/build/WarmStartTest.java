package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WarmStartTest extends CacheTestBase {
    private static final String FOLDER = "-folder.tar.zst";

    /** A library of five files, one of which has the version, and a program that is also its test. */
    private Project library(String generator) throws IOException {
        Project project = checkout("job");
        project.use(generator);
        for (String name : List.of("b", "c", "d", "e")) {
            project.write("a/" + name + ".c", "int " + name + "(void) { return 1; }\n");
        }
        return project.write("a/version.txt", "1")
                .write("a/version.c.in", "int version = @version@;\n")
                .write("a/main.c", """
    #include <stdio.h>
    extern int version, b(void);
    int main(void) { printf("%d.%d", version, b()); return 0; }
    """)
                .cmake("a", "C", """
    file(READ version.txt version)
    configure_file(version.c.in version.c)
    add_library(a SHARED b.c c.c d.c e.c version.c)
    add_executable(main main.c)
    target_link_libraries(main a)
    install(TARGETS a main)
    enable_testing()
    add_test(NAME runs COMMAND main)
    """)
                .manifest("[subprojects.a]\nsource = 'a'\n");
    }

    private static List<String> compiled(Project project) throws IOException {
        return Pattern.compile("Building C object \\S+/(\\w+\\.c)\\.o")
                .matcher(project.read("logs/a/build.log"))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"Ninja, false", "Ninja, true", "Unix Makefiles, false"})
    void aFreshCloneCompilesOnlyWhatItsChangeReaches(String generator, boolean newTools) throws IOException {
        Project project = library(generator);
        if (newTools) {
            project.useJobserverTools(false);
        }
        project.build();

        project.replace("a/b.c", "1", "2");
        FileTime cloned = Files.getLastModifiedTime(project.cloneAgain().root.resolve("a/c.c"));
        project.build();
        assertThat(project.console.infos).contains("[a] resumed from a build folder in the local cache");
        assertThat(project.read("report.json")).contains("\"resumed\": true");
        assertThat(project.steps("a")).containsExactly("build", "install");
        assertThat(compiled(project)).containsExactly("b.c");
        assertThat(Files.getLastModifiedTime(project.root.resolve("a/c.c"))).isEqualTo(cloned);

        project.write("a/version.txt", "3").cloneAgain().build();
        assertThat(compiled(project)).containsExactly("version.c");
        assertThat(project.execute("bin/main")).isEqualTo("3.2");
    }

    @Test
    void aFolderIsNotStoredAfterEachEditNorAboveItsLimit() throws IOException {
        Project project = library("Ninja");
        project.mostFolderBytes = 1000;
        project.build();
        assertThat(project.console.infos)
                .contains("[a] its build folder is not cached: it is larger than superbuild.cache.folder.size");

        project.mostFolderBytes = Long.MAX_VALUE;
        project.replace("a/b.c", "1", "2");
        project.build();

        assertThat(stored(FOLDER)).isEmpty();
    }

    @Test
    void aFolderThatHoldsASecretIsNotStored() throws IOException {
        Project project = library("Ninja");
        project.replace(
                "a/CMakeLists.txt", "enable_testing()", "file(WRITE ${CMAKE_BINARY_DIR}/login $ENV{API_TOKEN})");
        project.environment.put("API_TOKEN", "/s3cr3t-value-of-a-token");
        project.build();

        assertThat(project.console.infos)
                .contains("[a] its build folder is not cached: it holds the value of API_TOKEN");
        assertThat(stored(FOLDER)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cut", "foreign", "record"})
    void aDamagedFolderCostsAWarningAndANormalBuild(String damage) throws IOException {
        Project project = library("Ninja");
        project.build();
        Path file = stored(damage.equals("record") ? ".folder.zst" : FOLDER).getFirst();
        Path stage = stored(".tar.zst").stream()
                .filter(each -> !each.toString().endsWith(FOLDER))
                .findFirst()
                .orElseThrow();
        Files.write(
                file,
                damage.equals("foreign")
                        ? Files.readAllBytes(stage)
                        : Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 2));

        project.write("a/version.txt", "3").cloneAgain().build();

        assertThat(project.console.warnings)
                .singleElement()
                .asString()
                .contains(file.getFileName() + " in the local cache is damaged");
        assertThat(compiled(project)).hasSize(6);
        assertThat(project.execute("bin/main")).isEqualTo("3.1");
    }

    @Test
    void foldersAreEvictedBeforeStages() throws IOException {
        Project project = library("Ninja");
        project.build();
        size = Long.toString(stored(FOLDER).getFirst().toFile().length() - 1);

        project.write("a/version.txt", "3").cloneAgain().build();

        assertThat(stored(FOLDER)).isEmpty();
        assertThat(outcomes(project.cloneAgain())).containsExactly("restored");
    }

    @Test
    void aRestoredStageIsReplacedIfTheBuildForItsTestsDiffers() throws IOException {
        Project project = library("Ninja");
        project.mostFolderBytes = 0;
        project.replace(
                "a/CMakeLists.txt",
                "file(READ version.txt version)",
                "string(RANDOM LENGTH 8 ALPHABET 123456789 version)");
        project.build();
        String cached = project.execute("bin/main");

        String tested = project.cloneAgain().test().getFirst().output().strip();

        assertThat(project.execute("bin/main")).isEqualTo(tested).isNotEqualTo(cached);
    }

    @Test
    void whatConfigureChangesInACopyOfTheSourceCostsNoCompile() throws IOException {
        Project project = library("Ninja")
                .write("a/c.h", "#error")
                .write("a/c.c", "#include \"c.h\"\n")
                .manifest("[subprojects.a]\nsource = 'a'\ncopy_source = true");
        project.replace(
                "a/CMakeLists.txt",
                "enable_testing()",
                "file(RENAME c.h c.h.old)\nfile(WRITE ${CMAKE_BINARY_DIR}/c.h \"\")\ntarget_include_directories(a PRIVATE ${CMAKE_BINARY_DIR})");
        project.build();

        project.replace("a/b.c", "1", "2");
        project.cloneAgain().build();
        assertThat(compiled(project)).containsExactly("b.c");

        project.replace("a/CMakeLists.txt", "file(RENAME c.h c.h.old)", "");
        assertThatThrownBy(project::build).hasMessageContaining("#error");
    }
}
