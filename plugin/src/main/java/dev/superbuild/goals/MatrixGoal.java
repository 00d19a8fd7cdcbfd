package dev.superbuild.goals;

import dev.superbuild.artifact.Wording;
import dev.superbuild.cache.RemoteAddress;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.files.Json;
import dev.superbuild.git.ChangeList;
import dev.superbuild.impact.Job;
import dev.superbuild.impact.Matrix;
import dev.superbuild.impact.Split;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlanRequest;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.JobBudget;
import dev.superbuild.process.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes the CI jobs that a change calls for.
 *
 * @param targets the target families, or none for the manifest's
 * @param commandLine the user's properties
 */
public record MatrixGoal(
        Optional<String> since, List<String> targets, Map<String, String> commandLine, Optional<Splitting> splitting) {
    private static final int MOST_GITHUB_JOBS = 256;
    private static final String TIER = "superbuild.tier";

    /** These shape what a job builds and tests, so a job gets them too. */
    private static final Pattern HANDED_ON = Pattern.compile(
            "superbuild\\.(manifest|artifacts|subprojects|disable|platform|processor|tier|launcher|launcher\\.jobs|cache\\.remote|option\\..+)");

    /** How to cut each job up, and the cache through which its parts hand their stages on. */
    public record Splitting(Split split, RemoteAddress cache) {}

    public Matrix run(Settings settings, RunMemory memory, JobBudget budget, Console console) throws IOException {
        PlanRequest request = settings.request();
        // Selections that were not asked for still explain the paths that they cover.
        List<Job> jobs = Job.all(request, targets, console);
        PlanRequest valid = jobs.isEmpty()
                ? request.forJob(List.of(), Optional.empty())
                : jobs.getFirst().request();
        return Workspace.use(settings.withRequest(valid), memory, budget, console, workspace -> {
            Plan plan = workspace.plan();
            ChangeList change = since.isEmpty()
                    ? new ChangeList.Everything("superbuild.since is not set")
                    : ChangeList.since(plan.root(), since.get(), request.environment())
                            .without(settings.ignoredFolders());
            Matrix matrix = new Matrix(Matrix.of(jobs, change).entries().stream()
                    .filter(entry -> request.selections().isEmpty()
                            || request.selections().contains(entry.job().name()))
                    .toList());
            write(matrix, plan.layout(), request.environment(), workspace.console());
            return matrix;
        });
    }

    private void write(Matrix matrix, Layout layout, Map<String, String> environment, Console console)
            throws IOException {
        List<Map<String, Object>> include = new ArrayList<>();
        for (Matrix.Entry entry : matrix.entries()) {
            Job job = entry.job();
            if (splitting.isEmpty()) {
                include.add(describe(entry, job.name(), Map.of(), console));
            } else {
                include.addAll(describeParts(entry, splitting.get(), console));
            }
        }
        Path file = layout.directory().resolve("matrix.json");
        layout.owner().delete(file);
        checkSize(include).report("true".equals(environment.get("GITHUB_ACTIONS")), console);
        layout.owner().write(file, Json.text(Json.object("include", include)));
        console.info(Wording.count(include.size(), "job") + " in " + file);
    }

    /** Each wave of a split build is a matrix of its own. */
    private static Problems checkSize(List<Map<String, Object>> include) {
        Problems problems = new Problems();
        include.stream()
                .collect(Collectors.groupingBy(job -> job.getOrDefault("wave", 0), Collectors.counting()))
                .values()
                .stream()
                .filter(jobs -> jobs > MOST_GITHUB_JOBS)
                .max(Comparator.naturalOrder())
                .ifPresent(
                        jobs -> problems.add(
                                "The matrix has " + jobs + " jobs, and GitHub Actions refuses more than "
                                        + MOST_GITHUB_JOBS + ".",
                                "Make one matrix for each superbuild.target or superbuild.selection, or use fewer shards or a smaller superbuild.split."));
        return problems;
    }

    /** The parts build and test. A last job restores their stages, and packs and verifies. */
    private List<Map<String, Object>> describeParts(Matrix.Entry entry, Splitting how, Console console) {
        Job job = entry.job();
        String whole = job.name() + "-" + job.target();
        Map<String, String> cache =
                Map.of("superbuild.cache.remote", how.cache().toString(), "superbuild.cache.push", "true");
        List<Split.Part> parts = how.split().of(job.plan().graph(PlannedSubproject::dependencies));
        List<Map<String, Object>> jobs = new ArrayList<>();
        for (Split.Part part : parts) {
            Map<String, String> properties = new TreeMap<>(cache);
            properties.put("superbuild.part", String.join(",", part.subprojects()));
            Map<String, Object> json = describe(entry, whole + "-" + part.name(), properties, console);
            json.putAll(Json.object(
                    "artifacts",
                    List.of(),
                    "wave",
                    part.wave(),
                    "needs",
                    part.needs().stream().map(name -> whole + "-" + name).toList()));
            jobs.add(json);
        }
        Map<String, String> properties = new TreeMap<>(cache);
        properties.put("skipTests", "true");
        Map<String, Object> last = describe(entry, whole, properties, console);
        last.putAll(Json.object(
                "wave",
                how.split().waves() + 1,
                "needs",
                parts.stream().map(part -> whole + "-" + part.name()).toList()));
        jobs.add(last);
        return jobs;
    }

    private Map<String, Object> describe(
            Matrix.Entry entry, String name, Map<String, String> properties, Console console) {
        Job job = entry.job();
        String arguments = arguments(job, properties);
        console.info("%s (%s): %s\n  %s"
                .formatted(name, job.target(), entry.reason(), arguments)
                .strip());
        return Json.object(
                "name",
                name,
                "artifacts",
                job.artifacts(),
                "target",
                job.target(),
                "tier",
                commandLine.getOrDefault(TIER, String.join(",", job.plan().tiers())),
                "args",
                arguments);
    }

    private String arguments(Job job, Map<String, String> further) {
        Map<String, String> properties = job.properties();
        Map<String, String> secrets = new TreeMap<>();
        new TreeMap<>(commandLine).forEach((name, value) -> {
            if (HANDED_ON.matcher(name).matches()) {
                properties.put(name, value);
                if (Secrets.isTelling(name)
                        && job.plan().secrets().longestFirst().stream()
                                .anyMatch(secret -> secret.getValue().equals(value))) {
                    secrets.put(Secrets.variableFor(name), value);
                }
            }
        });
        properties.putAll(further);
        return new Shell(new Secrets(secrets))
                .line(properties.entrySet().stream()
                        .map(property -> "-D" + property.getKey() + "=" + property.getValue())
                        .toList());
    }
}
