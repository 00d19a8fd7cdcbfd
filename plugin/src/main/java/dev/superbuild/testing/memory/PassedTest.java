package dev.superbuild.testing.memory;

import dev.superbuild.files.Digest;
import dev.superbuild.files.StateFile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** What is remembered of one test that passed. */
public record PassedTest(String name, Digest definition, double seconds, String output) {
    void write(DataOutputStream out) throws IOException {
        StateFile.writeText(out, name);
        definition.write(out);
        out.writeDouble(seconds);
        StateFile.writeText(out, output);
    }

    static PassedTest read(DataInputStream in) throws IOException {
        return new PassedTest(StateFile.readText(in), Digest.read(in), in.readDouble(), StateFile.readText(in));
    }
}
