package dev.superbuild.build.incremental;

import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.files.StateFile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** What is known of a command that has run in a build folder. Inputs are numbers of the folder's {@link InputTable}. */
final class CommandRecord {
    private static final int[] NONE = {};

    /** Stands for its command line. */
    long line;

    int[] inputs = NONE;

    /** See {@link Footprint#tracked}. */
    int[] tracked = NONE;

    /** The tracked inputs that have changed. It keeps its products, but must run again and be seen to read these. */
    int[] awaited = NONE;

    final Set<String> files = new HashSet<>();
    final Set<String> folders = new HashSet<>();
    final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    String blindSpot = "";

    /** Whether its products must go, and it must run again. */
    boolean stale;

    /** Whether a nested build has updated its products, instead of making them afresh. */
    boolean updatedInPlace;

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Takes note of inputs that have changed, and returns whether any is its own. */
    boolean notice(BitSet changed) {
        int[] own = IntStream.of(inputs).filter(changed::get).toArray();
        if (own.length > 0 && containsAll(tracked, own)) {
            awaited = union(awaited, own);
        } else if (own.length > 0) {
            stale = true;
        }
        return own.length > 0;
    }

    static boolean containsAll(int[] numbers, int[] wanted) {
        BitSet all = new BitSet();
        IntStream.of(numbers).forEach(all::set);
        return IntStream.of(wanted).allMatch(all::get);
    }

    static int[] union(int[] first, int[] second) {
        BitSet all = new BitSet();
        IntStream.concat(IntStream.of(first), IntStream.of(second)).forEach(all::set);
        return all.stream().toArray();
    }

    void write(DataOutputStream out, int[] renumbered) throws IOException {
        out.writeLong(line);
        for (int[] numbers : List.of(inputs, tracked, awaited)) {
            ByteBuffer bytes =
                    ByteBuffer.allocate(Integer.BYTES * (1 + numbers.length)).putInt(numbers.length);
            for (int number : numbers) {
                bytes.putInt(renumbered[number]);
            }
            out.write(bytes.array());
        }
        StateFile.writeTexts(out, files);
        StateFile.writeTexts(out, folders);
        StateFile.writeTexts(out, traits.stream().map(Trait::name).toList());
        StateFile.writeText(out, blindSpot);
        out.writeBoolean(stale);
        out.writeBoolean(updatedInPlace);
    }

    static CommandRecord read(DataInputStream in) throws IOException {
        CommandRecord command = new CommandRecord();
        command.line = in.readLong();
        command.inputs = readNumbers(in);
        command.tracked = readNumbers(in);
        command.awaited = readNumbers(in);
        command.files.addAll(StateFile.readTexts(in));
        command.folders.addAll(StateFile.readTexts(in));
        StateFile.readTexts(in).forEach(name -> command.traits.add(Trait.valueOf(name)));
        command.blindSpot = StateFile.readText(in);
        command.stale = in.readBoolean();
        command.updatedInPlace = in.readBoolean();
        return command;
    }

    private static int[] readNumbers(DataInputStream in) throws IOException {
        byte[] bytes = in.readNBytes(Integer.BYTES * in.readInt());
        int[] numbers = new int[bytes.length / Integer.BYTES];
        ByteBuffer.wrap(bytes).asIntBuffer().get(numbers);
        return numbers;
    }
}
