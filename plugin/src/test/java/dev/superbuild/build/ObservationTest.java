package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.goals.BuildGoal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reaches a build, what is stored of it, and what happens without the observer. */
class ObservationTest extends CacheTestBase {
    private static final String SCRIPTED = """
            add_custom_command(OUTPUT out COMMAND sh ${CMAKE_SOURCE_DIR}/make.sh > out)
            add_custom_target(made ALL DEPENDS out)
            install(FILES ${CMAKE_BINARY_DIR}/out DESTINATION share)
            """;

    private Project scripted(String folder, String script) throws IOException {
        return plain(folder, SCRIPTED).write("a/make.sh", script);
    }

    @Test
    void aVariableThatNoFileNamesIsWithheldUnlessTheManifestPassesIt() throws IOException {
        Project project = scripted("one", "env | grep -c ^UNNAMED_; true");
        project.environment.put("UNNAMED_TOKEN", "1");
        project.build();
        assertThat(project.read("dist/share/out")).isEqualTo("0\n");

        project.manifest("[build]\npass_env = ['UNNAMED_*']\n[subprojects.a]\nsource = 'a'\n")
                .build();
        assertThat(project.read("dist/share/out")).isEqualTo("1\n");
        project.environment.put("UNNAMED_TOKEN", "2");
        assertThat(outcomes(project)).containsExactly("up-to-date");
    }

    @Test
    void aCommandThatFailsForLackOfAVariableThatItNamesGetsIt() throws IOException {
        Project project = scripted("one", "test -n \"$FLAVOUR\" && echo $FLAVOUR");
        assertThatThrownBy(project::build).hasMessageContaining("pass_env");
        project.environment.put("FLAVOUR", "mint");
        project.build();
        assertThat(project.read("dist/share/out")).isEqualTo("mint\n");
        project.environment.put("FLAVOUR", "lime");
        assertThat(project.build()).containsEntry("a", "environment variable FLAVOUR changed");
        assertThat(project.read("dist/share/out")).isEqualTo("lime\n");
    }

    @Test
    void clonesShareStagesWhateverTheirJobsAddToTheEnvironment() throws IOException {
        sdk("one").build();
        Project other = sdk("elsewhere/two");
        other.environment.putAll(Map.of("CI_JOB_ID", "7", "GITHUB_SHA", "abc", "RUNNER_TEMP", "/tmp/7", "USER", "ci"));
        other.environment.merge("PATH", temp.resolve("job/bin").toString(), (path, more) -> more + ":" + path);
        assertThat(outcomes(other)).containsExactly("restored", "restored");
    }

    @Test
    void aProgramThatComesEarlierOnPathCounts() throws IOException {
        Project project = scripted("one", "basename old");
        project.environment.merge("PATH", temp.resolve("bin").toString(), (path, more) -> more + ":" + path);
        project.build();
        project.write("../bin/basename", "#!/bin/sh\necho new\n");
        assertThat(temp.resolve("bin/basename").toFile().setExecutable(true)).isTrue();
        project.build();
        assertThat(project.read("dist/share/out")).isEqualTo("new\n");
    }

    @Test
    void whatATestWritesReachesNoStage() throws IOException {
        Project project = plain("one", """
                file(WRITE ${CMAKE_BINARY_DIR}/files/kept "built")
                install(DIRECTORY ${CMAKE_BINARY_DIR}/files DESTINATION share)
                install(FILES data DESTINATION share)
                enable_testing()
                add_test(NAME writes COMMAND sh -c "echo tested > files/kept; echo tested > files/new")
                """);
        assertThat(project.test()).hasSize(1);
        project.write("a/data", "2").build();
        assertThat(project.snapshot("dist/share/files")).containsOnlyKeys("kept");
        assertThat(project.read("dist/share/files/kept")).isEqualTo("built");
    }

