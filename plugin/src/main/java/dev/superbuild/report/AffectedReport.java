package dev.superbuild.report;

import dev.superbuild.artifact.Wording;
import dev.superbuild.cmake.TestNames;
import dev.superbuild.files.Json;
import dev.superbuild.impact.AffectedTests;
import dev.superbuild.plan.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shows the affected tests, and writes them as {@code tests_to_run.json} with Composable Kernel's keys. */
public final class AffectedReport {
    /** Far below the length at which ctest runs no test and says nothing. */
    private static final int CHUNK_CHARACTERS = 8000;

    private static final int CHUNK_TESTS = 50;

    private AffectedReport() {}

    public static List<String> lines(AffectedTests affected) {
        List<String> lines = new ArrayList<>();
        for (AffectedTests.Part part : affected.parts()) {
            String prefix = "[" + part.subproject().name() + "] ";
            part.tests().forEach(test -> lines.add(prefix + test.name() + ": " + test.reason()));
        }
        lines.add("%d of %d tests are affected by %s."
                .formatted(
                        lines.size(),
                        total(affected.parts()),
                        Wording.count(affected.changedFiles().size(), "changed file")));
        return lines;
    }

    public static void write(AffectedTests affected, Layout layout) throws IOException {
        boolean several = affected.parts().size() > 1;
        Map<String, Object> json = keys(affected, affected.parts(), several);
        Map<String, Object> subprojects = new LinkedHashMap<>();
        affected.parts()
                .forEach(part -> subprojects.put(part.subproject().name(), keys(affected, List.of(part), false)));
        json.put("subprojects", subprojects);
        layout.owner().writeIfChanged(file(layout), Json.text(json));
    }

    public static Path file(Layout layout) {
        return layout.directory().resolve("tests_to_run.json");
    }

    private static Map<String, Object> keys(AffectedTests affected, List<AffectedTests.Part> parts, boolean fromTree) {
        List<String> executables = parts.stream()
                .flatMap(part -> part.executables().stream()
                        .map(path -> fromTree ? part.subproject().directory() + "/" + Layout.BUILD + "/" + path : path))
                .toList();
        List<Object> tests = parts.stream()
                .<Object>flatMap(part -> part.tests().stream()
                        .map(test -> Json.object(
                                "subproject", part.subproject().name(), "name", test.name(), "reason", test.reason())))
                .toList();
        List<String> names = parts.stream()
                .flatMap(part -> part.tests().stream())
                .map(AffectedTests.Test::name)
                .distinct()
                .toList();
        List<String> chunks = chunks(names).stream().map(TestNames::regex).toList();
        return Json.object(
                "mode",
                parts.stream().allMatch(part -> part.whole().isPresent()) ? "full" : "selective",
                "tests_to_run",
                executables,
                "executables",
                executables,
                "regex",
                TestNames.regex(names),
                "regex_chunks",
                chunks,
                "changed_files",
                affected.changedFiles(),
                "statistics",
                Json.object(
                        "total_changed_files", affected.changedFiles().size(),
                        "total_affected_executables", executables.size(),
                        "total_affected_tests", tests.size(),
                        "total_tests", total(parts),
                        "num_regex_chunks", chunks.size()),
                "tests",
                tests);
    }

    private static int total(List<AffectedTests.Part> parts) {
        return parts.stream()
                .mapToInt(part -> part.tests().size() + part.unaffected().size())
                .sum();
    }

    private static List<List<String>> chunks(List<String> names) {
        List<List<String>> chunks = new ArrayList<>();
        int length = CHUNK_CHARACTERS;
        for (String name : names) {
            length += name.length();
            if (length > CHUNK_CHARACTERS || chunks.getLast().size() == CHUNK_TESTS) {
                chunks.add(new ArrayList<>());
                length = name.length();
            }
            chunks.getLast().add(name);
        }
        return chunks;
    }
}
