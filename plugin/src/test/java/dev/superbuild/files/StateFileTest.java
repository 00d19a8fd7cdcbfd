package dev.superbuild.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateFileTest {
    @ParameterizedTest
    @ValueSource(ints = {-1, 1, Integer.MAX_VALUE})
    void contentOfAnotherLayoutReadsAsAbsent(int number, @TempDir Path folder) throws IOException {
        StateFile state = new StateFile(folder.resolve("state"), 1);
        state.write(OwnedFolder.exclusive(folder), out -> out.writeInt(number));

        assertThat(state.read(StateFile::readText)).isEmpty();
    }
}
