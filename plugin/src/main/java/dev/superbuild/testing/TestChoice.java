package dev.superbuild.testing;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.diagnostics.Spelling;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.manifest.CiSettings;
import dev.superbuild.testing.listing.CtestTest;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Which tests to run.
 *
 * @param tiers empty for all tests
 * @param mustMatch whether it is an error if {@code names} matches no test
 * @param allKnown whether the suites hold all tests, so that a name or tier that matches none must be mistyped
 * @param categories those of YAML suites, which are tiers even if no ctest test has them as labels
 */
public record TestChoice(
        List<String> tiers,
        NamePatterns names,
        Shard shard,
        boolean mustMatch,
        boolean allKnown,
        Set<String> categories) {
    public static final TestChoice ALL = new TestChoice(List.of(), NamePatterns.ALL, Shard.WHOLE, false);

    public TestChoice(List<String> tiers, NamePatterns names, Shard shard, boolean mustMatch) {
        this(tiers, names, shard, mustMatch, true, Set.of());
    }

    public TestChoice mayMatchNothing() {
        return new TestChoice(tiers, names, shard, mustMatch, false, categories);
    }

    /** The tiers of the named selections apply unless the user names others. */
    public TestChoice orTiers(List<String> otherwise) {
        return tiers.isEmpty() ? new TestChoice(otherwise, names, shard, mustMatch, allKnown, categories) : this;
    }

    /** The longest, unless a tier has none. */
    Optional<Duration> timeout(CiSettings settings) {
        List<Optional<Duration>> timeouts =
                tiers.stream().map(name -> settings.tier(name).timeout()).toList();
        return timeouts.contains(Optional.<Duration>empty())
                ? Optional.empty()
                : timeouts.stream().flatMap(Optional::stream).max(Comparator.naturalOrder());
    }

    Set<String> labels(CiSettings settings) {
        return tiers.stream()
                .flatMap(name -> settings.tier(name).labels().stream())
                .collect(toSet());
    }

    /** For each suite, the tests that are in the tiers, have a wanted name, and fall to this shard. */
    List<List<CtestTest>> of(List<Suite> suites, CiSettings settings) {
        Set<String> labels = labels(settings);
        List<List<CtestTest>> chosen = suites.stream()
                .map(suite -> suite.tests().stream()
                        .filter(test -> tiers.isEmpty() || !Collections.disjoint(labels, test.labels()))
                        .filter(test -> names.admits(suite.name(), test.name()))
                        .toList())
                .toList();
        if (allKnown) {
            checkTiers(suites, settings);
        }
        if (allKnown
                && mustMatch
                && !names.patterns().isEmpty()
                && chosen.stream().allMatch(List::isEmpty)) {
            Set<String> all = suites.stream()
                    .flatMap(suite -> suite.tests().stream())
                    .map(CtestTest::name)
                    .collect(toSet());
            throw new SuperbuildException("No ctest test matches -Dtest=" + String.join(",", names.patterns()) + ".\n  "
                    + Spelling.suggest(names.patterns().getFirst(), all)
                    + " To allow this, add -Dsurefire.failIfNoSpecifiedTests=false.");
        }
        return shard.of(chosen);
    }

    /** A warning for each declared tier that no test is in. In a part of the SDK, that need be no mistake. */
    List<String> emptyTiers(List<Suite> suites, CiSettings settings) {
        Set<String> known = knownLabels(suites);
        return tiers.stream()
                .filter(tier -> allKnown
                        && Collections.disjoint(known, settings.tier(tier).labels()))
                .map(tier -> "No test has a label of tier \"" + tier + "\". "
                        + Spelling.suggest(settings.tier(tier).labels().getFirst(), known))
                .toList();
    }

    private Set<String> knownLabels(List<Suite> suites) {
        Set<String> known = new HashSet<>(categories);
        suites.forEach(suite -> suite.tests().forEach(test -> known.addAll(test.labels())));
        return known;
    }

    /** A mistyped tier would otherwise pass with no test run. */
    private void checkTiers(List<Suite> suites, CiSettings settings) {
        Set<String> known = knownLabels(suites);
        known.addAll(settings.tiers().keySet());
        for (String tier : tiers) {
            if (!known.contains(tier)) {
                throw new SuperbuildException("Tier \"" + tier + "\" is not declared, and no test has that label.\n  "
                        + Spelling.suggest(tier, known) + " If it may be empty, add [tiers." + tier
                        + "] to the manifest.");
            }
        }
    }
}
