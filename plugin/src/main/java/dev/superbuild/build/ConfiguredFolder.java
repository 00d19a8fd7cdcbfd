package dev.superbuild.build;

import dev.superbuild.build.incremental.BuildFolder;
import dev.superbuild.build.incremental.TestSite;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.build.stage.Stage;
import dev.superbuild.build.steps.ConfigureReads;
import dev.superbuild.build.steps.Targets;
import dev.superbuild.build.steps.Toolbox;
import dev.superbuild.build.steps.Workbench;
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
    private final Toolbox tools;
    private final PlannedSubproject subproject;
    private final BuildFolder folder;
    private final Optional<Inputs> discovered;

    ConfiguredFolder(Toolbox tools, PlannedSubproject subproject, BuildFolder folder, Optional<Inputs> discovered) {
        this.discovered = discovered;
        this.tools = tools;
        this.subproject = subproject;
        this.folder = folder;
    }

    public PlannedSubproject subproject() {
        return subproject;
    }

    public Path path() {
        return folder.path();
    }

    /** The folder that the build reads sources from: the source itself, or its copy. */
    public Path source() {
        return folder.source();
    }

    /** The files there, relative to it. */
    public Stream<String> sourceFiles() {
        return folder.sources().entries().values().stream()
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
        return folder.configuration().reads();
    }

    public boolean wasWrittenByConfigure(String relativePath) {
        return folder.wasWrittenByConfigure(relativePath);
    }

    public List<InstallRule> installRules() throws IOException {
        return subproject.install()
                ? InstallRules.read(path(), folder.configuration().prefix())
                : List.of();
    }

    /** The files and links of its stage; none if this run did not need the stage. */
    public List<String> staged() {
        return !tools.stages().has(subproject.name())
                ? List.of()
                : tools.stages().stage(subproject.name()).items().stream()
                        .filter(item -> !item.entry().isFolder())
                        .map(Stage.Item::path)
                        .toList();
    }

    public Map<String, String> environment() throws IOException {
        return folder.environment();
    }

    public Launcher launcher() {
        return tools.launcher();
    }

    /** Builds these files of a Ninja build, and what they need. */
    public void build(String step, Collection<String> outputs) throws IOException {
        if (!outputs.isEmpty()) {
            folder.build(step, new Targets.Outputs(outputs));
        }
    }

    /** With its {@code test_targets}. A stage can be up to date while its build folder is not. */
    public void buildAll() throws IOException {
        folder.buildAll();
    }

    /** See {@link BuildFolder#watch}. */
    public Optional<Watch> watch() {
        return folder.watch();
    }

    /** See {@link BuildFolder#testSite}. */
    public TestSite testSite() throws IOException {
        return folder.testSite();
    }

    /** What all its products were made from beyond the declared inputs. Nothing unless all were built, and that is known for sure. */
    public Optional<Inputs> discovered() {
        return discovered;
    }

    public Workbench workbench() throws IOException {

        return Workbench.of(tools, subproject, folder.configuration().buildType(), folder.lendToTests());
    }
}
