package dev.superbuild.testing.listing;

import dev.superbuild.files.Digest;
import dev.superbuild.files.StateFile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * A test as ctest lists it.
 *
 * @param number ctest's own, which unlike a name is unique and unlike a regular expression has no limit on length
 * @param after the tests that it runs after
 * @param requires the fixtures that it needs
 * @param serves the fixtures that it sets up or cleans up
 * @param definition stands for its command and properties
 */
public record CtestTest(
        int number,
        String name,
        Set<String> labels,
        Set<String> after,
        Set<String> requires,
        Set<String> serves,
        boolean disabled,
        Demand demand,
        Digest definition) {
    public void write(DataOutputStream out) throws IOException {
        out.writeInt(number);
        StateFile.writeText(out, name);
        for (Set<String> names : List.of(labels, after, requires, serves)) {
            StateFile.writeTexts(out, names);
        }
        out.writeBoolean(disabled);
        out.writeInt(demand.processors());
        out.writeInt(demand.jobsOfWidest());
        StateFile.writeTexts(out, demand.resources());
        definition.write(out);
    }

    public static CtestTest read(DataInputStream in) throws IOException {
        return new CtestTest(
                in.readInt(),
                StateFile.readText(in),
                StateFile.readTexts(in),
                StateFile.readTexts(in),
                StateFile.readTexts(in),
                StateFile.readTexts(in),
                in.readBoolean(),
                new Demand(in.readInt(), in.readInt(), StateFile.readTexts(in)),
                Digest.read(in));
    }
}