    @Test
    void aDownloadIsStoredOnlyIfItsDigestIsGiven() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 1);
            exchange.getResponseBody().write('x');
            exchange.close();
        });
        server.start();
        try {
            String body = """
                    include(FetchContent)
                    FetchContent_Declare(x URL http://127.0.0.1:%d/x DOWNLOAD_NO_EXTRACT ON %s)
                    FetchContent_MakeAvailable(x)
                    install(FILES ${x_SOURCE_DIR}/x DESTINATION share)
                    """;
            int port = server.getAddress().getPort();
            Project loose = plain("one", body.formatted(port, ""));
            loose.environment.put("no_proxy", "*");
            loose.build();
            assertThat(loose.console.infos).contains("[a] not cached: its download x names no digest, commit or tag");
            assertThat(stored(".entry.zst")).isEmpty();

            Project pinned = plain("two", body.formatted(port, "URL_MD5 9dd4e461268c8034f5c8564e155c67a6"));
            pinned.environment.put("no_proxy", "*");
            pinned.build();
            assertThat(stored(".entry.zst")).hasSize(1);
        } finally {
            server.stop(0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles"})
    void withoutObservationTheBuildToolAlwaysRunsAndNothingIsStored(String generator) throws IOException {
        Project project = sdk("one");
        project.use(generator);
        project.observe = false;
        assertThat(project.run(BuildGoal::build)).noneMatch(SubprojectResult::observed);
        assertThat(project.console.infos)
                .filteredOn(line -> line.startsWith("Builds are not observed"))
                .hasSize(1);
        assertThat(project.build()).containsOnlyKeys("core", "app");
        assertThat(project.steps("core")).containsExactly("build", "install");
        project.replaceKeepingTime("core/core.c", "return 1", "return 2");
        project.build();
        assertThat(project.steps("core")).containsExactly("build", "install");
        assertThat(project.execute("bin/app")).isEqualTo("2");
        assertThat(stored(".entry.zst")).isEmpty();
    }

    @Test
    void anUnobservedBuildRestoresObservedStagesAndItsOwnGoOnlyToThoseWhoAcceptThem() throws IOException {
        Project trusting = sdk("one");
        trusting.observe = false;
        trusting.trustUnobserved = true;
        trusting.build();
        assertThat(outcomes(trusting)).containsExactly("up-to-date", "up-to-date");
        Project alike = sdk("two");
        alike.trustUnobserved = true;
        assertThat(outcomes(alike)).containsExactly("restored", "restored");
        assertThat(outcomes(sdk("three"))).containsExactly("built", "built");
        Project blind = sdk("four");
        blind.observe = false;
        assertThat(outcomes(blind)).containsExactly("restored", "restored");
    }

    @Test
    void anObserverThatIsKilledFailsNoBuildAndYieldsNoEntry() throws IOException {
        Project project = scripted("one", """
                process=$$
                while  [ $process -gt 1 ]; do
                  case $(cat /proc/$process/comm) in observer*) kill -9 $process; break;; esac
                  process=$(cut -d' ' -f4 /proc/$process/stat)
                done
                echo made
                """);
        assertThat(project.run(BuildGoal::build)).singleElement().matches(result -> !result.observed());
        assertThat(project.console.warnings).anyMatch(line -> line.contains("the observer failed"));
        assertThat(project.read("dist/share/out")).isEqualTo("made\n");
        assertThat(stored(".entry.zst")).isEmpty();
    }

    @Test
    void aFileOfWhichAScriptTakesOnlyTheSizeCounts() throws IOException {
        Project project = scripted("one", "stat -c %s $(dirname $0)/../blob").write("blob", "1");
        project.build();
        project.write("blob", "123").build();
        assertThat(project.read("dist/share/out")).isEqualTo("3\n");
    }

    @Test
    void aLinkThatLeadsNowhereCounts() throws IOException {
        Project project = scripted("one", "readlink $(dirname $0)/../link");
        for (String target : List.of("old", "new")) {
            Files.deleteIfExists(project.root.resolve("link"));
            Files.createSymbolicLink(project.root.resolve("link"), Path.of(target));
            project.build();
            assertThat(project.read("dist/share/out")).isEqualTo(target + "\n");
        }
    }

    @Test
    void aSourceFolderCountsWhateverItsName() throws IOException {
        Project project = scripted("one", "ls $(dirname $0)/parts").write("a/parts/one", "");
        project.build();
        project.write("a/parts/Testing/two", "").build();
        assertThat(project.read("dist/share/out").lines()).containsExactlyInAnyOrder("Testing", "one");
    }

    @Test
    void aBuildThatRunsJavaOrConfiguresAFileIntoItsSourceComesToRest() throws IOException {
        Project project = plain("one", SCRIPTED + "file(GLOB all *)\nconfigure_file(data ${CMAKE_SOURCE_DIR}/config.h)")
                .write("a/make.sh", Path.of(System.getProperty("java.home"), "bin/java") + " --version");
        project.build();
        assertThat(project.build()).isEmpty();
    }

    private static void archive(Project project) throws IOException {
        project.write("packed/dep/value", "1");
        Project.exec(project.root.resolve("packed"), "tar", "cf", "../dep.tar", "dep");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles"})
    void aDownloadThatConfigureEditsIsEditedAfresh(String generator) throws IOException {
        Project project = plain("one", """
            include(FetchContent)
            FetchContent_Declare(dep URL ${CMAKE_SOURCE_DIR}/../dep.tar)
            FetchContent_MakeAvailable(dep)
            file(APPEND ${dep_SOURCE_DIR}/value first)
            install(FILES ${dep_SOURCE_DIR}/value DESTINATION share)
            """);
        project.use(generator);
        archive(project);
        project.build();
        project.replace("a/CMakeLists.txt", "first", "second");
        project.build();
        assertThat(project.read("dist/share/value")).isEqualTo("1second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles"})
    void aChangedPatchOfANestedBuildMeetsTheSourceAsItWasDownloaded(String generator) throws IOException {
        Project project = plain("one", """
            include(ExternalProject)
            ExternalProject_Add(dep URL ${CMAKE_SOURCE_DIR}/../dep.tar SOURCE_DIR ${CMAKE_BINARY_DIR}/dep-source
              PATCH_COMMAND sh ${CMAKE_SOURCE_DIR}/patch.sh CONFIGURE_COMMAND "" BUILD_COMMAND "" INSTALL_COMMAND "")
            install(FILES ${CMAKE_BINARY_DIR}/dep-source/value DESTINATION share)
            """);
        project.use(generator);
        archive(project);
        project.write("a/patch.sh", "sed -i s/1/2/ value").build();
        project.write("a/patch.sh", "sed -i s/1/3/ value").build();
        assertThat(project.read("dist/share/value")).isEqualTo("3");
    }

    @Test
    void aNestedMakeThatBuildsInTheSourceKeepsAllItsInputs() throws IOException {
        Needs.program("make");
        Project project = scripted("one", "cd $(dirname $0); make -s x.o y.o; cat x.o y.o")
                .write("a/Makefile", "%.o: %.c\n\tcp $< $@\n")
                .write("a/x.c", "1")
                .write("a/y.c", "1");
        project.build();
        project.write("a/x.c", "2").build();
        project.write("a/y.c", "2").build();
        assertThat(project.read("dist/share/out")).isEqualTo("22");
    }

    @Test
    void aTestThatWritesIntoItsSourceIsNamedAndACopyKeepsThatOutOfTheStage() throws IOException {
        String body = """
            install(DIRECTORY files DESTINATION share)
            enable_testing()
            add_test(NAME writes COMMAND touch ${CMAKE_SOURCE_DIR}/files/log)
            """;
        Project direct = plain("one", body).write("a/files/kept", "");
        direct.test();
        assertThat(direct.console.warnings)
                .singleElement()
                .asString()
                .contains("files/log", "during the tests", "copy_source");

        Project copied = plain("two", body)
                .write("a/files/kept", "")
                .manifest("[subprojects.a]\nsource = 'a'\ncopy_source = true");
        copied.test();
        copied.write("a/files/kept", "2").build();
        assertThat(copied.snapshot("dist/share/files")).containsOnlyKeys("kept");
    }

    @Test
    void theFoldersAboveHomeAndAboveToolsPinNoStage() throws IOException {
        Path home = Files.createDirectories(temp.resolve("users/me"));
        Path tools = Files.createDirectories(temp.resolve("kits/one/bin"));
        for (String folder : List.of("one", "much/deeper/two")) {
            Project project = scripted(folder, "realpath $HOME " + tools + " | wc -l");
            project.environment.put("HOME", home.toString());
            project.environment.merge("PATH", tools.toString(), (path, more) -> more + ":" + path);
            assertThat(outcomes(project)).containsExactly(folder.equals("one") ? "built" : "restored");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "execute_process(COMMAND git apply ${patch} WORKING_DIRECTORY ${dep_SOURCE_DIR})",
                "add_custom_target(patched ALL DEPENDS done)\nadd_custom_command(OUTPUT done COMMAND git -C ${dep_SOURCE_DIR} apply ${patch} COMMAND touch done)"
            })
    void aDownloadIsPatchedAfreshWhoeverPatchesIt(String patching) throws IOException {
        Needs.program("git");
        Project project = plain("one", """
            include(FetchContent)
            FetchContent_Declare(dep URL ${CMAKE_SOURCE_DIR}/../dep.tar)
            FetchContent_MakeAvailable(dep)
            set(patch ${CMAKE_SOURCE_DIR}/fix)
            install(FILES ${dep_SOURCE_DIR}/value DESTINATION share)
            """ + patching);
        archive(project);
        for (String value : List.of("2", "3")) {
            project.write(
                            "a/fix",
                            "--- a/value\n+++ b/value\n@@ -1 +1 @@\n-1\n\\ No newline at end of file\n+" + value + "\n")
                    .build();
            assertThat(project.read("dist/share/value")).isEqualTo(value + "\n");
        }
    }

    @Test
    void aFileOfWhichACMakeScriptTakesOnlyTheSizeCounts() throws IOException {
        Project project = scripted("one", "cmake -P $(dirname $0)/size.cmake")
                .write("blob", "1")
                .write("a/size.cmake", "file(SIZE ${CMAKE_CURRENT_LIST_DIR}/../blob size)\nmessage(STATUS ${size})");
        project.build();
        project.write("blob", "123").build();
        assertThat(project.read("dist/share/out")).isEqualTo("-- 3\n");
    }

    @Test
    void aLinkThatConfigureMakesToAnOutsideFolderDoesNotKeepTheStageFromTheCache() throws IOException {
        plain("one", "file(CREATE_LINK ${CMAKE_SOURCE_DIR}/../shared ${CMAKE_BINARY_DIR}/data SYMBOLIC)")
                .write("shared/file", "")
                .build();

        assertThat(stored(".entry.zst")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        set(nothing else)                                                     | false
        file(MD5 ${library} digest)                                           | true
        get_filename_component(d ${library} PATH)~file(COPY ${d} DESTINATION .) | true
        configure_file(${library} copy COPYONLY)                              | true
        file(WRITE copy.cmake "file(MD5 ${library} d)")~execute_process(COMMAND ${CMAKE_COMMAND} -P copy.cmake) | true
        """)
    void newCodeInALibraryRepeatsOnlyAConfigureThatUsesItAsAFile(String use, boolean configures) throws IOException {
        Project project = sdk("one")
                .cmake(
                        "app",
                        "C",
                        """
        find_library(library core REQUIRED)
        find_path(headers core.h REQUIRED)
        include(CheckLibraryExists)
        check_library_exists(${library} core "" works)
        add_executable(app main.c)
        target_include_directories(app PRIVATE ${headers})
        target_link_libraries(app ${library})
        install(TARGETS app)
        """ + use.replace("~", "\n").replace("copy.cmake", "${CMAKE_BINARY_DIR}/copy.cmake"));
        project.build();

        project.library("core", 2).build();

        assertThat(project.steps("app").contains("configure")).isEqualTo(configures);
        assertThat(project.execute("bin/app")).isEqualTo("2");
    }
}
