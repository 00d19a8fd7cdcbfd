package dev.superbuild.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlannerTest {
    private static final String SDK = """
            [build]
            target = "gfx1"
            [options]
            testing = true
            level = 1
            [subprojects.tests]
            source = "s"
            if = { options = { testing = true } }
            runtime_deps = ["runtime"]
            [[subprojects.tests.when]]
            if = { platform = "linux", enabled = "smi" }
            cmake_args = ["-DBENCHMARK=ON"]
            build_deps = ["smi"]
            [subprojects.runtime]
            source = "s"
            [subprojects.smi]
            source = "s"
            unless = { platform = ["windows", "macos"] }
            [artifacts.prim]
            target_specific = true
            """;

    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(temp).cmake("s", "NONE", "").manifest(SDK);
        project.platform = Optional.of("linux");
        project.write("artifact-prim.toml", "[components.test.'tests/stage']");
        project.write("artifact-core.toml", "[components.lib.'runtime/stage']");
        project.write("artifact-smi.toml", "[components.lib.'smi/stage']");
    }

    private static List<String> names(Plan plan) {
        return plan.subprojects().stream().map(PlannedSubproject::name).toList();
    }

    private static PlannedSubproject last(Plan plan) {
        return plan.subprojects().getLast();
    }

    @Test
    void everythingIsBuiltInDependencyOrder() throws IOException {
        Plan plan = project.plan();

        assertThat(names(plan)).containsExactly("runtime", "smi", "tests");
        assertThat(last(plan).cmakeArgs()).containsExactly("-DBENCHMARK=ON");
        assertThat(plan.artifacts())
                .map(artifact -> artifact.name() + " " + artifact.target() + " " + artifact.needs())
                .containsExactly("core generic []", "prim gfx1 [core]", "smi generic []");
        assertThat(project.read("plan.dot")).contains("\"tests\" -> \"smi\" [style=dashed]");
    }

    @Test
    void aConditionPullsNothingIn() throws IOException {
        project.choice = new PlanRequest.Choice(List.of("prim"), List.of(), List.of());

        Plan plan = project.plan();

        assertThat(names(plan)).containsExactly("runtime", "tests");
        assertThat(last(plan).cmakeArgs()).isEmpty();
        assertThat(plan.artifacts()).map(PlannedArtifact::name).containsExactly("core", "prim");
    }

    @Test
    void aPlatformTurnsOffASubprojectItsArtifactAndItsBlocks() throws IOException {
        project.platform = Optional.of("windows");

        Plan plan = project.plan();

        assertThat(plan.leftOut()).containsOnlyKeys("smi");
        assertThat(plan.artifactsLeftOut()).containsOnlyKeys("smi");
        assertThat(last(plan).buildDeps()).isEmpty();
    }

    @Test
    void anOptionTakesTheTypeOfItsDefault() throws IOException {
        project.options.put("testing", "OFF");
        assertThat(project.plan().leftOut()).containsEntry("tests", "option testing is false, not true");

        project.options.putAll(Map.of("level", "high", "testin", "true"));
        assertThatThrownBy(project::plan).hasMessageContainingAll("Give a whole number", "Did you mean \"testing\"?");
    }

    @Test
    void disablingWhatIsNeededIsAnErrorThatNamesBoth() throws IOException {
        project.choice = new PlanRequest.Choice(List.of(), List.of(), List.of("smi"));
        assertThat(names(project.plan())).containsExactly("runtime", "tests");

        project.choice = new PlanRequest.Choice(List.of(), List.of(), List.of("core"));
        assertThatThrownBy(project::plan)
                .hasMessageContainingAll("\"tests\" depends on \"runtime\"", "\"core\" is disabled");
    }

    @Test
    void aDependencyThatItsConditionTurnsOffIsAnErrorThatNamesBoth() throws IOException {
        project.replace("superbuild.toml", "runtime_deps = [\"runtime\"]", "runtime_deps = [\"smi\"]");
        project.platform = Optional.of("macos");

        assertThatThrownBy(project::plan)
                .hasMessageContaining("\"tests\" depends on \"smi\", which is not in the build");
    }

    @Test
    void selectingSubprojectsPacksOnlyWholeArtifacts() throws IOException {
        project.write("artifact-prim.toml", "[components.test.'tests/stage']\n[components.lib.'runtime/stage']");
        project.choice = new PlanRequest.Choice(List.of(), List.of("runtime"), List.of());

        assertThat(project.plan().artifacts()).map(PlannedArtifact::name).containsExactly("core");
    }

    @Test
    void namesAreReplacedOnceAndAFolderBringsItsSubproject() throws IOException {
        project.properties.put("mine", "${target}");
        project.environment.put("KEY", "hush-hush");
        project.replace("superbuild.toml", "runtime_deps = [\"runtime\"]", """
                cmake_args = ["${options.testing} ${options.level} ${target} ${mine} $${x} $y ${env.KEY}", "${dist.runtime}"]""");

        PlannedSubproject tests = last(project.plan());

        assertThat(tests.cmakeArgs())
                .startsWith(
                        "ON 1 gfx1 ${target} ${x} $y hush-hush",
                        project.output("tree/runtime/dist").toString());
        assertThat(tests.buildDeps()).contains("runtime");
        assertThat(project.read("plan.json") + project.console.infos).doesNotContain("hush");
    }

    @Test
    void aRuntimeDependencyThatNothingShipsAndAMistypedFolderFailBeforeTheBuild() throws IOException {
        project.write("artifact-core.toml", "[components.lib.'runtim/stage']");

        assertThatThrownBy(project::plan)
                .hasMessageContainingAll("needs \"runtime\" at run time", "Did you mean \"runtime/stage\"?");

        project.strict = false;
        project.plan();
        assertThat(project.console.warnings).singleElement().asString().contains("runtim/stage");
    }

    @Test
    void aLongChainIsPlannedAndItsCycleIsShownWhole() throws IOException {
        Project chain = new Project(temp.resolve("chain")).cmake("s", "NONE", "");
        String links = IntStream.range(0, 5000)
                .mapToObj(i -> "[subprojects.p%d]\nsource = 's'\nbuild_deps = ['p%d']\n".formatted(i, i + 1))
                .collect(joining());
        chain.manifest(links + "[subprojects.p5000]\nsource = 's'\n");
        assertThat(names(chain.plan())).hasSize(5001).startsWith("p5000");

        chain.manifest(links + "[subprojects.p5000]\nsource = 's'\nruntime_deps = ['p4998']");
        assertThatThrownBy(chain::plan).hasMessageContaining("cycle: p4998 -> p4999 -> p5000 -> p4998.");
    }
}
