package dev.superbuild.build.checks;

import dev.superbuild.build.stage.Lookup;
import dev.superbuild.build.stage.Stages;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names the dependency to add when a configure failed for want of a package that another subproject has. */
public record MissingPackage(Plan plan, Stages stages, HostUse hostUse) {
    private static final Pattern COMPLAINT = Pattern.compile(
            "provided\\s+by\\s+\"([^\"\\s]+)\"|Could NOT find ([\\w.+-]+)|Package '([^'\\s]+)'.* not found");

    /** The failure's message, with the advice if there is any. */
    public String explain(PlannedSubproject subproject, String failure) throws IOException {
        Matcher complaint = COMPLAINT.matcher(failure);
        if (!complaint.find()) {
            return failure;
        }
        String name = Stream.of(complaint.group(1), complaint.group(2), complaint.group(3))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        Set<String> visible = stages.withRuntimeDeps(subproject.dependencies());
        Problems advice = new Problems();
        candidates(name).stream()
                .filter(provider -> !provider.equals(subproject.name()) && !visible.contains(provider))
                .findFirst()
                .ifPresent(provider -> HostUse.report(
                        subproject, new Lookup(Lookup.Kind.MISSING_PACKAGE, name, ""), provider, false, advice));
        return advice.isEmpty() ? failure : failure + "\n" + advice;
    }

    /** The provider may not be staged yet, so its name and its CMakeLists.txt count too. */
    private List<String> candidates(String name) throws IOException {
        List<String> candidates = new ArrayList<>(hostUse.providersOf(Lookup.Kind.PACKAGE, name));
        plan.directories().keySet().stream().filter(name::equalsIgnoreCase).forEach(candidates::add);
        Pattern declares = Pattern.compile(
                "project\\s*\\(\\s*%1$s[\\s)]|\\b%1$s-?config\\b".formatted(Pattern.quote(name)),
                Pattern.CASE_INSENSITIVE);
        for (PlannedSubproject other : plan.subprojects()) {
            Path list = PathNames.resolve(other.source(), other.subdir()).resolve("CMakeLists.txt");
            if (Files.isRegularFile(list)
                    && declares.matcher(TextFiles.read(list)).find()) {
                candidates.add(other.name());
            }
        }
        return candidates;
    }
}
