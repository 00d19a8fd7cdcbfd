package dev.superbuild.mojo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class EclipseMetadataTest {
    @Test
    void everyGoalThatAPomMayBindIsCovered() throws IOException {
        List<String> goals = goals("maven/plugin.xml").stream()
                .filter(goal -> !List.of("help", "init").contains(goal))
                .toList();

        assertThat(goals("m2e/lifecycle-mapping-metadata.xml")).containsExactlyInAnyOrderElementsOf(goals);
    }

    private static List<String> goals(String file) throws IOException {
        return Pattern.compile("<goal>(.*?)</goal>")
                .matcher(Files.readString(Path.of("target/classes/META-INF", file)))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
