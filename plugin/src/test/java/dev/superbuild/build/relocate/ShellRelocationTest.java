package dev.superbuild.build.relocate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellRelocationTest {
    private static final List<String> PIECES = List.of(
            "printf '%s\\n' -IROOT/a",
            "printf '%s\\n' \"ROOT/b it's\" 'ROOT \"c\"'",
            "printf '%s\\n' 'two\nlines ROOT'",
            "# it's a comment on ROOT",
            "printf '%s\\n' $'it\\'s ROOT\\t'",
            "cat <<'END'\n-IROOT/include $HOME `x` \\$ \\\nit's\nEND",
            "cat <<END\nit's ROOT $((1<<2))\nEND",
            "cat <<-\\E | cat\n\tROOT $1\n\tE",
            "cat <<'A'; cat <<\"B\"\nROOT $a\nA\n$b ROOT\nB",
            "cat <<'END'\nit's $plain\nEND",
            "printf '%s\\n' \"$(printf %s 'ROOT/d' \"ROOT/e\")\"",
            "printf '%s\\n' \"${unset:-ROOT}\" $((1 << 3)) $#",
            "case x in x) printf '%s\\n' ROOT/f ;; esac");

    @TempDir
    Path temp;

    @Test
    void aScriptPrintsWhatItDidButForTheRoot() throws IOException {
        Random random = new Random(7);
        for (int round = 0; round < 60; round++) {
            String script = random.ints(4, 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(joining("\n", "", "\n"))
                    .replace("ROOT", "/old/sdk");
            String relocated = ShellRelocation.apply(script, new SdkRoots(List.of("/old/sdk")).inText());

            assertThat(Project.exec(temp, "bash", "-c", ShellRelocation.VARIABLE + "='/new $dk *'\n" + relocated))
                    .as(relocated)
                    .isEqualTo(Project.exec(temp, "bash", "-c", script).replace("/old/sdk", "/new $dk *"));
        }
    }
}
