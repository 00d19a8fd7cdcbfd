package dev.superbuild.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogLinesTest {
    @TempDir
    Path temp;

    private List<String> lines(String text) throws IOException {
        List<String> all = new ArrayList<>();
        try (LogLines lines = LogLines.of(Files.writeString(temp.resolve("log"), text))) {
            for (String line = lines.next(); line != null; line = lines.next()) {
                all.add(line);
            }
        }
        return all;
    }

    @Test
    void linesEndWhereTheJdkEndsThem() throws IOException {
        Random random = new Random(3);
        for (int round = 0; round < 30; round++) {
            String text = random.ints(random.nextInt(20_000), 0, 4)
                    .mapToObj(List.of("a", "é", "\r", "\n")::get)
                    .collect(joining());

            assertThat(lines(text)).isEqualTo(text.lines().toList());
        }
    }

    @Test
    void aHugeLineKeepsBothOfItsEnds() throws IOException {
        List<String> lines = lines("start" + "x".repeat(5_000_000) + "error: late\nnext");

        assertThat(lines).hasSize(2).endsWith("next");
        assertThat(lines.getFirst()).startsWith("start").endsWith("error: late").hasSizeLessThan(10_000);
    }
}
