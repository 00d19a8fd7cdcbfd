package dev.superbuild.artifact;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tells which archives of earlier unpacks belong to a release that the present one replaces. Those of other SDKs stay,
 * and so do other parts of the same release, since a folder may be filled a component at a time.
 */
final class Succession {
    private Succession() {}

    static List<UnpackedArchive> outdated(List<UnpackedArchive> earlier, Catalog catalog) {
        Map<String, Optional<String>> offered = new HashMap<>();
        catalog.offers()
                .forEach(offer ->
                        offered.merge(offer.name().stem(), offer.sha256(), (first, second) -> first.or(() -> second)));
        Predicate<UnpackedArchive> changed =
                old -> offered.getOrDefault(old.name().stem(), Optional.empty())
                        .filter(digest -> !digest.equals(old.sha256()))
                        .isPresent();
        List<UnpackedArchive> related = related(earlier, catalog);
        boolean anyChanged = related.stream().anyMatch(changed);
        Set<String> targets =
                catalog.offers().stream().map(offer -> offer.name().target()).collect(toSet());
        String version = UnpackedArchive.versionOf(catalog);
        Predicate<UnpackedArchive> otherVersion = old ->
                !version.isEmpty() && !old.version().isEmpty() && !old.version().equals(version);
        Predicate<UnpackedArchive> dropped = old -> !offered.containsKey(
                        old.name().stem())
                && (old.name().isGeneric() || targets.contains(old.name().target()))
                && (anyChanged
                        || (old.origin().equals(catalog.origin())
                                && !catalog.indexes().isEmpty()));
        return related.stream().filter(changed.or(otherVersion).or(dropped)).toList();
    }

    /** Those of the same SDK. Where a release does not name itself, the name of an artifact has to tell. */
    static List<UnpackedArchive> related(List<UnpackedArchive> earlier, Catalog catalog) {
        String product = UnpackedArchive.productOf(catalog);
        Set<String> artifacts = catalog.artifacts();
        Set<String> origins = earlier.stream()
                .filter(old -> artifacts.contains(old.name().artifact()))
                .map(UnpackedArchive::origin)
                .collect(toSet());
        return earlier.stream()
                .filter(old -> (product.isEmpty() || old.product().isEmpty())
                        ? origins.contains(old.origin())
                        : product.equals(old.product()))
                .toList();
    }
}
