package dev.superbuild.build;

import dev.superbuild.build.Input.Kind;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Takes the present values of one subproject's inputs. */
record InputReader(BuildContext context, PlannedSubproject subproject) {
    /** Compilers read these themselves, or CMake reads them only once for a build folder. */
    private static final Pattern TOOL_VARIABLE = Pattern.compile("CC|CXX|FC|ASM|RC|OBJC|OBJCXX|CUDA(CXX|HOSTCXX|ARCHS)"
            + "|HIP(CXX|HOSTCXX)|(C|CXX|CPP|F|ASM|RC|OBJC|OBJCXX|CUDA|HIP|LD)FLAGS|HIPCC_\\w+|NVCC_\\w+|CPATH"
            + "|(C|CPLUS|OBJC)_INCLUDE_PATH|LIBRARY_PATH|COMPILER_PATH|GCC_EXEC_PREFIX|LD_RUN_PATH|SDKROOT"
            + "|MACOSX_DEPLOYMENT_TARGET|INCLUDE|LIB|SOURCE_DATE_EPOCH|CMAKE_GENERATOR_\\w+");

    private static final Pattern CONFIGURE_VARIABLE = Pattern.compile("CMAKE_\\w+|PKG_CONFIG\\w*");

    private static final Pattern PRESET_VARIABLE = Pattern.compile("\\$p?env\\{(?!PATH})(\\w+)}");

    /** The inputs that are known without building. */
    Inputs declared(Sources sources) throws IOException {
        Inputs inputs = new Inputs();
        addTooling(inputs);
        addSettings(inputs);
        if (subproject.preset().isPresent()) {
            addPreset(sources, inputs);
        }
        for (TreeEntry entry : sources.entries().values()) {
            inputs.put(Kind.SOURCE, entry.path(), context.hashes().of(entry));
            if (entry.isLink()) {
                addLinkTarget(entry.file(), inputs);
            }
        }
        for (String pattern : subproject.inputs()) {
            addFiles(pattern, inputs);
        }
        subproject
                .dependencies()
                .forEach(name ->
                        inputs.put(Kind.DEPENDENCY, name, context.stages().distDigest(name)));
        return inputs;
    }

    /** What a link brings into the source folder counts as part of it. */
    private void addLinkTarget(Path link, Inputs inputs) throws IOException {
        Path target = Files.exists(link) ? link.toRealPath() : link;
        boolean brought = !target.startsWith(subproject.source())
                && !subproject.source().startsWith(target)
                && context.request().ignoredFolders().stream().noneMatch(target::startsWith)
                && !target.startsWith(context.plan().layout().directory());
        if (brought) {
            addFiles(PathNames.text(link), inputs);
        }
    }

    private void addFiles(String pattern, Inputs inputs) throws IOException {
        for (String file : Probes.matches(Files.isDirectory(PathNames.path(pattern)) ? pattern + "/**" : pattern)) {
            probe(new Input(Kind.FILE, file), inputs);
        }
    }

    /** {@code declared}, and the present values of what an earlier build discovered. */
    Inputs withDiscovered(Inputs declared, Inputs earlier) throws IOException {
        Inputs inputs = declared.copy();
        for (Input input : earlier.keys()) {
            if (input.kind().discovered) {
                probe(input, inputs);
            }
        }
        return inputs;
    }

    /** Adds the input's value, and returns its change time. */
    long probe(Input input, Inputs inputs) throws IOException {
        if (input.kind() == Kind.COMPILER && subproject.dependencies().contains(input.key())) {
            inputs.put(input, context.stages().distDigest(input.key()));
            return 0;
        }
        Probes.Reading reading = context.probes().read(input);
        inputs.put(input, reading.value());
        return reading.changed();
    }

    /** Adds what only a build folder depends on: the launcher, and each file of each dependency's dist. */
    void addFolderInputs(Inputs inputs) throws IOException {
        put(
                inputs,
                Input.LAUNCHER.kind(),
                Input.LAUNCHER.key(),
                context.compilerLauncher().command());
        for (String dependency : subproject.dependencies()) {
            for (Stage.Item item : context.stages().dist(dependency)) {
                String key = dependency + "/" + item.path();
                OptionalLong exports = context.stages().exports(item);
                inputs.put(Kind.DEPENDENCY_FILE, key, exports.orElse(item.hash()));
                if (exports.isPresent()) {
                    inputs.put(Kind.LIBRARY_CODE, key, item.hash());
                }
            }
        }
    }

