package dev.superbuild.includes;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.superbuild.Project;
import dev.superbuild.files.OrderedWork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Times a scan of a {@code compile_commands.json} in this JVM, with nothing cached. With {@code --check} it then
 * compares each result with the compiler's {@code -M}, and fails on a miss.
 */
public final class ScanBenchmark {
    private ScanBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        List<Compilation> compilations = read(Path.of(arguments[0]));
        Path state = Files.createTempDirectory("scan");
        Duration cpuBefore = cpu();
        long start = System.nanoTime();
        List<Reads> all = Scanners.scan(state, System.getenv(), compilations);
        long millis = (System.nanoTime() - start) / 1_000_000;
        long cpuMillis = cpu().minus(cpuBefore).toMillis();
        System.out.printf(
                "%d sources, %d files: %d ms, %d ms of CPU; unsure: %s; with unresolved includes: %d%n",
                all.size(),
                Reads.allFiles(all).size(),
                millis,
                cpuMillis,
                all.stream()
                        .flatMap(reads -> reads.unsure().stream())
                        .distinct()
                        .toList(),
                all.stream().filter(reads -> !reads.unresolved().isEmpty()).count());
        Project.delete(state);
        if (List.of(arguments).contains("--check")) {
            check(compilations, all);
        }
    }

    private static void check(List<Compilation> compilations, List<Reads> all) throws IOException {
        List<Set<String>> truths = OrderedWork.map(compilations, 2, RealCompiler::reads);
        Map<String, Integer> extras = new TreeMap<>();
        for (int i = 0; i < all.size(); i++) {
            Set<String> truth = truths.get(i);
            assertThat(all.get(i).files().collect(toSet()).containsAll(truth))
                    .as(compilations.get(i).source())
                    .isTrue();
            assertThat(truth).allMatch(all.get(i)::touches);
            all.get(i)
                    .files()
                    .filter(file -> !truth.contains(file))
                    .forEach(file -> extras.merge(file, 1, Integer::sum));
        }
        System.out.printf(
                "No miss in %d reads; %d extra: %s%n",
                truths.stream().mapToInt(Set::size).sum(),
                extras.values().stream().mapToInt(count -> count).sum(),
                extras);
    }

    private static Duration cpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    private static List<Compilation> read(Path database) throws IOException {
        List<Compilation> compilations = new ArrayList<>();
        Map<List<String>, List<String>> distinct = new HashMap<>();
        for (JsonElement element :
                JsonParser.parseString(Files.readString(database)).getAsJsonArray()) {
            JsonObject entry = element.getAsJsonObject();
            List<String> words = Words.split(entry.get("command").getAsString());
            compilations.add(new Compilation(
                    entry.get("file").getAsString(),
                    distinct.computeIfAbsent(List.copyOf(words.subList(0, words.indexOf("-o"))), key -> key),
                    Path.of(entry.get("directory").getAsString())));
        }
        return compilations;
    }
}
