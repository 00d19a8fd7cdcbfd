package dev.superbuild.build;

import com.google.gson.Gson;
import dev.superbuild.cmake.Hook;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.StateFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a build folder has seen. Unlike a {@link StageRecord}, it is kept true through failures and kills, so that
 * hours of finished work survive them. It lies in the folder and goes with it.
 *
 * @param inputs no output in the folder stems from other values than these
 */
record FolderRecord(Inputs inputs, Details details) {
    private static final Gson JSON = new Gson();

    /** What was going on when the record was last written. */
    enum Activity {
        CONFIGURING,
        BUILDING,
        IDLE,
        /** Idle, and built since the last change. */
        BUILT
    }

    /**
     * @param since when the activity began, by the file system's clock
     * @param products what configure wrote
     * @param outputs of all build commands
     */
    record Details(
            Activity activity,
            long since,
            boolean copiedSource,
            @Nullable Configuration configuration,
            Map<String, ConfigureProducts.Product> products,
            Set<String> outputs) {}

    static FolderRecord fresh(Inputs inputs, boolean copiedSource) {
        return new FolderRecord(inputs, new Details(Activity.IDLE, 0, copiedSource, null, Map.of(), Set.of()));
    }

    private static StateFile file(Path buildFolder) {
        return new StateFile(buildFolder.resolve(Hook.FOLDER).resolve("record"), 4);
    }

    static Optional<FolderRecord> read(Path buildFolder) throws IOException {
        return file(buildFolder)
                .read(in -> new FolderRecord(Inputs.read(in), JSON.fromJson(StateFile.readText(in), Details.class)));
    }

    /** Removes the record, and only then the folder, so that a part of the folder is never trusted. */
    static void wipe(OwnedFolder owner, Path buildFolder) throws IOException {
        owner.delete(file(buildFolder).file());
        owner.delete(buildFolder);
    }

    void write(Path buildFolder) throws IOException {
        file(buildFolder).write(OwnedFolder.exclusive(buildFolder), out -> {
            inputs.write(out);
            StateFile.writeText(out, JSON.toJson(details));
        });
    }

    FolderRecord idle(
            Inputs newInputs,
            Configuration configuration,
            Map<String, ConfigureProducts.Product> products,
            Set<String> outputs) {
        return new FolderRecord(
                newInputs, new Details(Activity.IDLE, 0, details.copiedSource, configuration, products, outputs));
    }

    FolderRecord during(Activity activity, long since) {
        return new FolderRecord(
                inputs,
                new Details(
                        activity,
                        since,
                        details.copiedSource,
                        details.configuration,
                        details.products,
                        details.outputs));
    }
}
