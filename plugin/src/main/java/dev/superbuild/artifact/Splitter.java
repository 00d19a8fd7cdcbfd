package dev.superbuild.artifact;

import dev.superbuild.archive.ArchiveContent;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.artifact.FlatTree.Holder;
import dev.superbuild.artifact.FolderScan.Claim;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.manifest.Descriptor;
import dev.superbuild.manifest.Descriptor.Component;
import dev.superbuild.manifest.Descriptor.Rule;
import dev.superbuild.plan.PlannedArtifact;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides which files go into which archive, and accounts for every other file in the descriptors' folders. */
final class Splitter {
    private static final char UNDECODABLE = '\uFFFD';

    private final PackRequest request;
    private final SplitFindings findings;
    private final FlatTree flat = new FlatTree();

    private record Source(PlannedArtifact artifact, String folder) {}

    private Splitter(PackRequest request, Console console) {
        this.request = request;
        this.findings = new SplitFindings(request.strict(), console);
    }

    static List<ArchiveContent> split(PackRequest request, Console console) throws IOException {
        return new Splitter(request, console).split();
    }

    private List<ArchiveContent> split() throws IOException {
        List<Source> sources = request.artifacts().stream()
                .flatMap(artifact -> foldersOn(artifact).stream().map(folder -> new Source(artifact, folder)))
                .toList();
        Iterator<FolderScan> scans = OrderedWork.map(
                        sources,
                        request.threads(),
                        source -> FolderScan.of(request.tree(), source.artifact(), source.folder()))
                .iterator();
        List<ArchiveContent> contents = new ArrayList<>();
        for (PlannedArtifact artifact : request.artifacts()) {
            List<FolderScan> own = new ArrayList<>();
            foldersOn(artifact).forEach(folder -> own.add(scans.next()));
            contents.addAll(split(artifact, own));
        }
        checkRestOfStages(sources);
        findings.report();
        return contents;
    }

    private void checkRestOfStages(List<Source> sources) throws IOException {
        Set<String> checked = new HashSet<>();
        for (Source source : sources) {
            Optional<String> stage = StageRemainder.stageAround(source.folder(), request.stages())
                    .filter(checked::add);
            List<String> unclaimed = stage.isPresent()
                    ? StageRemainder.unclaimed(request.tree(), stage.get(), request.allDescriptors())
                    : List.of();
            if (!unclaimed.isEmpty()) {
                findings.outsideFolders(source.artifact().descriptor(), stage.orElseThrow(), unclaimed);
            }
        }
    }

    private static List<String> foldersOn(PlannedArtifact artifact) {
        return artifact.descriptor().folders().stream()
                .filter(folder -> !artifact.foldersOff().contains(folder))
                .toList();
    }

    private List<ArchiveContent> split(PlannedArtifact artifact, List<FolderScan> scans) throws IOException {
        IdentityHashMap<Rule, List<Claim>> claims = new IdentityHashMap<>();
        for (FolderScan scan : scans) {
            checkExists(artifact.descriptor(), scan);
            for (Claim claim : scan.claims()) {
                claims.computeIfAbsent(claim.verdict().rule(), rule -> new ArrayList<>())
                        .add(claim);
            }
        }
        findings.swallowed(
                scans.stream().flatMap(scan -> scan.swallowed().stream()).toList());

        List<ArchiveContent> contents = new ArrayList<>();
        for (Component component : artifact.descriptor().components()) {
            ArchiveName name = new ArchiveName(artifact.name(), component.name(), artifact.target(), request.format());
            List<String> folders = ArchiveContent.nestedFirst(
                    component.rules().stream().map(Rule::folder).toList());
            List<TreeEntry> entries = new ArrayList<>();
            for (Rule rule : component.rules()) {
                for (Claim claim : claims.getOrDefault(rule, List.of())) {
                    if (isPackable(claim)
                            && place(claim, flattened(claim.entry().path(), folders), name)) {
                        entries.add(claim.entry());
                    }
                }
            }
            contents.add(new ArchiveContent(name, folders, entries));
        }
        for (FolderScan scan : scans) {
            checkUnclaimed(artifact.descriptor(), scan);
        }
        return contents;
    }

    private void checkExists(Descriptor descriptor, FolderScan scan) {
        if (!scan.exists()) {
            descriptor
                    .rules()
                    .filter(rule -> rule.folder().equals(scan.folder()))
                    .filter(rule -> !rule.optionalOn().contains(request.platform()))
                    .findFirst()
                    .ifPresent(rule -> findings.missingFolder(rule, request.tree()));
        }
    }

    private boolean isPackable(Claim claim) {
        TreeEntry entry = claim.entry();
        if (entry.stat().kind() == FileStat.Kind.OTHER) {
            findings.unpackable(claim, "it is a pipe, socket or device");
            return false;
        }
        if (entry.path().indexOf(UNDECODABLE) >= 0 || entry.linkTarget().indexOf(UNDECODABLE) >= 0) {
            findings.unpackable(claim, "its name or link target is not UTF-8");
            return false;
        }
        return true;
    }

    private static String flattened(String treePath, List<String> nestedFirst) {
        for (String folder : nestedFirst) {
            if (PathNames.isWithin(treePath, folder)) {
                return RuleChain.below(folder, treePath);
            }
        }
        throw new IllegalArgumentException(treePath);
    }

    /** Gives the entry its flattened path, and says whether the archive must hold it. */
    private boolean place(Claim claim, String path, ArchiveName archive) throws IOException {
        TreeEntry entry = claim.entry();
        Holder holder = flat.occupant(path);
        if (holder != null) {
            if (!holder.path().equals(path) || !holder.equalsInContent(entry)) {
                findings.collision(claim.verdict().rule().position(), path, entry, holder);
                return false;
            }
            if (!entry.isFolder()) {
                boolean copy = !holder.claim().entry().path().equals(entry.path());
                if (copy && holder.isIn(archive.artifact())) {
                    return false;
                }
                findings.repeated(path, holder.archive(), archive);
            }
        }
        flat.add(path, archive, claim);
        return true;
    }

    private void checkUnclaimed(Descriptor descriptor, FolderScan scan) throws IOException {
        List<Descriptor> neighbours = scan.unclaimed().isEmpty() ? List.of() : neighbours(descriptor, scan.folder());
        List<String> unclaimed = new ArrayList<>();
        for (TreeEntry entry : scan.unclaimed()) {
            if (neighbours.stream()
                    .anyMatch(other -> RuleChain.forPath(other, entry.path()).claims(entry.path()))) {
                continue;
            }
            String path = RuleChain.below(scan.folder(), entry.path());
            Holder holder = flat.occupant(path);
            if (holder == null || !holder.path().equals(path) || !holder.isIn(descriptor.name())) {
                unclaimed.add(path);
            } else if (!holder.equalsInContent(entry)) {
                findings.collision(descriptor.position(), path, entry, holder);
            }
        }
        if (!unclaimed.isEmpty()) {
            findings.unclaimed(descriptor, scan.folder(), unclaimed);
        }
    }

    /** The other descriptors that see some of the folder's files. */
    private List<Descriptor> neighbours(Descriptor descriptor, String folder) {
        return request.allDescriptors().stream()
                .filter(other -> !other.name().equals(descriptor.name()))
                .filter(other -> other.rules()
                        .map(Rule::folder)
                        .anyMatch(theirs -> PathNames.isWithin(theirs, folder) || PathNames.isWithin(folder, theirs)))
                .toList();
    }
}
