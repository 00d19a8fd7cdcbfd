package dev.superbuild.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.RecordingConsole;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
    @Test
    void aLongStepKeepsSayingSoAndAShortOneIsSilent() throws IOException {
        RecordingConsole console = new RecordingConsole();

        assertThat(Heartbeat.during("Short", console, () -> 1)).isOne();
        Heartbeat.during("Long", Duration.ofMillis(5), console, () -> {
            while (console.infos.size() < 2) {
                Thread.onSpinWait();
            }
            return 2;
        });

        assertThat(console.infos).allMatch(line -> line.matches("Long, \\d+ s"));
    }
}
