package dev.superbuild.artifact;

import dev.superbuild.archive.ArchiveFile;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.plan.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One version of an SDK in a Maven repository or in the reactor, and what a project asks of it. */
public record PublishedRelease(Coordinates coordinates, Repository repository) {
    /** What programs and libraries of a needed artifact take to run. */
    private static final Set<String> AT_RUN_TIME = Set.of("lib", "run");

    private static final Pattern CLASSIFIER = Pattern.compile("(.+)-((?:linux|osx|windows)-[^-]+)");

    /** Finds the files that are attached to this version. */
    @FunctionalInterface
    public interface Repository {
        /** Nothing if there is no such file. Any other failure is thrown. */
        Optional<Path> find(String classifier, String extension);
    }

    /** Whether a dependency with this classifier and type names an archive or an index. */
    public static boolean isAttachment(String classifier, String type) {
        Matcher parts = CLASSIFIER.matcher(classifier);
        String file = parts.matches() ? parts.group(1) + "." + type : "";
        return ArchiveName.parse(file).isPresent()
                || ReleaseIndex.FILE_NAME.matcher(file).matches();
    }

    /** All that was released for a machine, or nothing if it has no index for any of the targets or for none. */
    public Optional<Catalog> whole(Machine machine, List<String> targets) throws IOException {
        List<ReleaseIndex> indexes = indexes(machine.classifier(), targets);
        return indexes.isEmpty()
                ? Optional.empty()
                : Optional.of(catalog(List.of(), indexes, machine.classifier(), name -> true));
    }

    /** What an {@linkplain #isAttachment attachment} stands for: all that an index lists, or an archive and its needs. */
    public Catalog attachment(String classifier, String type, List<String> targets) throws IOException {
        Matcher parts = CLASSIFIER.matcher(classifier);
        if (!parts.matches()) {
            throw new IllegalArgumentException(classifier);
        }
        String machine = parts.group(2);
        ArchiveName name = ArchiveName.parse(parts.group(1) + "." + type).orElse(null);
        if (name == null) {
            return catalog(List.of(), List.of(ReleaseIndex.read(require(classifier, type))), machine, _ -> true);
        }
        List<ReleaseIndex> indexes = indexes(machine, name.isGeneric() ? targets : List.of(name.target()));
        Set<String> needed = Catalog.withNeeds(List.of(name.artifact()), indexes);
        Catalog.Offer declared = new Catalog.Offer(name, Optional.empty(), true, () -> {
            ArchiveFile archive = new ArchiveFile(name, require(classifier, type), Map.of());
            return archive.withChecksumFile(require(classifier, type + ArchiveName.CHECKSUM_SUFFIX));
        });
        return catalog(
                List.of(declared),
                indexes,
                machine,
                other -> other.artifact().equals(name.artifact())
                        ? other.component().equals("lib")
                        : needed.contains(other.artifact())
                                && (AT_RUN_TIME.contains(other.component())
                                        || other.component().equals(name.component())));
    }

    private Catalog catalog(
            List<Catalog.Offer> declared,
            List<ReleaseIndex> indexes,
            String machine,
            Predicate<ArchiveName> byDefault) {
        List<Catalog.Offer> offers = new ArrayList<>(declared);
        for (ReleaseIndex index : indexes) {
            for (ReleaseIndex.Archive listed : index.archives()) {
                ArchiveName name = listed.name();
                offers.add(new Catalog.Offer(
                        name,
                        Optional.of(listed.sha256()),
                        byDefault.test(name),
                        () -> new ArchiveFile(
                                name,
                                require(
                                        name.stem() + "-" + machine,
                                        name.format().extension()),
                                Map.of(index.fileName(), listed.sha256()))));
            }
        }
        return new Catalog(coordinates + " for " + machine, offers, indexes, Optional.of(coordinates));
    }

    private List<ReleaseIndex> indexes(String machine, List<String> targets) throws IOException {
        List<ReleaseIndex> indexes = new ArrayList<>();
        for (String target : targets) {
            Optional<Path> file = repository.find(ReleaseIndex.stem(target) + "-" + machine, ReleaseIndex.EXTENSION);
            if (file.isPresent()) {
                indexes.add(ReleaseIndex.read(file.get()));
            }
        }
        return indexes.isEmpty() && !targets.contains(ArchiveName.GENERIC)
                ? indexes(machine, List.of(ArchiveName.GENERIC))
                : indexes;
    }

    private Path require(String classifier, String extension) {
        return repository
                .find(classifier, extension)
                .orElseThrow(
                        () -> new SuperbuildException(
                                coordinates + " has no " + extension + " file with the classifier " + classifier
                                        + " in the reactor or in any repository.\n  Check the version and the classifier. A module of this build must reach the package phase first."));
    }
}
