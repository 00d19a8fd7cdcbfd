package dev.superbuild.impact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonArray;
import com.google.gson.JsonParser;
import dev.superbuild.Project;
import dev.superbuild.Repository;
import dev.superbuild.goals.MatrixGoal;
import dev.superbuild.goals.RunMemory;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatrixTest {
    private static final String MANIFEST = """
            [options]
            small = false
            label = ""
            [toolchains.own]
            file = "cmake/own.cmake"
            [subprojects.base]
            source = "base"
            inputs = ["data/*.md"]
            [subprojects.extra]
            source = "extra"
            toolchain = "own"
            cmake_args = ["-DTABLE=${root}/app/table.txt"]
            [subprojects.lib]
            source = "lib"
            runtime_deps = ["base"]
            [[subprojects.lib.when]]
            if = { options = { small = false } }
            build_deps = ["extra"]
            cmake_includes = ["cmake/full.cmake"]
            [subprojects.app]
            source = "app"
            runtime_deps = ["lib"]
            [artifacts.lib]
            target_specific = true
            [selections.base]
            artifacts = ["base"]
            [selections.lib]
            artifacts = ["lib"]
            [selections.app]
            paths = ["scripts/app-*"]
            artifacts = ["app"]
            options = { small = true }
            tier = "quick"
            """;

    @TempDir
    Path temp;

    private Project project;
    private Repository repository;
    private Optional<String> since = Optional.of("main");
    private List<String> targets = List.of();
    private Map<String, String> commandLine = Map.of();

    @BeforeEach
    void commitAProjectBelowTheTop() throws IOException {
        project = new Project(temp.resolve("sdk")).manifest(MANIFEST);
        project.write("cmake/own.cmake", "").write("cmake/full.cmake", "");
        for (String name : List.of("base", "extra", "lib", "app")) {
            project.cmake(name, "NONE", "")
                    .write("artifact-" + name + ".toml", "[components.run.\"" + name + "/stage\"]");
        }
        Repository.of(temp);
        repository = new Repository(project.root);
    }

    private List<String> jobs() throws IOException {
        return new MatrixGoal(since, targets, commandLine, Optional.empty())
                .run(project.settings(), new RunMemory(), project.budget, project.console).entries().stream()
                        .map(entry -> entry.job().name()
                                + (entry.job().target().equals("generic")
                                        ? ""
                                        : "/" + entry.job().target()))
                        .toList();
    }

    private JsonArray include() throws IOException {
        return JsonParser.parseString(project.read("matrix.json"))
                .getAsJsonObject()
                .getAsJsonArray("include");
    }

    @ParameterizedTest
    @CsvSource({
        "app/main.c, app",
        "app/README.md, app",
        "scripts/app-test.sh, app",
        "artifact-app.toml, app",
        "app/table.txt, lib app",
        "lib/lib.c, lib app",
        "extra/extra.c, lib",
        "cmake/full.cmake, lib",
        "cmake/own.cmake, lib",
        "base/base.c, base lib app",
        "data/table.md, base lib app",
        "superbuild.toml, base lib app",
        "app/pom.xml, base lib app",
        "application/main.c, base lib app",
        "../outside.c, base lib app",
        "README.md, ''",
        "../docs/guide.txt, ''",
        "target/classes/A.class, ''"
    })
    void aChangedPathReachesTheSelectionsThatUseIt(String path, String expected) throws IOException {
        repository.edit(path);

        assertThat(String.join(" ", jobs())).isEqualTo(expected);
    }

    @Test
    void anEntryHoldsWhatRunsItAndTheConsoleSaysWhy() throws IOException {
        repository.edit("app/main.c");
        targets = List.of("gfx1");
        jobs();

        assertThat(include()).isEqualTo(JsonParser.parseString("""
                [{"name": "app", "artifacts": ["app"], "target": "gfx1", "tier": "quick",
                  "args": "-Dsuperbuild.selection=app -Dsuperbuild.target=gfx1"}]"""));
        assertThat(project.console.infos.getFirst()).startsWith("app (gfx1): app/main.c is a source of app");
    }

    @Test
    void onlyTargetSpecificJobsMultiply() throws IOException {
        since = Optional.empty();
        project.manifest("[build]\ntargets = ['a', 'b']\n" + MANIFEST + "targets = ['c']");
        assertThat(jobs()).containsExactly("base", "lib/a", "lib/b", "app/c");

        targets = List.of("x", "y");
        assertThat(jobs()).containsExactly("base", "lib/x", "lib/y", "app/x", "app/y");
    }

    @Test
    void aSourceThatOneTargetUsesReachesOnlyThatTarget() throws IOException {
        project.replace("superbuild.toml", "if = { options = { small = false } }", "if = { target = 'b' }");
        repository.commit().edit("extra/extra.c");
        targets = List.of("a", "b");

        assertThat(jobs()).containsExactly("lib/b", "app/b");
    }

    @Test
    void aPatchReachesWhatItPatches() throws IOException {
        project.replace(
                "superbuild.toml",
                "source = \"extra\"",
                "source = { git = 'extra.git', rev = 'v1', patches = ['fix.patch'] }");
        repository.edit("fix.patch").commit().edit("fix.patch");

        assertThat(jobs()).containsExactly("lib");
    }

    @Test
    void aSourceFolderThatIsALinkIsReachedWhereItsFilesLie() throws IOException {
        Files.move(project.root.resolve("app"), temp.resolve("real"));
        Files.createSymbolicLink(project.root.resolve("app"), Path.of("../real"));
        repository.commit().edit("app/main.c");

        assertThat(jobs()).containsExactly("app");
    }

    @Test
    void withoutSelectionsOneJobBuildsEverything() throws IOException {
        project.manifest(MANIFEST.substring(0, MANIFEST.indexOf("[selections")));
        repository.commit();
        assertThat(jobs()).isEmpty();

        repository.edit("app/main.c");
        assertThat(jobs()).containsExactly("all");
    }

    @Test
    void namingSelectionsNarrowsTheMatrix() throws IOException {
        repository.edit("app/main.c");
        project.selections = List.of("lib", "app");
        assertThat(jobs()).containsExactly("app");

        project.selections = List.of("lib");
        assertThat(jobs()).isEmpty();

        project.selections = List.of("lip");
        assertThatThrownBy(this::jobs).hasMessageContaining("Did you mean \"lib\"");
    }

    @Test
    void aShellReadsTheArgumentsBackAsTheyWereGiven() throws IOException {
        String value = "it's $HOME; `id` *";
        repository.edit("app/main.c");
        commandLine = Map.of("superbuild.option.label", value, "superbuild.since", "main", "password", "x");
        jobs();
        String arguments = include().get(0).getAsJsonObject().get("args").getAsString();

        assertThat(Project.exec(temp, "sh", "-c", "printf '%s\\n' " + arguments).lines())
                .containsExactly("-Dsuperbuild.selection=app", "-Dsuperbuild.option.label=" + value);
    }

    @Test
    void aSelectionBringsItsArtifactsOptionsAndTier() throws IOException {
        project.selections = List.of("app");
        Plan plan = project.plan();

        assertThat(plan.subprojects()).extracting(PlannedSubproject::name).containsExactly("base", "lib", "app");
        assertThat(plan.tiers()).containsExactly("quick");
    }

    @Test
    void selectionsThatDisagreeOnAnOptionRunTogetherOnlyOnceItIsSettled() throws IOException {
        project.selections = List.of("lib", "app");
        assertThatThrownBy(project::plan).hasMessageContaining("\"lib\" and \"app\" disagree on option \"small\"");

        project.options.put("small", "false");
        assertThat(project.plan().subprojects()).hasSize(4);
        assertThat(project.plan().tiers()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "loose/a.c, base lib app all",
        "loose/README.md, all",
        "check/a.c, base lib app all",
        "app/main.c, app",
        "superbuild.toml, base lib app all"
    })
    void whatNoSelectionBuildsGetsAJobThatDoes(String path, String expected) throws IOException {
        project.cmake("loose", "NONE", "").cmake("check", "NONE", "").manifest(MANIFEST + """
        [subprojects.loose]
        source = "loose"
        [subprojects.check]
        source = "check"
        consumes = ["app", "extra"]
        """);
        repository.commit().edit(path);

        assertThat(String.join(" ", jobs())).isEqualTo(expected);
    }

    @Test
    void artifactsCannotNarrowAMatrixOfSelections() {
        project.choice = new PlanRequest.Choice(List.of("base"), List.of(), List.of());

        assertThatThrownBy(this::jobs).hasMessageContaining("set superbuild.selection to some of: base, lib, app");
    }

    @Test
    void moreJobsThanGitHubTakesAreAnErrorThereAndAWarningElsewhere() throws IOException {
        since = Optional.empty();
        targets = IntStream.range(0, 130).mapToObj(number -> "gfx" + number).toList();
        project.environment.remove("GITHUB_ACTIONS");

        assertThat(jobs()).hasSizeGreaterThan(256);
        assertThat(project.console.warnings).singleElement().asString().contains("more than 256");

        project.environment.put("GITHUB_ACTIONS", "true");
        assertThatThrownBy(this::jobs).hasMessageContaining("more than 256");
        assertThat(project.output("matrix.json")).doesNotExist();
    }
}
