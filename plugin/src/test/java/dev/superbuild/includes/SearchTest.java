package dev.superbuild.includes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    private Sources sources;

    @BeforeEach
    void prepare(@TempDir Path temporary) throws IOException {
        Needs.program("gcc");
        sources = Sources.in(temporary);
    }

    @Test
    void aHeaderThatWouldShadowAnotherIsTouchedButOneBehindItIsNot() throws IOException {
        sources.headers("b/lib/x.h", "c/lib/x.h").write("src/main.c", "#include \"lib/x.h\"\n");

        Reads reads = sources.scanExactly("src/main.c", "gcc -Iabsent -I b -Ic");

        assertThat(List.of("src/main.c", "src/lib/x.h", "absent/lib/x.h", "b/lib/x.h"))
                .allMatch(name -> reads.touches(sources.path(name)));
        assertThat(List.of("c/lib/x.h", "b/x.h", "lib/x.h")).noneMatch(name -> reads.touches(sources.path(name)));
        assertThat(reads.unresolved()).isEmpty();
    }

    @Test
    void aMissingHeaderIsUnresolvedUnlessItIsOnlyTestedFor() throws IOException {
        sources.write("main.c", "#include <made.h>\n#if __has_include(<maybe.h>)\n#elif 0\n#include <off.h>\n#endif\n");

        Reads reads = sources.scan("main.c", "gcc -Igenerated");

        assertThat(sources.own(reads.unresolved().stream())).containsExactly("generated/made.h");
        assertThat(reads.touches(sources.path("generated/maybe.h"))).isTrue();
        assertThat(reads.touches(sources.path("generated/off.h"))).isFalse();
    }

    @Test
    void aMissingSourceIsUnresolved() throws IOException {
        Reads reads = sources.scan("generated/main.c", "gcc");

        assertThat(reads.unresolved()).containsExactly(sources.path("generated/main.c"));
        assertThat(reads.touches(sources.path("generated/main.c"))).isTrue();
    }

    @Test
    void aLinkedHeaderIsTouchedUnderEachOfItsNames() throws IOException {
        sources.headers("store/last.h", "deep/up.h", "deep/real/near.h")
                .write("store/last.h", "#include \"near.h\"\n#include \"../up.h\"\n")
                .write("main.c", "#include <first.h>\n#if __has_include(<dangling.h>)\n#endif\n");
        Files.createSymbolicLink(sources.root().resolve("linked"), Path.of("deep/real"));
        Files.createSymbolicLink(sources.root().resolve("linked/first.h"), Path.of("../../middle.h"));
        Files.createSymbolicLink(sources.root().resolve("middle.h"), Path.of("store/last.h"));
        Files.createSymbolicLink(sources.root().resolve("linked/dangling.h"), Path.of("../../gone/deleted.h"));

        Reads reads = sources.scanExactly("main.c", "gcc -Ilinked");

        assertThat(List.of("linked/first.h", "deep/real/first.h", "middle.h", "store/last.h", "gone/deleted.h"))
                .allMatch(name -> reads.touches(sources.path(name)));
    }

    @Test
    void namesNeedNotBeAscii() throws IOException {
        sources.headers("größe/maß 2.h").write("main.c", "#include \"größe/maß 2.h\"\n");

        assertThat(sources.own(sources.scan("main.c", "gcc").files())).containsExactly("größe/maß 2.h", "main.c");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-idirafter a -isystem b -I c -iquote d",
                "-I a -I b -isystem a",
                "-I a -I b -I ./a/ -I c",
                "-iquote a -I a -I b",
                "-iquote b -I a -isystem b",
                "-nostdinc -Wp,-Ia -Ib",
                "--sysroot=. -isystem =/b -I a",
                "-iprefix ./ -iwithprefix a -I b",
                "--include-directory=b -Xpreprocessor -Ia"
            })
    void foldersAreSearchedInTheCompilersOrder(String flags) throws IOException {
        // Each header names the one before it, so that a wrong order or a repeat shows as another file.
        for (String folder : List.of("a", "b", "c", "d")) {
            sources.headers("after/" + folder + ".h", "after/" + folder + folder + ".h")
                    .write(folder + "/x.h", """
                            #ifdef BEFORE
                            #include BEFORE
                            #undef BEFORE
                            #endif
                            #ifdef SEEN_@
                            #include "../after/@@.h"
                            #endif
                            #define SEEN_@
                            #define BEFORE "../after/@.h"
                            #if __has_include_next(<x.h>)
                            #include_next <x.h>
                            #endif
                            """.replace("@", folder));
        }
        sources.write("main.c", "#include \"x.h\"\n");

        assertThat(sources.scanExactly("main.c", "gcc " + flags + " -idirafter after")
                        .files())
                .hasSizeGreaterThan(2);
    }

    @Test
    void cpathComesAfterTheFlags() throws IOException {
        sources.headers("a/x.h", "b/x.h", "b/y.h", "c/y.h").write("main.c", "#include <x.h>\n#include <y.h>\n");
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("CPATH", "later:b");
        List<Compilation> compilations = List.of(sources.compilation("main.c", "gcc -Ia -isystem c"));
        Path state = sources.root().resolve("state");

        Reads before = Scanners.scan(state, environment, compilations).getFirst();
        sources.headers("later/x.h", "later/y.h");
        Reads after = Scanners.scan(state, environment, compilations).getFirst();

        assertThat(sources.own(before.files())).containsExactly("a/x.h", "b/y.h", "main.c");
        assertThat(before.touches(sources.path("later/y.h"))).isTrue();
        assertThat(sources.own(after.files())).containsExactly("a/x.h", "later/y.h", "main.c");
    }
}
