package dev.superbuild.plan;

import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.manifest.Manifest;
import dev.superbuild.manifest.Names;
import dev.superbuild.manifest.Source;
import dev.superbuild.manifest.Subproject;
import dev.superbuild.manifest.Subproject.ListKey;
import dev.superbuild.manifest.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Turns a subproject's active settings into plain values, and checks that the files they name are there. */
record SubprojectPlanner(
        Manifest manifest,
        Layout layout,
        Directories directories,
        Replacer replacer,
        Toolchains toolchains,
        String target,
        List<PlannedTestData> testData,
        Optional<JavaSide> java,
        Problems problems) {

    PlannedSubproject plan(ActiveSettings settings, String reason) {
        Subproject subproject = settings.subproject();
        String directory = directories.of(subproject.name());
        Layout.Folders folders = layout.of(subproject.name(), directory);
        Map<String, String> env = new TreeMap<>();
        settings.env().forEach((name, value) -> env.put(name, replacer.replace(value)));
        List<String> cmakeArgs = new ArrayList<>(replaced(settings, ListKey.CMAKE_ARGS));
        List<Path> cmakeIncludes = new ArrayList<>(
                settings.list(ListKey.CMAKE_INCLUDES).stream().map(this::file).toList());
        java.filter(side -> !subproject.isDownstreamCheck())
                .ifPresent(side -> side.addTo(
                        cmakeArgs, cmakeIncludes, env, manifest.subprojects().size() == 1));
        Optional<Source.Remote> remote =
                subproject.source() instanceof Source.Remote elsewhere ? Optional.of(elsewhere) : Optional.empty();
        return new PlannedSubproject(
                subproject.name(),
                subproject.position(),
                reason,
                subproject.source() instanceof Source.Folder local ? source(local.path()) : folders.download(),
                remote.flatMap(Source.Remote::subdir).map(this::subdir).orElse(""),
                remote.map(this::remote),
                directory,
                folders,
                toolchains.plan(settings, target),
                settings.preset().map(replacer::replace).filter(name -> !name.isEmpty()),
                List.copyOf(cmakeArgs),
                List.copyOf(cmakeIncludes),
                env,
                ActiveSettings.names(settings.buildDeps()),
                ActiveSettings.names(settings.runtimeDeps()),
                replaced(settings, ListKey.TARGETS),
                replaced(settings, ListKey.TEST_TARGETS),
                replaced(settings, ListKey.INSTALL_COMPONENTS),
                inputs(settings),
                replaced(settings, ListKey.SYSTEM_PACKAGES),
                subproject.install(),
                subproject.copySource() || remote.isPresent(),
                subproject.jobs(),
                subproject.install() ? List.of(folders.stage()) : foldersInBuild(directory),
                ActiveSettings.names(subproject.consumes()));
    }

    private RemoteSource remote(Source.Remote source) {
        String pin = replacer.replace(source.pin());
        if (!source.git() && !pin.isEmpty() && !pin.matches("\\p{XDigit}{64}")) {
            problems.add(
                    source.pin().position(), "this is not a SHA-256.", "Give the 64 digits that sha256sum prints.");
        }
        return new RemoteSource(
                source.url().position(),
                source.git(),
                replacer.replace(source.url()),
                source.git() ? pin : pin.toLowerCase(Locale.ROOT),
                source.patches().stream().map(this::file).toList());
    }

    private String subdir(Text text) {
        String folder = replacer.replace(text);
        return folder.isEmpty() || folder.equals(".")
                ? ""
                : Names.treeFolder(new Text(folder, text.position()), problems);
    }

    private List<String> replaced(ActiveSettings settings, ListKey key) {
        return settings.list(key).stream().map(replacer::replace).toList();
    }

    private List<Path> foldersInBuild(String directory) {
        return manifest.descriptors().stream()
                .flatMap(descriptor -> descriptor.folders().stream())
                .filter(folder -> PathNames.isWithin(folder, directory + "/" + Layout.BUILD))
                .distinct()
                .map(folder -> PathNames.resolve(layout.tree(), folder))
                .toList();
    }

    private Path source(Text text) {
        Path folder = path(text);
        if (!text.value().isEmpty() && !isBuilt(folder) && !Files.isRegularFile(folder.resolve("CMakeLists.txt"))) {
            problems.add(
                    text.position(),
                    folder + (Files.isDirectory(folder) ? " has no CMakeLists.txt." : " does not exist."),
                    "\"source\" is relative to the manifest. If it is a git submodule, run: git submodule update --init");
        }
        return folder;
    }

    private Path file(Text text) {
        Path file = path(text);
        if (!isBuilt(file) && !Files.exists(file)) {
            problems.add(
                    text.position(), file + " does not exist.", "Correct the path; it is relative to the manifest.");
        }
        return file;
    }

    private List<String> inputs(ActiveSettings settings) {
        List<String> inputs = new ArrayList<>(
                settings.list(ListKey.INPUTS).stream().map(this::input).toList());
        for (PlannedTestData suite : testData) {
            inputs.addAll(suite.inputsOf(settings));
        }
        return List.copyOf(inputs);
    }

    private String input(Text text) {
        boolean pattern = text.value().contains("*") || text.value().contains("?");
        if (!pattern) {
            return PathNames.text(file(text));
        }
        Glob glob = new Glob(replacer.replace(text));
        Path start = PathNames.resolve(manifest.root(), glob.literalPrefix()).normalize();
        String rest = glob.toString().substring(glob.literalPrefix().length());
        return PathNames.text(start) + (rest.startsWith("/") ? "" : "/") + rest;
    }

    private Path path(Text text) {
        String value = replacer.replace(text);
        if (value.chars().anyMatch(c -> c < ' ' || c == ';' || c == '\\')) {
            problems.add(
                    text.position(),
                    "CMake cannot use a path with a backslash, a semicolon or a control character.",
                    "Separate folders with forward slashes.");
            return layout.tree();
        }
        return PathNames.resolve(manifest.root(), value).normalize();
    }

    private boolean isBuilt(Path path) {
        return path.startsWith(layout.tree()) || path.startsWith(layout.testData());
    }
}