    static boolean isFolderInput(Input input) {
        return input.kind() == Kind.DEPENDENCY_FILE
                || input.kind() == Kind.LIBRARY_CODE
                || input.equals(Input.LAUNCHER);
    }

    private void addTooling(Inputs inputs) throws IOException {
        inputs.put(
                Input.PLACE,
                Fingerprint.of(List.of(
                                context.plan().root(),
                                subproject.source(),
                                subproject.folders().build())
                        .toString()));
        put(
                inputs,
                Kind.TOOLING,
                "its source or directory",
                context.anchors().anchored(PathNames.text(subproject.source()), subproject),
                subproject.directory());
        put(inputs, Kind.TOOLING, "the generator", Configurer.generator(context, subproject));
        put(inputs, Kind.TOOLING, "its env", subproject.env());
        put(inputs, Kind.TOOLING, "copy_source", subproject.copySource());
        put(
                inputs,
                Kind.TOOLING,
                "the toolchain",
                subproject.toolchain().arguments().toArray());
        put(inputs, Kind.TOOLING, "subdir", subproject.subdir());
        Input cmake = new Input(Kind.FILE, PathNames.text(context.cmake()));
        put(
                inputs,
                Kind.TOOLING,
                "CMake",
                cmake.key(),
                context.probes().read(cmake).value());
        context.request().environment().forEach((name, value) -> {
            if (TOOL_VARIABLE.matcher(name).matches()) {
                put(inputs, Kind.TOOLING, "environment variable " + name, value);
            } else if (CONFIGURE_VARIABLE.matcher(name).matches() && !BuildEnvironment.WITHHELD.contains(name)) {
                put(inputs, Kind.SETTING, "environment variable " + name, value);
            }
        });
    }

    /** A preset may set the generator and the compiler, and may read any variable. */
    private void addPreset(Sources sources, Inputs inputs) throws IOException {
        Fingerprint value = new Fingerprint().add(subproject.preset().orElseThrow());
        for (TreeEntry entry : sources.entries().values()) {
            if (entry.isFile()
                    && entry.path().endsWith(".json")
                    && entry.path().toLowerCase(Locale.ROOT).contains("preset")) {
                String text = TextFiles.read(entry.file());
                value.add(text);
                PRESET_VARIABLE
                        .matcher(text)
                        .results()
                        .forEach(match -> value.add(context.anchors()
                                .inText(context.request().environment().getOrDefault(match.group(1), ""))));
            }
        }
        inputs.put(Kind.TOOLING, "the preset", value.value());
    }

    private void addSettings(Inputs inputs) {
        Plan plan = context.plan();
        put(inputs, Kind.SETTING, "the plugin's CMake code", context.hookCode());
        put(inputs, Kind.SETTING, "the build type", plan.buildType());
        put(inputs, Kind.SETTING, "split_debug", plan.splitDebug());
        put(inputs, Kind.SETTING, "cmake_args", subproject.cmakeArgs().toArray());
        put(inputs, Kind.SETTING, "cmake_includes", subproject.cmakeIncludes().toArray());
        put(inputs, Kind.SETTING, "its list of dependencies", subproject.runtimeDeps(), subproject.buildDeps());
        put(inputs, Kind.SETTING, "install", subproject.install());
        put(inputs, Kind.SETTING, "inputs", subproject.inputs().toArray());
        // What a dropped target built would still be there for install rules to find.
        put(inputs, Kind.TOOLING, "targets", subproject.targets().toArray());
        put(
                inputs,
                Kind.STEP,
                "install_components",
                subproject.installComponents().toArray());
    }

    private void put(Inputs inputs, Kind kind, String label, Object... parts) {
        Fingerprint value = new Fingerprint();
        for (Object part : parts) {
            value.add(context.anchors().inText(part.toString()));
        }
        inputs.put(kind, label, value.value());
    }
}
