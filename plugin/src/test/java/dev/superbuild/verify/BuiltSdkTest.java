package dev.superbuild.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Archives;
import dev.superbuild.Needs;
import dev.superbuild.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuiltSdkTest {
    private static final String MANIFEST = """
            [subprojects]
            base = { source = "base" }
            app = { source = "app", runtime_deps = ["base"] }
            """;

    @TempDir
    Path root;

    private Project project;

    @BeforeEach
    void writeProject() throws IOException {
        project = new Project(root.resolve("a checkout"))
                .library("base", 7)
                .program("app", "base")
                .manifest(MANIFEST);
    }

    private void add(String subproject, String cmake) throws IOException {
        Files.writeString(project.root.resolve(subproject).resolve("CMakeLists.txt"), cmake, StandardOpenOption.APPEND);
    }

    @Test
    void aSoundSdkHasNoFindingAndRunsWhereItIsUnpacked() throws IOException {
        project.manifest("[build]\nsplit_debug = true\n" + MANIFEST);
        assertThat(Runs.own(project)).isEmpty();
        assertThat(Runs.from(new Project(root.resolve("empty")), project.output("artifacts")))
                .isEmpty();

        Archives.unpack(project.output("artifacts"), root.resolve("sdk"));
        Project.delete(project.root);

        assertThat(Project.exec(root, root.resolve("sdk/bin/app").toString())).isEqualTo("7");
    }

    @Test
    void plantedFaultsAreAllFoundAtOnceAndCanBeWaived() throws IOException {
        add("base", """
                add_library(hidden SHARED base.c)
                add_dependencies(base hidden)
                target_link_libraries(base PRIVATE -Wl,--no-as-needed ${CMAKE_BINARY_DIR}/libhidden.so)
                target_link_options(base PRIVATE -Wl,-rpath,/opt/elsewhere)
                file(WRITE ${CMAKE_BINARY_DIR}/base.pc "Cflags: -I${CMAKE_SOURCE_DIR}")
                file(CREATE_LINK gone ${CMAKE_BINARY_DIR}/link SYMBOLIC)
                install(FILES ${CMAKE_BINARY_DIR}/base.pc ${CMAKE_BINARY_DIR}/link DESTINATION lib/pkgconfig)
                install(FILES base.h DESTINATION include RENAME BASE.h)
                """);
        String manifest = """
                [subprojects.base]
                source = "base"
                [[artifacts.demo-sdk.expect]]
                component = "dev"
                present = ["include/*.h", "lib/*.a"]
                absent = ["**/BASE.h"]
                """;
        project.manifest(manifest);
        assertThat(Runs.own(project))
                .containsExactly(
                        "expect include/BASE.h",
                        "expect lib/*.a",
                        "collision include/base.h",
                        "symlink lib/pkgconfig/link",
                        "rpath lib/libbase.so",
                        "needed lib/libbase.so",
                        "leak lib/pkgconfig/base.pc");

        project.manifest(manifest + """
                [verify]
                system_libraries = ["libhidden.*"]
                waive = [
                  { check = "expect", paths = ["lib/*.a"], reason = "later" },
                  { check = "rpath", paths = ["lib/**"], reason = "a driver lies there" },
                  { check = "leak", paths = ["include/**"], reason = "idle" },
                ]
                """);
        assertThat(Runs.own(project))
                .containsExactly(
                        "expect include/BASE.h",
                        "collision include/base.h",
                        "symlink lib/pkgconfig/link",
                        "leak lib/pkgconfig/base.pc");
        assertThat(project.console.warnings).singleElement().asString().contains("\"leak\"", "matches no finding");
        assertThat(project.read("report.json")).contains("a driver lies there");
    }

    @Test
    void anExportedTargetNeedsItsLibraryAndMayNotNameTheBuild() throws IOException {
        add("base", "target_link_libraries(base INTERFACE ${CMAKE_BINARY_DIR}/libbase.so)\n");
        project.manifest("[subprojects.base]\nsource = \"base\"\n").write("artifact-base.toml", """
                [options]
                unmatched_exclude = "lib/*.so"
                [components.dev."base/stage"]
                """);
        List<String> expected =
                List.of("needed lib/cmake/base/baseConfig-release.cmake", "leak lib/cmake/base/baseConfig.cmake");

        assertThat(Runs.own(project)).isEqualTo(expected);
        assertThat(Runs.from(new Project(root.resolve("empty")), project.output("artifacts")))
                .isEqualTo(expected);
    }

    @Test
    void aBinaryForAnotherMachineIsFound() throws IOException {
        Path base = project.root.resolve("base");
        Project.exec(base, Needs.program("gcc").toString(), "-c", "base.c", "-o", "an-object-with-a-long-name.o");
        Path object = base.resolve("an-object-with-a-long-name.o");
        Project.exec(base, Needs.program("ar").toString(), "rc", "libnative.a", object.toString());
        byte[] sparc = Files.readAllBytes(object);
        sparc[18] = 43;
        Project.exec(
                base, "ar", "rc", "libforeign.a", Files.write(object, sparc).toString());
        add("base", "install(FILES libnative.a libforeign.a DESTINATION lib)\n");

        assertThat(Runs.own(project)).containsExactly("architecture lib/libforeign.a");
    }

    @Test
    void havingNothingToVerifyIsAnError() throws IOException {
        project.manifest("");

        assertThatThrownBy(() -> Runs.own(project)).hasMessageContaining("nothing to verify");
        assertThatThrownBy(() -> Runs.from(project, root)).hasMessageContaining("holds no archive");
        assertThatThrownBy(() -> Runs.from(project, root.resolve("absent"))).hasMessageContaining("superbuild.from");
    }

    @Test
    void theBuildsOwnFoldersLeakWhateverStandsBeforeThem() throws IOException {
        add("base", """
        file(WRITE ${CMAKE_BINARY_DIR}/url.sh "cat file://${CMAKE_BINARY_DIR}/data")
        file(WRITE ${CMAKE_BINARY_DIR}/flag.sh "cc -idirafter${CMAKE_SOURCE_DIR}")
        file(WRITE ${CMAKE_BINARY_DIR}/note.sh "# from ${CMAKE_SOURCE_DIR}")
        install(DIRECTORY ${CMAKE_BINARY_DIR}/ DESTINATION bin FILES_MATCHING PATTERN *.sh PATTERN .* EXCLUDE)
        """);

        assertThat(Runs.own(project)).containsExactly("leak bin/flag.sh", "leak bin/url.sh");
    }

    @Test
    void elfBinariesAreNoReleaseForWindows() throws IOException {
        project.platform = Optional.of("windows");
        List<String> findings = List.of("architecture bin/app", "architecture lib/libbase.so");

        assertThat(project.build()).containsOnlyKeys("base", "app");
        assertThat(Runs.own(project)).isEqualTo(findings);
        assertThat(Runs.from(new Project(root.resolve("empty")), project.output("artifacts")))
                .isEqualTo(findings);
    }
}
