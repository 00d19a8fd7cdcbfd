package dev.superbuild.impact;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.git.ChangeList;
import dev.superbuild.plan.PlanRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The jobs that a change reaches, in the manifest's order. */
public record Matrix(List<Entry> entries) {
    /** A job, and why it runs. */
    public record Entry(Job job, String reason) {}

    public static Matrix of(List<Job> jobs, ChangeList change) throws IOException {
        List<Entry> entries = new ArrayList<>();
        if (change instanceof ChangeList.Everything everything) {
            jobs.forEach(job -> entries.add(new Entry(job, everything.reason())));
        } else if (change instanceof ChangeList.Changed changed && !jobs.isEmpty()) {
            List<JobInputs> inputs = new ArrayList<>();
            for (Job job : jobs) {
                inputs.add(new JobInputs(job));
            }
            reasons(jobs, inputs, changed.paths())
                    .forEach((index, reason) -> entries.add(new Entry(jobs.get(index), reason)));
        }
        return new Matrix(List.copyOf(entries));
    }

    /** By each job's index. */
    private static SortedMap<Integer, String> reasons(List<Job> jobs, List<JobInputs> inputs, List<Path> changed) {
        Job any = jobs.getFirst();
        SortedMap<Integer, String> reasons = new TreeMap<>();
        for (int next = 0; next < changed.size() && reasons.size() < inputs.size(); next++) {
            Path path = changed.get(next);
            String name = PathNames.text(any.plan().root().relativize(path));
            boolean folder = Files.isDirectory(path, NOFOLLOW_LINKS);
            List<Optional<String>> roles =
                    inputs.stream().map(each -> each.roleOf(path, folder)).toList();
            Optional<String> forAll = Optional.empty();
            if (definesTheBuild(path, name, any.request())) {
                forAll = Optional.of("defines the build");
            } else if (IntStream.range(0, jobs.size())
                            .filter(index -> jobs.get(index).coveredElsewhere().isEmpty())
                            .allMatch(index -> roles.get(index).isEmpty())
                    && Glob.firstMatch(any.plan().ci().ignore(), name).isEmpty()) {
                forAll = Optional.of("is covered by no selection or ignore rule");
            }
            for (int index = 0; index < roles.size(); index++) {
                Optional<String> role = roles.get(index).isPresent() ? roles.get(index) : forAll;
                if (role.isPresent()) {
                    reasons.putIfAbsent(index, name + " " + role.get());
                }
            }
        }
        return reasons;
    }

    private static boolean definesTheBuild(Path path, String name, PlanRequest request) {
        return request.manifestFile().startsWith(path) || path.endsWith("pom.xml") || ("/" + name).contains("/.mvn/");
    }
}
