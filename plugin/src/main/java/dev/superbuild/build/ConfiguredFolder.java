package dev.superbuild.build;

import dev.superbuild.cmake.InstallRule;
import dev.superbuild.cmake.InstallRules;
import dev.superbuild.cmake.NinjaFiles;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A subproject's build folder, configured for its present sources, of which a goal may build all or part. */
public final class ConfiguredFolder {
    private final BuildContext context;
    private final PlannedSubproject subproject;
    private final BuildFolder folder;
    private final Inputs declared;

    ConfiguredFolder(BuildContext context, PlannedSubproject subproject, BuildFolder folder, Inputs declared) {
        this.context = context;
        this.subproject = subproject;
        this.folder = folder;
        this.declared = declared;
    }

    public PlannedSubproject subproject() {
        return subproject;
    }

    public Path path() {
        return folder.path();
    }

    /** The folder that the build reads sources from: the source itself, or its copy. */
    public Path source() {
        return folder.places().source();
    }

    /** The files there, relative to it. */
    public Stream<String> sourceFiles() {
        return folder.places().sources().entries().values().stream()
                .filter(TreeEntry::isFile)
                .map(TreeEntry::path);
    }

    public String generator() {
        return folder.configuration().generator();
    }

    public Optional<NinjaFiles> ninja() {
        return folder.ninja();
    }

    public ConfigureReads configureReads() {
        return folder.configuration().readPaths();
    }

    public boolean wasWrittenByConfigure(String relativePath) {
        return folder.record().details().products().containsKey(relativePath);
    }

    public List<InstallRule> installRules() throws IOException {
        return subproject.install()
                ? InstallRules.read(path(), folder.configuration().prefix())
                : List.of();
    }

    /** The files and links of its stage; none if this run did not need the stage. */
    public List<String> staged() {
        return !context.stages().has(subproject.name())
                ? List.of()
                : context.stages().stage(subproject.name()).items().stream()
                        .filter(item -> !item.entry().isFolder())
                        .map(Stage.Item::path)
                        .toList();
    }

    public Map<String, String> environment() {
        return folder.steps().site().variables();
    }

    public Launcher launcher() {
        return context.launcher();
    }

    /** Builds these files of a Ninja build, and what they need. */
    public void build(String step, Collection<String> outputs) throws IOException {
        if (!outputs.isEmpty()) {
            folder.buildOutputs(step, outputs, declared);
        }
    }

    /** With its {@code test_targets}. A stage can be up to date while its build folder is not. */
    public void buildAll() throws IOException {
        if (folder.record().details().activity() != FolderRecord.Activity.BUILT) {
            folder.build("build", subproject.targets(), declared);
        }
        if (!subproject.testTargets().isEmpty()) {
            folder.build("build-tests", subproject.testTargets(), declared);
        }
    }

    public Workbench workbench() throws IOException {
        folder.refineEnvironment();
        return Workbench.of(context, subproject, folder.configuration().buildType(), folder.steps());
    }
}
