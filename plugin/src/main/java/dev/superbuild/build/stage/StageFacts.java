package dev.superbuild.build.stage;

import dev.superbuild.files.Digest;
import dev.superbuild.files.StateFile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a build learned of the stage that it made.
 *
 * @param digest of the stage itself
 * @param whole false if only what the stage needs was built, and not the tests
 * @param hasTests false if ctest would find nothing to run
 */
public record StageFacts(Digest digest, List<Lookup> lookups, boolean whole, boolean hasTests) {
    /** Spells the places of the lookups in another way. */
    public StageFacts withPaths(UnaryOperator<String> spell) {
        return new StageFacts(
                digest,
                lookups.stream()
                        .map(each -> new Lookup(each.kind(), each.name(), spell.apply(each.foundOnHost())))
                        .toList(),
                whole,
                hasTests);
    }

    public static StageFacts read(DataInputStream in) throws IOException {
        Digest digest = Digest.read(in);
        List<Lookup> lookups = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            lookups.add(new Lookup(
                    Lookup.Kind.valueOf(StateFile.readText(in)), StateFile.readText(in), StateFile.readText(in)));
        }
        return new StageFacts(digest, lookups, in.readBoolean(), in.readBoolean());
    }

    public void write(DataOutputStream out) throws IOException {
        digest.write(out);
        out.writeInt(lookups.size());
        for (Lookup lookup : lookups) {
            StateFile.writeText(out, lookup.kind().name());
            StateFile.writeText(out, lookup.name());
            StateFile.writeText(out, lookup.foundOnHost());
        }
        out.writeBoolean(whole);
        out.writeBoolean(hasTests);
    }
}
