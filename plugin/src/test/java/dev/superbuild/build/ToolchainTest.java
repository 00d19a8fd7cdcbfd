package dev.superbuild.build;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.elf.ElfFile;
import dev.superbuild.files.PathNames;
import dev.superbuild.goals.PackageGoal;
import dev.superbuild.goals.TestGoal;
import dev.superbuild.goals.VerifyGoal;
import dev.superbuild.plan.Machine;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.TestPolicy;
import dev.superbuild.testing.TestResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolchainTest {
    private static final String CROSS = """
            [build]
            toolchain = "cross"
            [subprojects.core]
            source = "core"
            [subprojects.app]
            source = "app"
            runtime_deps = ["core"]
            build_deps = ["tool"]
            [subprojects.tool]
            source = "tool"
            toolchain = "host"
            [toolchains.cross]
            """;

    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp);
    }

    /** The program's build runs a tool that must be built for the host. */
    private List<String> packCross(String toolchain) throws IOException {
        project.manifest(CROSS + toolchain).library("core", 1).program("app", "core");
        project.write("tool/tool.c", "int main(void) { return 0; }")
                .cmake("tool", "C", "add_executable(tool tool.c)\ninstall(TARGETS tool)");
        project.replace("app/CMakeLists.txt", "install(", """
                find_program(TOOL tool REQUIRED)
                add_custom_target(generate ALL COMMAND ${TOOL})
                enable_testing()
                add_test(NAME app COMMAND app)
                install(""");
        project.run(workspace -> new VerifyGoal(ReadLimits.DEFAULT)
                .run(workspace, new PackageGoal(ArchiveFormat.TAR_ZST, Instant.EPOCH)));
        List<String> files = new ArrayList<>();
        for (String component : List.of("lib", "run", "dev")) {
            Project.exec(
                            temp,
                            "cmake",
                            "-E",
                            "tar",
                            "tf",
                            project.output("artifacts/demo-sdk_" + component + "_generic.tar.zst")
                                    .toString())
                    .lines()
                    .filter(line -> !line.endsWith("/") && !line.endsWith(".cmake") && !line.endsWith(".txt"))
                    .forEach(line -> files.add(component + " " + PathNames.fileName(line)));
        }
        return files;
    }

    @Test
    void aToolchainFileCrossBuildsWithHostToolsForTheHost() throws IOException {
        Needs.program("aarch64-linux-gnu-gcc");
        project.write("arm.cmake", """
                set(CMAKE_SYSTEM_NAME Linux)
                set(CMAKE_SYSTEM_PROCESSOR aarch64)
                set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
                set(CMAKE_FIND_ROOT_PATH /usr/aarch64-linux-gnu)
                set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
                set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
                """);

        assertThat(packCross("file = 'arm.cmake'")).containsOnly("lib libcore.so", "run app", "dev core.h");

        assertThat(project.plan().machine().classifier()).isEqualTo("linux-aarch_64");
        assertThat(ElfFile.read(project.output("dist/bin/app")).orElseThrow().machine())
                .isEqualTo(183);
        assertThat(project.run(new TestGoal(TestChoice.ALL, temp.resolve("reports"), TestPolicy.DEFAULT)::run))
                .map(TestResult::outcome)
                .containsExactly(TestResult.Outcome.SKIPPED);
    }

    @Test
    void mingwPutsDllsInLibAndImportLibrariesInDev() throws IOException {
        Needs.program("x86_64-w64-mingw32-gcc");

        assertThat(packCross("c = 'x86_64-w64-mingw32-gcc'"))
                .containsOnly("lib libcore.dll", "run app.exe", "dev core.h", "dev libcore.dll.a");

        assertThat(project.plan().machine().classifier()).isEqualTo("windows-x86_64");
    }

    @Test
    void aMachineThatPlanningCouldNotSeeIsAnErrorWithItsRemedy() throws IOException {
        project.write(
                "hidden.cmake", "set(name Windows)\nset(CMAKE_SYSTEM_NAME ${name})\nset(CMAKE_SYSTEM_PROCESSOR AMD64)");
        project.cmake("a", "NONE", "")
                .manifest("[subprojects.a]\nsource = 'a'\ntoolchain = 't'\n[toolchains.t]\nfile = 'hidden.cmake'");

        assertThatThrownBy(project::build).hasMessageContaining("platform = \"windows\"");
    }

    @Test
    void theTestsOfAPresetForAnotherMachineAreSkipped() throws IOException {
        project.write("a/CMakePresets.json", """
                {"version": 3, "configurePresets": [{"name": "other",
                  "cacheVariables": {"CMAKE_SYSTEM_NAME": "Windows", "CMAKE_SYSTEM_PROCESSOR": "%s"}}]}""".formatted(Machine.host().processor()));
        project.cmake("a", "NONE", "enable_testing()\nadd_test(NAME t COMMAND false)")
                .manifest("[subprojects.a]\nsource = 'a'\npreset = 'other'");
        project.platform = Optional.of("windows");

        assertThat(project.run(new TestGoal(TestChoice.ALL, temp.resolve("reports"), TestPolicy.DEFAULT)::run))
                .map(TestResult::outcome)
                .containsExactly(TestResult.Outcome.SKIPPED);
    }

    @Test
    void aCompilerFromASubprojectIsBuiltFirstAndItsChangeRebuilds() throws IOException {
        project.write("cc/mycc", "#!/bin/sh\nexec /usr/bin/cc -DVALUE=1 \"$@\"")
                .cmake("cc", "NONE", "install(PROGRAMS mycc TYPE BIN)");
        project.write("a/a.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", VALUE); }");
        project.cmake("a", "C", "add_executable(a a.c)\ninstall(TARGETS a)")
                .manifest("""
                [build]
                toolchain = "own"
                [toolchains.own]
                from = "cc"
                c = "bin/mycc"
                [subprojects.a]
                source = "a"
                [subprojects.cc]
                source = "cc"
                """)
                .build();
        assertThat(project.execute("bin/a")).isEqualTo("1");

        project.replace("cc/mycc", "=1", "=2");
        project.build();

        assertThat(project.execute("bin/a")).isEqualTo("2");
    }

    @Test
    void aPresetSetsItsVariablesButNotTheFolders() throws IOException {
        project.write("a/CMakePresets.json", """
                {"version": 3, "configurePresets": [{"name": "mine", "binaryDir": "${sourceDir}/out",
                  "cacheVariables": {"CMAKE_BUILD_TYPE": "Debug", "FROM": "$env{WHO}"}}]}""");
        project.cmake("a", "NONE", "install(FILES CMakeLists.txt DESTINATION $<CONFIG>-${FROM})");
        project.environment.put("WHO", "one");
        project.manifest("[subprojects.a]\nsource = 'a'\npreset = 'mine'").build();
        assertThat(project.output("dist/Debug-one")).exists();

        project.environment.put("WHO", "two");
        project.build();

        assertThat(project.output("dist").toFile().list()).containsExactly("Debug-two");
        assertThat(project.root.resolve("a/out")).doesNotExist();
    }

    @Test
    void aGpuKernelIsCompiledForTheTargetFamily() throws IOException {
        Needs.program("nvcc");
        project.write(
                "k/k.cu",
                "static_assert(__CUDA_ARCH_LIST__ == 900);\n__global__ void twice(float* x) { x[threadIdx.x] *= 2; }");
        project.cmake("k", "CUDA", "add_library(k STATIC k.cu)\ninstall(TARGETS k)")
                .manifest("""
                [toolchains.gpu]
                cuda = "nvcc"
                architectures = { hopper = "90" }
                [subprojects.k]
                source = "k"
                toolchain = "gpu"
                """);
        project.target = Optional.of("volta");
        assertThatThrownBy(project::plan).hasMessageContaining("which GPUs the target \"volta\" stands for");

        project.target = Optional.of("hopper");
        project.build();

        assertThat(project.output("dist/lib/libk.a")).isNotEmptyFile();
    }

    @ParameterizedTest
    @CsvSource({
        "c, aarch64-linux-gnu-gcc-12, -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++-12",
        "cxx, /x/x86_64-w64-mingw32-clang++, -DCMAKE_C_COMPILER=/x/x86_64-w64-mingw32-clang",
        "c, arm-none-eabi-cc, -DCMAKE_CXX_COMPILER=arm-none-eabi-c++",
        "c, my-own-gcc, ''"
    })
    void aCompilerNamedForItsMachineBringsItsSibling(String key, String compiler, String sibling) throws IOException {
        project.cmake("p", "NONE", "")
                .manifest("subprojects.p = { source = 'p', toolchain = 't' }\ntoolchains.t.%s = '%s'"
                        .formatted(key, compiler));

        assertThat(project.plan().subprojects().getFirst().toolchain().arguments().stream()
                        .filter(argument -> argument.contains("_COMPILER="))
                        .skip(1)
                        .collect(joining()))
                .isEqualTo(sibling);
    }
}
