package dev.superbuild.impact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.manifest.Graph;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SplitTest {
    @Test
    void eachSubprojectIsInOnePartThatWaitsForAllThatItNeeds() {
        Random random = new Random(8);
        for (int round = 0; round < 500; round++) {
            Map<String, List<String>> edges = new LinkedHashMap<>();
            for (int left = random.nextInt(40); left > 0; left--) {
                edges.put(
                        "s" + left,
                        edges.keySet().stream()
                                .filter(_ -> random.nextInt(edges.size()) == 0)
                                .toList());
            }
            Split split = new Split(1 + random.nextInt(5), 1 + random.nextInt(5));

            List<Split.Part> parts = split.of(new Graph(edges));

            assertThat(parts.stream().flatMap(part -> part.subprojects().stream()))
                    .containsExactlyInAnyOrderElementsOf(edges.keySet());
            for (Split.Part part : parts) {
                List<Split.Part> needed = parts.stream()
                        .filter(other -> part.needs().contains(other.name()))
                        .toList();
                assertThat(needed).hasSameSizeAs(part.needs()).allMatch(other -> other.wave() < part.wave());
                assertThat(part.wave()).isBetween(1, split.waves());
                assertThat(parts)
                        .filteredOn(other -> other.wave() == part.wave())
                        .hasSizeLessThanOrEqualTo(split.width());
                assertThat(part.subprojects().stream().flatMap(name -> edges.get(name).stream()))
                        .allMatch(name -> part.subprojects().contains(name)
                                || needed.stream()
                                        .anyMatch(other -> other.subprojects().contains(name)));
            }
        }
    }

    @Test
    void independentSubprojectsGetJobsOfTheirOwn() {
        Map<String, List<String>> edges =
                new TreeMap<>(Map.of("base", List.of(), "left", List.of("base"), "right", List.of("base")));

        assertThat(new Split(4, 3).of(new Graph(edges)))
                .containsExactly(
                        new Split.Part("1.1", 1, List.of("base"), List.of()),
                        new Split.Part("2.1", 2, List.of("left"), List.of("1.1")),
                        new Split.Part("2.2", 2, List.of("right"), List.of("1.1")));
    }
}
