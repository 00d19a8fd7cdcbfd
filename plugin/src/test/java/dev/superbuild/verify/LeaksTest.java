package dev.superbuild.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Archives;
import dev.superbuild.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LeaksTest {
    @TempDir
    Path root;

    private List<String> findings(String file, String text) throws IOException {
        Archives.of("s")
                .file("s/lib/libown.so", "")
                .file("s/" + file, text.replace("\\n", "\n"))
                .write(root.resolve("archives"), "a_dev_generic");
        return Runs.from(new Project(root), root.resolve("archives"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.pc      | prefix=/usr
            a.pc      | prefix=/sdk
            a.pc      | Libs: -L/data/x/lib -la
            a.pc      | Cflags: -I/usr/local/include/a
            a.la      | libdir='/opt/a/lib'
            a.cmake   | set(_IMPORT_PREFIX "/usr/local")
            a.cmake   | INTERFACE_INCLUDE_DIRECTORIES "${_IMPORT_PREFIX}/lib;/srv/a/include"
            a.cmake   | INTERFACE_LINK_LIBRARIES "$<LINK_ONLY:C:/a/b.lib>"
            a.cmake   | set(A_INCLUDE_DIR "/tmp/x/include")
            a.cmake   | include(/home/ci/a/b.cmake)
            a.cmake   | message("# /therock/output/build/core/dist")
            a.cmake   | list(APPEND all /opt/a/lib/libown.so)
            a-config  | #!/bin/sh\\nprefix="/usr/local"
            tool      | #!/bin/sh\\nexec /dev/null/sdk/bin/real "$@"
            tool      | #!/bin/sh\\n: ${A_HOME:-/__w/a/a/out}
            tool      | #!/usr/bin/python3\\na = \"""\\n\"""\\nopen("/home/ci/a/b")
            tool      | #!/usr/bin/python3\\nflags = other + "/home/ci/a/b"
            tool      | #!/bin/sh\\nsleep 1; . "/opt/a/lib/libown.so"
            tool      | #!/opt/venv/bin/python\\n
            tool      | #!/usr/bin/env python3\\nsys.path.append('/var/lib/jenkins/job/build')
            """)
    void findsThePathsOfAnUnknownBuild(String file, String text) throws IOException {
        assertThat(findings(file, text)).containsExactly("leak " + file);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.pc        | prefix=${pcfiledir}/../..\\nCflags: -I${prefix}/include -I/usr/include/libdrm
            a.pc        | URL: https://example.org/home/a/build/b
            a.cmake     | # from /home/ci/a/build\\n#[=[\\n/home/ci/a/b\\n]=]
            a.cmake     | if(_IMPORT_PREFIX STREQUAL "/")
            a.cmake     | INTERFACE_COMPILE_OPTIONS "/utf-8;/std:c++17;$<$<CONFIG:Debug>:/W4>"
            a.cmake     | INTERFACE_LINK_LIBRARIES "/usr/lib/libm.so;$<TARGET_FILE_DIR:a>/x/y"
            FindB.cmake | find_path(B b.h PATHS /opt/local/include /sw/include)
            tool        | #!/bin/sh\\ncat /etc/os-release >/dev/null 2>/tmp/log.$$
            tool        | #!/bin/sh\\nexec "$(dirname "$0")"/../lib/build/x "$here"/home/a/b
            tool        | #!/bin/sh\\nsed -e '/start/d' -e 's/home/a/b/'
            tool        | #!/usr/bin/python3\\n\"""Try --out /path/to/build\\n\"""
            tool        | #!/usr/bin/perl\\n=head1 EXAMPLE\\ntool -L/opt/net/lib\\n=cut
            tool        | #!/usr/bin/python3\\nopen(dirname(__file__) + "/../../lib/libown.so")
            tool        | #!/usr/bin/python3\\nopen(top + '/x/lib/libown.so'); top += "/a/build/b"
            tool        | #!/usr/bin/perl\\nuse lib $Bin . "/x/lib/libown.so";
            notes.txt   | built in /home/ci/a/build
            """)
    void leavesOtherPathsAlone(String file, String text) throws IOException {
        assertThat(findings(file, text)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", " /a", "/a", "#[", "#[=", "\"", " -I/a/b", "\nIMPORTED_LOCATION \"", " "})
    @Timeout(60)
    void aHugeRepetitiveFileIsScannedToItsEnd(String piece) throws IOException {
        assertThat(findings("a.cmake", piece.repeat(3_000_000 / piece.length()) + "\n]=]\ninclude(/home/ci/a/b)"))
                .containsExactly("leak a.cmake");
    }
}
