package dev.superbuild.includes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompilersTest {
    private static final String BY_PASS = """
            #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 800 || defined(__gfx906__)
            #include <first.h>
            #elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 860 || defined(__gfx908__)
            #include <second.h>
            #elif defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
            #include <other.h>
            #elif WANTED == 2
            #include <host.h>
            #endif
            """;

    private Sources sources;

    @BeforeEach
    void prepare(@TempDir Path temporary) throws IOException {
        Needs.program("g++");
        sources = Sources.in(temporary).headers("inc/first.h", "inc/second.h", "inc/other.h", "inc/host.h");
    }

    @ParameterizedTest
    @CsvSource({"g++, -std=c++20 -O2 -fopenmp", "clang++-14, -std=c++17", "clang++-14, -x c++-header"})
    void theStandardLibraryIsFollowedWithoutAMiss(String compiler, String flags) throws IOException {
        Needs.program(compiler);
        sources.write("main.cpp", "#include <bits/stdc++.h>\n#if __x86_64__\n#include <immintrin.h>\n#endif\n");
        Compilation compilation = sources.compilation("main.cpp", compiler + " " + flags);

        Reads reads = sources.scan(List.of(compilation)).getFirst();

        Set<String> truth = RealCompiler.reads(compilation);
        assertThat(reads.unsure()).isEmpty();
        assertThat(reads.files()).containsAll(truth).hasSizeLessThan(truth.size() * 11 / 10);
    }

    @ParameterizedTest
    @CsvSource({
        "gcc, first.h",
        "g++, second.h",
        "gcc -x c++, second.h",
        "gcc -O2, other.h",
        "gcc -DWANTED -O2, host.h",
        "gcc -DWANTED -U WANTED, first.h"
    })
    void theLanguageAndTheFlagsSetTheMacros(String command, String header) throws IOException {
        sources.write("main.c", """
                #if WANTED
                #include "inc/host.h"
                #elif defined __OPTIMIZE__
                #include "inc/other.h"
                #elif true
                #include "inc/second.h"
                #else
                #include "inc/first.h"
                #endif
                """);

        assertThat(sources.own(
                        sources.scanExactly("main.c", command + " -std=c11").files()))
                .containsExactly("inc/" + header, "main.c");
    }

    @Test
    void forcedIncludesAndResponseFilesAreRead() throws IOException {
        sources.write("outer.rsp", "-I'inc' @inner.rsp\n-imacros macros.h")
                .write("inner.rsp", "\"-DHEADER=\\\"first.h\\\"\" -include forced.h")
                .write("macros.h", "#define OTHER <second.h>\n")
                .write("inc/forced.h", "#include OTHER\n")
                .write("src/main.c", "#include HEADER\n");

        Reads reads = sources.scan("src/main.c", "ccache gcc @outer.rsp");

        assertThat(sources.own(reads.files()))
                .containsExactly(
                        "inc/first.h",
                        "inc/forced.h",
                        "inc/second.h",
                        "inner.rsp",
                        "macros.h",
                        "outer.rsp",
                        "src/main.c");
        assertThat(reads.touches(sources.path("forced.h"))).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "g++, -Winvalid-pch -include pch.hxx",
        "clang++-14, -Xclang -include-pch -Xclang pch.hxx.pch -Xclang -include -Xclang pch.hxx",
        "clang++-14, -Xclang -emit-pch -Xclang -include -Xclang pch.hxx -x c++-header"
    })
    void aPrecompiledHeaderCountsBeforeItIsBuilt(String compiler, String flags) throws IOException {
        Needs.program(compiler);
        sources.write("pch.hxx", "#include \"inc/first.h\"\n").write("main.cpp", "");

        Reads reads = sources.scan("main.cpp", compiler + " " + flags);

        assertThat(reads.unsure()).isEmpty();
        assertThat(sources.own(reads.files())).containsExactly("inc/first.h", "main.cpp", "pch.hxx");
    }

    @Test
    void nvccHasAPassForTheHostAndEachDevice() throws IOException {
        Needs.program("nvcc");
        sources.write("main.cu", BY_PASS + "#include <cuda_fp16.h>\n#include <thrust/device_vector.h>\n")
                .write("includes.rsp", "-I\"inc\" -isystem=absent");
        String command =
                "nvcc -forward-unknown-to-host-compiler -DWANTED=2 --options-file includes.rsp -Xcompiler -fPIC"
                        + " --generate-code=arch=compute_80,code=[sm_80] -gencode arch=compute_86,code=sm_86 -x cu";

        Reads reads = sources.scan("main.cu", command);

        assertThat(reads.unsure()).isEmpty();
        assertThat(sources.own(reads.files()))
                .containsExactly("inc/first.h", "inc/host.h", "inc/second.h", "includes.rsp", "main.cu");
        assertThat(reads.files()).containsAll(RealCompiler.reads(sources.compilation("main.cu", command)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-x hip --offload-arch=gfx906 --offload-arch=gfx908 -nogpulib -nogpuinc",
                "--cuda-gpu-arch=sm_80 --cuda-gpu-arch=sm_86 -nocudalib -nocudainc"
            })
    void clangHasAPassForTheHostAndEachDevice(String flags) throws IOException {
        Needs.program("clang++-14");

        Reads reads = sources.write("main.cu", BY_PASS).scan("main.cu", "clang++-14 -Iinc -DWANTED=2 " + flags);

        assertThat(reads.unsure()).isEmpty();
        assertThat(sources.own(reads.files())).containsExactly("inc/first.h", "inc/host.h", "inc/second.h", "main.cu");
    }

    @Test
    void aCompilerIsAskedOnceForAllMacrosAndFoldersAndAgainWhenItChanges() throws IOException {
        sources.write("main.c", "#include HEADER\n");
        List<Compilation> compilations =
                List.of(sources.compilation("main.c", "./wrapper -DA"), sources.compilation("main.c", "./wrapper -Ib"));

        writeWrapper("first.h");
        sources.scan(compilations);
        Reads cached = sources.scan(compilations).get(1);
        writeWrapper("second.h");
        Reads changed = sources.scan(compilations).get(1);

        assertThat(sources.own(cached.files())).containsExactly("inc/first.h", "inc/host.h", "main.c");
        assertThat(sources.own(changed.files())).containsExactly("inc/host.h", "inc/second.h", "main.c");
        assertThat(Files.readAllLines(sources.root().resolve("runs"))).hasSize(2);
    }

    private void writeWrapper(String header) throws IOException {
        sources.write(
                "wrapper",
                "#!/bin/sh\necho >>runs\nexec gcc -Iinc -include host.h '-DHEADER=<" + header + ">' \"$@\"\n");
        Files.setPosixFilePermissions(sources.root().resolve("wrapper"), PosixFilePermissions.fromString("rwx------"));
    }

    @ParameterizedTest
    @CsvSource({
        "main.f90, gcc, 'is not for C, C++'",
        "main.S, gcc, 'is not for C, C++'",
        "main.c, ./absent, cannot be started",
        "main.c, true, 'is not GCC, Clang or nvcc'",
        "main.c, gcc -fno-such-flag, did not describe itself",
        "main.c, gcc -I-, has -I-",
        "main.c, gcc @absent.rsp, cannot be read",
        "main.c, gcc @loop.rsp, more than 100 response files"
    })
    void anotherLanguageOrCompilerIsUnsure(String source, String command, String why) throws IOException {
        Reads reads = sources.write(source, "").write("loop.rsp", "@loop.rsp").scan(source, command);

        assertThat(reads.unsure().orElseThrow()).contains(why);
        assertThat(reads.touches(sources.path(source))).isTrue();
    }
}
