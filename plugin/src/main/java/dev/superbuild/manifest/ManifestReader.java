package dev.superbuild.manifest;

import static java.util.Objects.requireNonNull;

import dev.superbuild.diagnostics.Position;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.Spelling;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.Glob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads a project's manifest and descriptors. A syntax error in the manifest is thrown. Other errors are added to
 * {@code problems}, and the result then holds what could be read, so that planning can add its own to the same report.
 */
public final class ManifestReader {
    /** Of a manifest or a descriptor. */
    public static final int MAX_FILE_BYTES = 8 << 20;

    static final int MAX_SUBPROJECTS = 20_000;

    private final Path root;
    private final Problems problems;

    private ManifestReader(Path root, Problems problems) {
        this.root = root;
        this.problems = problems;
    }

    public static Manifest read(Path file, Problems problems) throws IOException {
        Table table = Table.parse(file, String.valueOf(file.getFileName()), problems)
                .orElseThrow(() -> new SuperbuildException(problems.toString()));
        return table.read(new ManifestReader(requireNonNull(file.getParent()), problems)::manifest);
    }

    /** For a project without a manifest: the descriptors in {@code root}, and a subproject for each source. */
    public static Manifest implied(Path root, Map<String, String> sources, Problems problems) {
        Map<String, Subproject> subprojects = new LinkedHashMap<>();
        sources.forEach((name, source) ->
                subprojects.put(name, Subproject.plain(name, new Text(source, Position.of("pom.xml")))));
        List<Descriptor> descriptors = new DescriptorSearch(root, problems).read(List.of());
        return new Manifest(
                root,
                Manifest.Build.DEFAULTS,
                Map.of(),
                subprojects,
                Map.of(),
                descriptors,
                Map.of(),
                VerifySettings.DEFAULTS,
                CiSettings.DEFAULTS,
                List.of());
    }

    private Manifest manifest(Table table) {
        Manifest.Build build =
                table.table("build").map(each -> each.read(this::build)).orElse(Manifest.Build.DEFAULTS);
        Map<String, Object> options = table.table("options").map(this::options).orElse(Map.of());
        Map<String, Table> subprojectTables = table.namedTables("subprojects");
        if (subprojectTables.size() > MAX_SUBPROJECTS) {
            throw new SuperbuildException(table.position() + ": more than " + MAX_SUBPROJECTS
                    + " subprojects.\n  Split the build into Maven modules.");
        }
        ConditionReader conditions = new ConditionReader(options, subprojectTables.keySet(), problems);
        Map<String, Subproject> subprojects = new LinkedHashMap<>();
        subprojectTables.forEach((name, each) ->
                subprojects.put(name, each.read(new SubprojectReader(name, conditions, problems)::read)));
        Map<String, Manifest.Artifact> artifacts = new LinkedHashMap<>();
        table.namedTables("artifacts")
                .forEach((name, each) -> artifacts.put(name, each.read(artifact -> artifact(artifact, conditions))));
        Map<String, Toolchain> toolchains = new LinkedHashMap<>();
        table.namedTables("toolchains")
                .forEach((name, each) -> toolchains.put(
                        name, each.read(toolchain -> Toolchain.read(name, toolchain, subprojects.keySet(), problems))));
        List<TestData> testData = new ArrayList<>();
        table.namedTables("test_data")
                .forEach((name, each) -> testData.add(
                        each.read(suite -> TestData.read(name, suite, conditions, subprojects.keySet(), problems))));
        return new Manifest(
                root,
                build,
                options,
                subprojects,
                artifacts,
                new DescriptorSearch(root, problems).read(build.descriptors()),
                toolchains,
                table.table("verify")
                        .map(each -> each.read(ManifestReader::verify))
                        .orElse(VerifySettings.DEFAULTS),
                new CiSettingsReader(conditions, problems).read(table),
                testData);
    }

    private Manifest.Build build(Table table) {
        return new Manifest.Build(
                table.text("type"),
                table.text("target"),
                CiSettingsReader.targets(table, problems),
                table.text("toolchain"),
                table.texts("cmake_args"),
                table.oneOrMoreTexts("descriptors"),
                table.flag("split_debug", false),
                passEnv(table));
    }

    private List<Glob> passEnv(Table table) {
        List<Glob> globs = new ArrayList<>();
        for (Text text : table.oneOrMoreTexts("pass_env")) {
            if (text.value().matches("[\\w*?]+")) {
                globs.add(new Glob(text.value()));
            } else {
                problems.add(
                        text.position(),
                        "\"" + text.value() + "\" is not the name of a variable.",
                        "Write one name or glob in each string, as in [\"NPM_TOKEN\", \"AWS_*\"].");
            }
        }
        return List.copyOf(globs);
    }

    private Map<String, Object> options(Table table) {
        Map<String, Object> options = new LinkedHashMap<>();
        for (String name : table.keys()) {
            Names.checkPlain("an option", name, table.positionOf(name), problems);
            table.scalar(name).ifPresent(value -> options.put(name, value));
        }
        return options;
    }

    private static Manifest.Artifact artifact(Table table, ConditionReader conditions) {
        List<Expectation> expectations = table.tables("expect").stream()
                .map(block -> block.read(each -> new Expectation(
                        each.position(),
                        each.requiredText("component", "\"lib\"")
                                .map(Text::value)
                                .orElse(""),
                        conditions.read(each),
                        each.globs("present"),
                        each.globs("absent"))))
                .toList();
        return new Manifest.Artifact(table.position(), table.flag("target_specific", false), expectations);
    }

    private static VerifySettings verify(Table table) {
        return new VerifySettings(
                table.globs("system_libraries"),
                table.tables("waive").stream()
                        .map(block -> block.read(ManifestReader::waiver))
                        .toList());
    }

    private static Waiver waiver(Table table) {
        Optional<String> check = table.requiredText("check", "\"needed\"").map(Text::value);
        check.filter(name -> !Waiver.CHECKS.contains(name))
                .ifPresent(name -> table.problem(
                        "check", "unknown check \"" + name + "\".", Spelling.suggest(name, Waiver.CHECKS)));
        List<Glob> paths = table.globs("paths");
        if (paths.isEmpty()) {
            table.problem("paths", "the waiver names no paths.", "Add paths = [\"lib/libexample.so*\"].");
        }
        Optional<String> reason =
                table.requiredText("reason", "\"why this is safe\"").map(Text::value);
        reason.filter(String::isBlank)
                .ifPresent(blank -> table.problem("reason", "the waiver's reason is empty.", "Say why this is safe."));
        return new Waiver(table.position(), check.orElse(""), paths, reason.orElse(""));
    }
}
