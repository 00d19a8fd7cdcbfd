package dev.superbuild.build;

import dev.superbuild.build.inputs.Anchors;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Input.Kind;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Probes;
import dev.superbuild.build.inputs.Sources;
import dev.superbuild.build.steps.Toolbox;
import dev.superbuild.cmake.Hook;
import dev.superbuild.files.Digest;
import dev.superbuild.files.FileHashes;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Glob;
import dev.superbuild.files.OutputFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.Resources;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Takes the present values of the inputs that are known without building. */
record DeclaredInputs(Toolbox tools, Anchors anchors, Probes probes, FileHashes hashes) {
    /** Raise it when the same inputs come to give another stage within one version, as when staging repairs more. */
    private static final int STAGING = 3;

    Inputs of(PlannedSubproject subproject, Sources sources) throws IOException {
        Inputs inputs = new Inputs();
        addTooling(subproject, inputs);
        addSettings(subproject, inputs);
        for (TreeEntry entry : sources.entries().values()) {
            inputs.put(Kind.SOURCE, entry.path(), hashes.of(entry));
        }
        for (String pattern : subproject.inputs()) {
            for (String file : matches(Files.isDirectory(PathNames.path(pattern)) ? pattern + "/**" : pattern)) {
                Input input = new Input(Kind.FILE, file);
                inputs.put(input, probes.valueOf(input));
            }
        }
        subproject
                .dependencies()
                .forEach(
                        name -> inputs.put(Kind.DEPENDENCY, name, tools.stages().distDigest(name)));
        return inputs;
    }

    /** The files that an absolute glob matches, outside output folders and git's own. */
    private static List<String> matches(String glob) throws IOException {
        return FileTrees.find(
                Path.of(""),
                new Glob(glob),
                entry -> !entry.isFolder()
                        || (!entry.file().endsWith(".git")
                                && Files.isReadable(entry.file())
                                && !OutputFolder.isMarked(entry.file())));
    }

    private void addTooling(PlannedSubproject subproject, Inputs inputs) throws IOException {
        inputs.put(
                Input.PLACE,
                Digest.of(List.of(
                                tools.plan().root(),
                                subproject.source(),
                                subproject.folders().build())
                        .toString()));
        put(
                inputs,
                Kind.TOOLING,
                "the plugin",
                Resources.text(DeclaredInputs.class, "version.txt"),
                STAGING,
                Hook.code().hashCode());
        put(
                inputs,
                Kind.TOOLING,
                "its source or directory",
                anchors.anchored(PathNames.text(subproject.source()), subproject),
                subproject.directory());
        put(inputs, Kind.TOOLING, "the generator", tools.generatorOf(subproject));
        put(inputs, Kind.TOOLING, "its env", subproject.env());
        put(inputs, Kind.TOOLING, "pass_env", tools.plan().passEnv());
        put(inputs, Kind.TOOLING, "copy_source", subproject.copySource());
        put(
                inputs,
                Kind.TOOLING,
                "the toolchain",
                subproject.toolchain().arguments().toArray());
        put(inputs, Kind.TOOLING, "the preset", subproject.preset());
        put(inputs, Kind.TOOLING, "subdir", subproject.subdir());
        // What a dropped target built would still be there for install rules to find.
        put(inputs, Kind.TOOLING, "targets", subproject.targets().toArray());
        Input cmake = new Input(Kind.FILE, PathNames.text(tools.cmake()));
        put(inputs, Kind.TOOLING, "CMake", cmake.key(), probes.valueOf(cmake));
        probes.toolchainVariables()
                .forEach((name, value) -> put(inputs, Kind.TOOLING, "environment variable " + name, value));
    }

    private void addSettings(PlannedSubproject subproject, Inputs inputs) {
        put(inputs, Kind.SETTING, "the build type", tools.plan().buildType());
        put(inputs, Kind.SETTING, "split_debug", tools.plan().splitDebug());
        put(inputs, Kind.SETTING, "cmake_args", subproject.cmakeArgs().toArray());
        put(inputs, Kind.SETTING, "cmake_includes", subproject.cmakeIncludes().toArray());
        put(inputs, Kind.SETTING, "its list of dependencies", subproject.runtimeDeps(), subproject.buildDeps());
        put(inputs, Kind.SETTING, "install", subproject.install());
        put(inputs, Kind.SETTING, "inputs", subproject.inputs().toArray());
        put(
                inputs,
                Kind.STEP,
                "install_components",
                subproject.installComponents().toArray());
    }

    private void put(Inputs inputs, Kind kind, String label, Object... parts) {
        Digest.Builder value = new Digest.Builder();
        for (Object part : parts) {
            value.add(anchors.inText(part.toString()));
        }
        inputs.put(kind, label, value.build());
    }
}
