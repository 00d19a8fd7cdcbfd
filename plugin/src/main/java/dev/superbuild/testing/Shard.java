package dev.superbuild.testing;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.testing.listing.CtestTest;
import dev.superbuild.testing.listing.Ties;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One of {@code count} parts of the chosen tests, numbered from 1. */
public record Shard(int number, int count) {
    public static final Shard WHOLE = new Shard(1, 1);

    private static final Pattern FORM = Pattern.compile("(\\d{1,6}) */ *(\\d{1,6})");

    public static Shard parse(String text) {
        Matcher match = FORM.matcher(text);
        Shard shard = match.matches()
                ? new Shard(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2)))
                : new Shard(0, 0);
        if (shard.number < 1 || shard.number > shard.count) {
            throw new SuperbuildException("superbuild.shard is \"" + text
                    + "\".\n  Write it as 2/8 for the second of eight; the first is 1/8.");
        }
        return shard;
    }

    /**
     * This shard's part of each list. Tests that fixtures or DEPENDS tie together stay together, so that each runs
     * once. The result depends on names alone, and so is the same on every machine.
     */
    List<List<CtestTest>> of(List<List<CtestTest>> chosen) {
        int[] loads = new int[count];
        List<List<CtestTest>> parts = new ArrayList<>();
        for (List<CtestTest> tests : chosen) {
            Map<String, Long> sizes =
                    tests.stream().collect(Collectors.groupingBy(CtestTest::name, Collectors.counting()));
            Set<String> mine = new HashSet<>();
            for (Set<String> group : Ties.of(tests).groups()) {
                int lightest = IntStream.range(0, count)
                        .reduce((a, b) -> loads[b] < loads[a] ? b : a)
                        .orElseThrow();
                loads[lightest] += (int) group.stream()
                        .mapToLong(name -> sizes.getOrDefault(name, 0L))
                        .sum();
                if (lightest == number - 1) {
                    mine.addAll(group);
                }
            }
            parts.add(tests.stream().filter(test -> mine.contains(test.name())).toList());
        }
        return parts;
    }
}
