package dev.superbuild.artifact;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.archive.ArchiveFile;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.diagnostics.SuperbuildException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The archives that can be had from one place. None is fetched before it is chosen.
 *
 * @param origin the place, for messages
 * @param offers of two with the same name but for the format, the first is taken
 * @param release empty for a folder without a bill of materials
 */
public record Catalog(String origin, List<Offer> offers, List<ReleaseIndex> indexes, Optional<Coordinates> release) {
    /** Brings one archive to this machine. */
    @FunctionalInterface
    interface Fetch {
        ArchiveFile fetch() throws IOException;
    }

    /** An archive that is not {@code byDefault} comes only if its artifact is named or needed. */
    record Offer(ArchiveName name, Optional<String> sha256, boolean byDefault, Fetch source) {}

    /** The artifacts that are offered, and those that an index lists without any archive. */
    Set<String> artifacts() {
        return Stream.concat(
                        offers.stream().map(offer -> offer.name.artifact()),
                        indexes.stream()
                                .flatMap(index -> index.artifacts().stream())
                                .map(ReleaseIndex.Artifact::name))
                .collect(toSet());
    }

    /** The artifacts, and all that they need however indirectly. */
    static Set<String> withNeeds(Collection<String> artifacts, List<ReleaseIndex> indexes) {
        Map<String, List<String>> needs = new HashMap<>();
        indexes.forEach(index -> index.artifacts()
                .forEach(artifact -> needs.computeIfAbsent(artifact.name(), name -> new ArrayList<>())
                        .addAll(artifact.needs())));
        Set<String> all = new TreeSet<>(artifacts);
        for (Deque<String> open = new ArrayDeque<>(all); !open.isEmpty(); ) {
            needs.getOrDefault(open.remove(), List.of()).stream()
                    .filter(all::add)
                    .forEach(open::add);
        }
        return all;
    }

    List<Offer> choose(UnpackFilter filter) {
        Set<String> known = artifacts();
        Set<String> wanted =
                withNeeds(filter.artifacts().stream().filter(known::contains).toList(), indexes);
        wanted.stream().filter(name -> !known.contains(name)).findFirst().ifPresent(name -> {
            throw new SuperbuildException("The artifact \"" + name + "\" is needed, but " + origin
                    + " does not hold it.\n  Pack the release with it.");
        });
        Map<String, Offer> chosen = new LinkedHashMap<>();
        offers.stream()
                .filter(offer ->
                        filter.artifacts().isEmpty() ? offer.byDefault : wanted.contains(offer.name.artifact()))
                .filter(offer -> filter.admits(offer.name))
                .forEach(offer -> chosen.putIfAbsent(offer.name.stem(), offer));
        return List.copyOf(chosen.values());
    }
}
