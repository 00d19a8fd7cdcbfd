package dev.superbuild.testing.memory;

import dev.superbuild.files.StateFile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** A variable that a test was found to name only by running it. Later runs give it that variable from the start. */
record LateVariable(String test, String name) {
    void write(DataOutputStream out) throws IOException {
        StateFile.writeText(out, test);
        StateFile.writeText(out, name);
    }

    static LateVariable read(DataInputStream in) throws IOException {
        return new LateVariable(StateFile.readText(in), StateFile.readText(in));
    }
}
