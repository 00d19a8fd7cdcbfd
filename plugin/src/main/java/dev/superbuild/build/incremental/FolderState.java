package dev.superbuild.build.incremental;

import com.google.gson.Gson;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.steps.Configuration;
import dev.superbuild.cmake.Hook;
import dev.superbuild.files.Digest;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.StateFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a build folder. It is kept true through failures and kills, so that hours of finished work
 * survive them. It lies in the folder and goes with it.
 */
final class FolderState {
    private static final Gson JSON = new Gson();

    /** The declared inputs that the folder was last configured for. */
    Inputs settings = new Inputs();

    /** No product of a command that is not stale stems from other values than these. */
    final InputTable table = new InputTable();

    /** Configure, install, and each command of the build by its first output. */
    final Map<String, CommandRecord> commands = new HashMap<>();

    /** The variables that the project's files were seen to name while they were set, and that so reach its commands. */
    final Set<String> namedVariables = new HashSet<>();

    /** Products that were removed. One that comes back the same gets its time back, so that nothing is recompiled for it. */
    final Map<String, Product> removed = new HashMap<>();

    /** The folder as the last step left it. */
    Snapshot snapshot = new Snapshot(Map.of());

    @Nullable
    Configuration configuration;

    boolean copiedSource;

    /** Whether configure has just shown that the folder needs a copy of the source. It is not kept. */
    boolean needsCopy;

    /** Whether something is wrong that only an empty folder puts right. */
    boolean spoiled;

    /** Whether the default targets were built, and nothing has changed since. */
    boolean built;

    /** The digest of the stage that was installed from the products as they now are. */
    Digest staged = Inputs.ABSENT;

    /** Whether the build tool has started since the snapshot. */
    boolean building;

    /** What a file held, and its modification time. */
    record Product(long hash, long modified) {}

    private static StateFile file(Path build) {
        return new StateFile(build.resolve(Hook.FOLDER).resolve("record"), 6);
    }

    /** Removes the record, and only then the folder, so that a part of the folder is never trusted. */
    static void wipe(OwnedFolder owner, Path build) throws IOException {
        owner.delete(file(build).file());
        owner.delete(build);
    }

    BitSet usedInputs() {
        BitSet used = new BitSet();
        for (CommandRecord command : commands.values()) {
            for (int number : command.inputs) {
                used.set(number);
            }
        }
        return used;
    }

    void write(Path build) throws IOException {
        file(build).write(OwnedFolder.exclusive(build), out -> {
            settings.write(out);
            int[] renumbered = table.write(out, usedInputs());
            out.writeInt(commands.size());
            for (Map.Entry<String, CommandRecord> command : commands.entrySet()) {
                StateFile.writeText(out, command.getKey());
                command.getValue().write(out, renumbered);
            }
            StateFile.writeTexts(out, namedVariables);
            out.writeInt(removed.size());
            for (Map.Entry<String, Product> product : removed.entrySet()) {
                StateFile.writeText(out, product.getKey());
                out.writeLong(product.getValue().hash);
                out.writeLong(product.getValue().modified);
            }
            snapshot.write(out);
            StateFile.writeText(out, JSON.toJson(configuration));
            out.writeBoolean(copiedSource);
            out.writeBoolean(built);
            out.writeBoolean(spoiled);
            out.writeBoolean(building);
            staged.write(out);
        });
    }

    static Optional<FolderState> read(Path build) throws IOException {
        return file(build).read(in -> {
            FolderState state = new FolderState();
            state.settings = Inputs.read(in);
            state.table.read(in);
            for (int left = in.readInt(); left > 0; left--) {
                state.commands.put(StateFile.readText(in), CommandRecord.read(in));
            }
            state.namedVariables.addAll(StateFile.readTexts(in));
            for (int left = in.readInt(); left > 0; left--) {
                state.removed.put(StateFile.readText(in), new Product(in.readLong(), in.readLong()));
            }
            state.snapshot = Snapshot.read(in);
            state.configuration = JSON.fromJson(StateFile.readText(in), Configuration.class);
            state.copiedSource = in.readBoolean();
            state.built = in.readBoolean();
            state.spoiled = in.readBoolean();
            state.building = in.readBoolean();
            state.staged = Digest.read(in);
            if (state.usedInputs().length() > state.table.size()) {
                throw new EOFException();
            }
            return state;
        });
    }
}
