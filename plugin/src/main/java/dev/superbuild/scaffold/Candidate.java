package dev.superbuild.scaffold;

import dev.superbuild.diagnostics.Position;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A subproject while its table is put together.
 *
 * @param folder where its sources are; for a download, the folder of the superbuild that names it
 * @param download the keys of its {@code source} table; empty for a folder
 * @param title what its own scripts call it, if anything
 * @param arguments for configure, each with its reason
 */
record Candidate(
        Path folder,
        Map<String, String> download,
        String title,
        Offers offers,
        List<Search> searches,
        Map<String, String> arguments,
        Optional<Position> writesToSource,
        List<String> notes) {

    static Candidate of(CMakeProject project) {
        return new Candidate(
                project.folder(),
                Map.of(),
                project.name(),
                project.offers(),
                new ArrayList<>(project.searches()),
                new LinkedHashMap<>(project.adjustments().arguments()),
                project.adjustments().writesToSource(),
                new ArrayList<>(
                        project.installs()
                                ? List.of()
                                : List.of("No install() rule was seen. Only what a project installs is packed.")));
    }

    static Candidate of(ExternalProject external, Map<String, String> download) {
        Offers offers = new Offers(List.of());
        offers.addName(
                external.name().replaceAll("(?i)^(ep|ext|external)[-_]|[-_](ep|ext|external)$", ""), Offers.Fit.NAME);
        return new Candidate(
                external.call().folder(),
                download,
                external.name(),
                offers,
                new ArrayList<>(),
                new LinkedHashMap<>(),
                Optional.empty(),
                new ArrayList<>(List.of("Its sources were not read, so it may have more dependencies.")));
    }

    /** Takes over what a superbuild says of it. */
    void adopt(ExternalProject external, Path tree) {
        offers.add(Search.Kind.STEP, external.name(), Offers.Fit.FILE);
        searches.addAll(external.searches());
        external.passArguments(this, tree);
    }
}
