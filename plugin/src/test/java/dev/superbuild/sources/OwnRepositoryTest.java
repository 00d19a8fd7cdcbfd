package dev.superbuild.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A project that asks git for its version hears of its own repository, or of none. */
class OwnRepositoryTest extends SourcesTestBase {
    private static final String DESCRIBE = """
        execute_process(COMMAND git describe --tags --dirty WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} OUTPUT_VARIABLE tag)
        file(WRITE ${CMAKE_BINARY_DIR}/value.txt "tag ${tag}")
        install(FILES ${CMAKE_BINARY_DIR}/value.txt DESTINATION share)
        """;

    @BeforeEach
    void tagTheSdk() throws IOException {
        upstream.cmake(".", "NONE", DESCRIBE);
        commit(project.write(".gitignore", "*\n!.gitignore\n").root);
        git(project.root, "tag", "sdk-9");
    }

    @Test
    void aDownloadHasNoneEvenInAGitHook() throws IOException {
        project.environment.put("GIT_DIR", project.root + "/.git");
        source("url = '../lib.tar', sha256 = '%s'", pack("lib.tar"));

        assertThat(builtValue()).isEqualTo("tag");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "include(FetchContent)\nFetchContent_Declare(x URL %s)\nFetchContent_MakeAvailable(x)",
                "include(ExternalProject)\nExternalProject_Add(x URL %s BINARY_DIR x INSTALL_COMMAND \"\")\ninstall(FILES ${CMAKE_BINARY_DIR}/x/value.txt DESTINATION share)"
            })
    void norHasWhatAProjectDownloadsItself(String code) throws IOException {
        pack("lib.tar");
        project.cmake("lib", "NONE", code.formatted(temp.resolve("lib.tar")))
                .manifest("[subprojects.lib]\nsource = 'lib'");

        assertThat(builtValue()).isEqualTo("tag");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFolderHasTheOneThatHoldsItWhetherOrNotItIsCopied(boolean copied) throws IOException {
        project.cmake("lib", "NONE", DESCRIBE).manifest("[subprojects.lib]\nsource = 'lib'\ncopy_source = " + copied);
        assertThat(builtValue()).isEqualTo("tag sdk-9");

        commit(project.root.resolve("lib"));
        git(project.root.resolve("lib"), "tag", "lib-1");
        clean();
        assertThat(builtValue()).isEqualTo("tag lib-1");
    }

    @Test
    void norIfItLooksForTheRepositoryItself() throws IOException {
        upstream.cmake(".", "NONE", """
        set(top ${CMAKE_SOURCE_DIR})
        while(NOT EXISTS ${top}/.git)
          cmake_path(GET top PARENT_PATH top)
        endwhile()
        """ + DESCRIBE.replace("CMAKE_CURRENT_SOURCE_DIR", "top"));
        source("url = '../lib.tar', sha256 = '%s'", pack("lib.tar"));

        assertThat(builtValue()).isEqualTo("tag");
    }
}
