package dev.superbuild.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.files.FileTrees;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JniPageTest {
    @Test
    void eachExampleIsOneThatAnIntegrationTestRuns() throws IOException {
        List<String> tested = new ArrayList<>();
        for (String project : List.of("one-library", "jni", "jni-configured")) {
            for (TreeEntry entry : FileTrees.scan(Path.of("../it/src/it", project))) {
                if (entry.isFile()) {
                    tested.add(comparable(Files.readString(entry.file())));
                }
            }
        }
        List<String> examples = Pattern.compile("(?s)```\\w+\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/jni.md")))
                .results()
                .map(match -> comparable(match.group(1)))
                .toList();

        assertThat(examples).isNotEmpty().allMatch(example -> tested.stream().anyMatch(file -> file.contains(example)));
    }

    private static String comparable(String text) {
        return text.replaceAll("<version>.*</version>|\\s", "");
    }
}
