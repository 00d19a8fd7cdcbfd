package dev.superbuild.plan;

import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import java.nio.file.Path;
import java.util.List;

/** Where everything lies below the output folder. */
public record Layout(Path directory) {
    public static final String BUILD = "build";
    public static final String STAGE = "stage";
    static final String DIST = "dist";
    static final String SOURCE_COPY = "source";
    static final String DOWNLOAD = "download";
    static final List<String> OWN_FOLDERS = List.of(BUILD, STAGE, DIST, SOURCE_COPY, DOWNLOAD);

    /** The guard of all that lies here. */
    public OwnedFolder owner() {
        return OwnedFolder.exclusive(directory);
    }

    public Path tree() {
        return directory.resolve("tree");
    }

    public Path sdk() {
        return directory.resolve("dist");
    }

    public Path archives() {
        return directory.resolve("artifacts");
    }

    public Path testData() {
        return directory.resolve("test-data");
    }

    Path testData(String suite) {
        return testData().resolve(suite + ".data");
    }

    public Path archiveState() {
        return directory.resolve("state/archives");
    }

    public Path state(String file) {
        return directory.resolve("state").resolve(file);
    }

    /** Every folder that goals write to. */
    public List<Path> all() {
        return List.of(directory.resolve("state"), tree(), sdk(), archives(), testData(), directory.resolve("logs"));
    }

    /** The folders of the subproject with this name and directory. */
    public Folders of(String name, String treeDirectory) {
        Path home = PathNames.resolve(tree(), treeDirectory);
        return new Folders(
                owner(),
                home.resolve(BUILD),
                home.resolve(STAGE),
                home.resolve(DIST),
                home.resolve(SOURCE_COPY),
                home.resolve(DOWNLOAD),
                state("subprojects").resolve(name),
                directory.resolve("logs").resolve(name));
    }

    /** All that one subproject writes. */
    public record Folders(
            OwnedFolder owner,
            Path build,
            Path stage,
            Path dist,
            Path sourceCopy,
            Path download,
            Path state,
            Path logs) {
        /** State comes first, so that whatever an interrupted removal leaves is not trusted. */
        public List<Path> all() {
            return List.of(state, build, stage, dist, sourceCopy, download, logs);
        }

        /** While this file exists, the stage is built and not restored. */
        public Path expungedMark() {
            return state.resolve("expunged");
        }

        public Path log(String step) {
            return logs.resolve(step + ".log");
        }
    }
}
