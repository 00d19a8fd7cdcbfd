package dev.superbuild.build.inputs;

import dev.superbuild.process.Programs;
import java.util.stream.Stream;

/** What a program is, as far as that changes the meaning of what it touches. */
enum Role {
    COMPILER(
            "cc1\\w*|f951|lto1|lto-wrapper|(.*-)?(gcc|g\\+\\+|gfortran|clang(\\+\\+)?|flang(-new)?)(-[\\d.]+)?|cicc|cudafe\\+\\+"),
    LINKER("(.*-)?ld(\\.\\w+)?|lld(-\\d+)?|mold|collect2"),
    /** The other programs that only turn code into code. */
    BINARY_TOOL("(.*-)?(as|ar|ranlib|strip|objcopy|objdump|nm|readelf)(-\\d+)?|nvcc|ptxas|fatbinary"),
    BUILD_TOOL("g?make|ninja(-build)?"),
    CMAKE("cmake"),
    GIT("git(-.*)?"),
    LAUNCHER(String.join("|", Programs.COMPILER_LAUNCHERS)),
    OTHER("(?s).*");

    private final String names;

    Role(String names) {
        this.names = names;
    }

    static Role of(String program) {
        return Stream.of(values())
                .filter(role -> program.matches(role.names))
                .findFirst()
                .orElseThrow();
    }
}
