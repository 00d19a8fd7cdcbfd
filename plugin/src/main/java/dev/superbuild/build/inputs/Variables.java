package dev.superbuild.build.inputs;

import dev.superbuild.files.Glob;
import dev.superbuild.git.GitHead;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Sorts environment variables. One reaches a build only if it is keyed, is neutral, or the manifest passes it. */
public final class Variables {
    /** Each would redirect the install, override the job budget, or is a shell's own. */
    private static final Pattern NEVER_PASSED = Pattern.compile(
            "DESTDIR|CMAKE_INSTALL_(MODE|PREFIX)|CMAKE_BUILD_PARALLEL_LEVEL|MAKEFLAGS|MFLAGS|GNUMAKEFLAGS|MAKELEVEL"
                    + "|SUPERBUILD_(GATE|OBSERVE|COMMAND).*|_|SHLVL|OLDPWD");

    /** They say how to reach things or how to report, and not what to make. PATH counts by what is found on it. */
    private static final Pattern NEUTRAL = Pattern.compile(
            "PATH|HOME|PWD|TMPDIR|TMP|TEMP|XDG_(CACHE_HOME|RUNTIME_DIR)|SSH_AUTH_SOCK|(?i:(https?|ftp|all|no)_proxy)"
                    + "|SSL_CERT_(FILE|DIR)|CURL_CA_BUNDLE|GIT_(SSH|SSL|ASKPASS|CONFIG|CEILING).*|(LM|INTEL|ARMLMD)_LICENSE_FILE"
                    + "|VERBOSE|NINJA_STATUS|PYTHON(DONTWRITEBYTECODE|UNBUFFERED)|(S?CCACHE|DISTCC|ICECC|BUILDCACHE)_\\w+");

    /** Compilers, linkers, interpreters and CMake read these without any file of the project naming them. */
    private static final Pattern OF_TOOLCHAINS = Pattern.compile(
            "CC|CXX|FC|AS|AR|LD|RC|ASM\\w*|OBJC|OBJCXX|RANLIB|(C|CXX|CPP|F|RC|OBJC|OBJCXX|LD|RUST)FLAGS|CUDA\\w*|HIP\\w*"
                    + "|(CMAKE|NVCC|ROCM|GCC|CLANG|CCC|CONDA|NIX|PYENV|CARGO|RUSTUP|OMPI|MPICH|I_MPI|VCPKG|LC)_\\w+|PKG_CONFIG\\w*"
                    + "|PYTHON\\w*|VIRTUAL_ENV|PERL5\\w+|JAVA_HOME|GO(ROOT|PATH|FLAGS)|CPATH|\\w+_INCLUDE_PATH|(DY)?(LD_)?LIBRARY_PATH"
                    + "|COMPILER_PATH|LD_(RUN_PATH|PRELOAD)|SDKROOT|MACOSX_DEPLOYMENT_TARGET|INCLUDE|LIB|SOURCE_DATE_EPOCH|LANG|TZ");

    /** Test frameworks, sanitizers, run-time libraries, drivers and emulators read these. */
    private static final Pattern OF_TESTS = Pattern.compile(
            "(GTEST|CATCH|BOOST_TEST|PYTEST|OMP|GOMP|KMP|MKL|OPENBLAS|HSA|ROCR|AMD|GPU|NCCL|RCCL|OCL|VK|MESA|LIBGL|MALLOC|GCOV|QT|QEMU)_\\w+"
                    + "|\\w+_VISIBLE_DEVICES|\\w+SAN_(OPTIONS|SYMBOLIZER_PATH)|VALGRIND_\\w+|GLIBC_TUNABLES|LD_(BIND_NOW|AUDIT)|LLVM_PROFILE_FILE"
                    + "|WINE\\w+|(WAYLAND_)?DISPLAY|XAUTHORITY|JAVA_TOOL_OPTIONS|CLASSPATH");

    private Variables() {}

    static boolean isOfTests(String name) {
        return OF_TESTS.matcher(name).matches();
    }

    public static boolean isNeverPassed(String name) {
        return NEVER_PASSED.matcher(name).matches() || GitHead.VARIABLES_OF_A_CHECKOUT.contains(name);
    }

    /** Those that are always keyed. */
    public static Map<String, String> ofToolchains(Map<String, String> environment) {
        Map<String, String> keyed = new TreeMap<>(environment);
        keyed.keySet()
                .removeIf(name -> !isOfToolchains(name)
                        || isNeverPassed(name)
                        || NEUTRAL.matcher(name).matches());
        return keyed;
    }

    private static boolean isOfToolchains(String name) {
        return OF_TOOLCHAINS.matcher(name).matches() && !name.endsWith("_VISIBLE_DEVICES");
    }

    /** Whether the variable reaches a command only once one of the project's files has been seen to name it. */
    public static boolean needsNaming(String name, List<Glob> passEnv) {
        return !isOfToolchains(name)
                && !NEUTRAL.matcher(name).matches()
                && !isNeverPassed(name)
                && Glob.firstMatch(passEnv, name).isEmpty();
    }
}
