package dev.superbuild.goals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Project;
import dev.superbuild.cache.LocalStore;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is not the plugin's stays as it is. */
class OwnershipTest {
    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp.resolve("project"))
                .write("a/README", "1")
                .write("a/a.h", "")
                .manifest("[subprojects.a]\nsource = 'a'");
    }

    @Test
    void sourcesSurviveBeingInstalledThroughALinkInTheBuildFolder() throws IOException {
        project.cmake("a", "NONE", """
            file(CREATE_LINK ${CMAKE_SOURCE_DIR} ${CMAKE_BINARY_DIR}/a SYMBOLIC)
            install(DIRECTORY ${CMAKE_BINARY_DIR}/a/. DESTINATION include FILES_MATCHING PATTERN *.h)
            """).build();
        project.write("a/README", "2").build();

        assertThat(FileTrees.scan(project.root.resolve("a")))
                .map(TreeEntry::path)
                .containsExactly("CMakeLists.txt", "README", "a.h");
        assertThat(project.output("dist/include/a.h")).exists();
    }

    @Test
    void aLinkInThePlaceOfThePrefixIsNotEmptied() throws IOException {
        project.cmake("a", "NONE", """
            install(CODE [[
              file(MAKE_DIRECTORY $ENV{DESTDIR}/dev/null)
              file(CREATE_LINK %s $ENV{DESTDIR}/dev/null/sdk SYMBOLIC)]])
            """.formatted(project.root.resolve("a")));

        assertThatThrownBy(project::build).hasMessageContaining("outside the install prefix");
        assertThat(project.root.resolve("a/a.h")).exists();
    }

    @Test
    void makeRunsACommandAgainWhoseOutputLiesOutsideTheBuildFolder() throws IOException {
        project.use("Unix Makefiles");
        project.cmake("a", "NONE", """
            set(out "${CMAKE_SOURCE_DIR}/../made here")
            add_custom_command(OUTPUT ${out} COMMAND cp ${CMAKE_SOURCE_DIR}/README ${out} VERBATIM)
            add_custom_target(made ALL DEPENDS ${out})
            install(FILES ${out} DESTINATION share)
            """).build();
        project.write("a/README", "2").build();

        assertThat(project.read("dist/share/made here")).isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[subprojects.a]\nsource = 'a'", "["})
    void aFolderOfTheUsersIsRefusedBeforeAnythingIsWritten(String manifest) throws IOException {
        project.cmake("a", "NONE", "").manifest(manifest).write("target/superbuild/report.html", "mine");

        assertThatThrownBy(project::build).isInstanceOf(SuperbuildException.class);
        assertThat(project.snapshot("")).containsOnlyKeys("report.html");
        assertThat(project.read("report.html")).isEqualTo("mine");
    }

    @Test
    void evictionRemovesOnlyTheCachesOwnFiles() throws IOException {
        project.stores = console -> List.of(new LocalStore(project.cache, "1B", console));
        project.write("target/cache/stages/stage3.tar.zst", "mine").write("target/cache/stages/my.partial", "mine");
        project.cmake("a", "NONE", "install(FILES a.h DESTINATION include)").build();

        assertThat(FileTrees.scan(project.cache.resolve("stages")))
                .map(TreeEntry::path)
                .containsExactly("my.partial", "stage3.tar.zst");
    }
}
