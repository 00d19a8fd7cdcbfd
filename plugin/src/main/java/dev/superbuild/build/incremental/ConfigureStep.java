package dev.superbuild.build.incremental;

import static java.util.Objects.requireNonNull;

import dev.superbuild.build.inputs.Bookkeeping;
import dev.superbuild.build.inputs.Footprint;
import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Input.Kind;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Territory;
import dev.superbuild.build.inputs.VariableNames;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.build.stage.Lookup;
import dev.superbuild.build.steps.BuildSystem;
import dev.superbuild.build.steps.Configuration;
import dev.superbuild.build.steps.ConfigureReads;
import dev.superbuild.build.steps.Configured;
import dev.superbuild.cmake.DeclaredDownload;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Configures a build folder from an empty cache, and records what that read and wrote. */
record ConfigureStep(FolderState state, BuildSystem system, Watch watch, Ledger ledger, Products products) {
    /**
     * FetchContent's downloads outlast a new configure, which then does not read what they were made from.
     *
     * @param inputs those of the configures so far
     * @param changed those of them that have changed, which the new configure must be seen to read again
     */
    record Downloads(Inputs inputs, Set<Input> changed, Set<Trait> traits) {
        static final Downloads NONE = new Downloads(new Inputs(), Set.of(), Set.of());
    }

    /**
     * Returns the failure of a configure that ran to its end.
     *
     * @param earlierFolders those that the last configure made, of which this one may find some still there
     */
    Optional<SuperbuildException> run(Steps steps, Downloads kept, Set<String> earlierFolders) throws IOException {
        Territory territory = watch.territory();
        Snapshot before = state.snapshot;
        Configuration old = state.configuration;
        Inputs borrowed = new Inputs();
        Optional<SuperbuildException> failure = Optional.empty();
        watch.clear();
        try {
            Configured configured = system.configure(steps, watch);
            state.configuration = configured.configuration();
            borrowed = configured.borrowed();
        } catch (SuperbuildException e) {
            failure = Optional.of(e);
        }
        Footprint seen = footprint(failure.isPresent());
        products.restoreTimes();
        state.snapshot = Snapshot.of(products.build().root());
        List<String> written = state.snapshot.differencesFrom(before);

        Footprint footprint = new Footprint(
                Watch.CONFIGURE,
                inputs(seen, kept.inputs.with(borrowed), failure.isEmpty()),
                Set.of(),
                seen.files(),
                new HashSet<>(),
                seen.traits(),
                seen.blindSpot());
        footprint.traits().addAll(kept.traits);
        if (failure.isPresent()) {
            kept.changed.stream()
                    .filter(input -> !seen.inputs().keys().contains(input))
                    .forEach(input -> footprint.inputs().put(input, Inputs.UNSURE));
        }
        // The plugin's edits are among these, and so is all that a configure wrote without being observed.
        footprint.files().removeIf(territory::isInBuild);
        // An edit cannot be undone, so an edited download is made afresh like all else.
        Stream<String> downloads = footprint.traits().contains(Trait.EDITS_DOWNLOAD)
                ? state.snapshot.stamps().keySet().stream().filter(Bookkeeping::isDownload)
                : Stream.empty();
        Stream.concat(
                        downloads,
                        written.stream().filter(path -> state.snapshot.has(path) && !Bookkeeping.isDownload(path)))
                .forEach(path -> (state.snapshot.isFolder(path) ? footprint.folders() : footprint.files())
                        .add(territory.absolute(path)));
        earlierFolders.stream()
                .filter(folder -> !watch.isOn() || seen.inputs().keys().contains(new Input(Kind.PROBE, folder)))
                .forEach(footprint.folders()::add);
        Ledger.Entry entry = ledger.begin(BuildGraph.EMPTY);
        entry.add(footprint);
        entry.close();
        watch.clear();
        if (failure.isEmpty() && old != null) {
            state.spoiled |= sawBuildProducts(seen, before)
                    || (!kept.inputs.keys().isEmpty() && hasOutdatedDownloads(seen, kept, old));
        }
        return failure;
    }

    private Footprint footprint(boolean failed) throws IOException {
        List<Footprint> seen = new ArrayList<>();
        watch.collect(seen::add);
        Footprint footprint = seen.isEmpty() ? Footprint.declared(Watch.CONFIGURE, new Inputs()) : seen.getFirst();
        if (failed) {
            footprint.traits().add(Trait.FAILED);
        }
        return seen.isEmpty() && watch.isOn() ? footprint.blindTo("the observer left no log of configure") : footprint;
    }

    private Inputs inputs(Footprint seen, Inputs earlier, boolean succeeded) throws IOException {
        Inputs inputs =
                earlier.with(seen.inputs()).filter(input -> !watch.territory().isInBuild(input.key()));
        List<Input> further = new ArrayList<>();
        Configuration configuration = state.configuration;
        if (succeeded && configuration != null) {
            // A file's size and time are not observed, and nor is anything without an observer.
            for (String file : configuration.reads().files()) {
                if (!watch.isOn()
                        || (!inputs.keys().contains(new Input(Kind.FILE, file))
                                && inputs.keys().contains(new Input(Kind.PROBE, file)))) {
                    watch.inputsAt(file).stream()
                            .filter(input -> !watch.territory().isInBuild(input.key()))
                            .forEach(further::add);
                }
            }
            further.addAll(librariesUsedAsFiles(inputs, configuration.reads()));
            for (Lookup lookup : watch.isOn() ? configuration.lookups() : List.<Lookup>of()) {
                if (lookup.kind() == Lookup.Kind.PACKAGE || lookup.kind() == Lookup.Kind.MISSING_PACKAGE) {
                    further.add(Input.PACKAGES_ON_PATH);
                    VariableNames.ofPackage(lookup.name())
                            .filter(watch.observations()::needsNaming)
                            .forEach(name -> further.add(new Input(Kind.VARIABLE, name)));
                }
            }
        }
        for (Input input : further) {
            inputs.put(input, watch.observations().probes().valueOf(input));
        }
        return inputs;
    }

    /** The libraries that count by their interface so far, although the project's code has read or copied them. */
    private List<Input> librariesUsedAsFiles(Inputs inputs, ConfigureReads reads) throws IOException {
        List<String> libraries = inputs.keys().stream()
                .filter(input -> input.kind() == Kind.INTERFACE)
                .map(Input::key)
                .toList();
        if (libraries.isEmpty()) {
            return List.of();
        }
        Set<String> used = new HashSet<>();
        for (Set<String> paths : List.of(reads.files(), reads.templates().keySet(), reads.folders())) {
            for (String path : paths) {
                watch.inputsAt(path).stream()
                        .filter(input -> input.kind() == Kind.FILE)
                        .map(Input::key)
                        .forEach(used::add);
            }
        }
        return libraries.stream()
                .filter(library -> PathNames.andParents(library).anyMatch(used::contains))
                .map(library -> new Input(Kind.FILE, library))
                .toList();
    }

    /** In a clean build, configure finds nothing of what the build makes. */
    private boolean sawBuildProducts(Footprint seen, Snapshot before) {
        Territory territory = watch.territory();
        Predicate<String> isProduct = path -> territory.isInBuild(path)
                && before.has(territory.relative(path))
                && !before.isFolder(territory.relative(path))
                && !Bookkeeping.isDownload(territory.relative(path));
        ConfigureReads asked = requireNonNull(state.configuration).reads();
        List<Glob> globs = asked.globs().stream()
                .filter(territory::isInBuild)
                .map(Glob::new)
                .toList();
        return Stream.concat(
                                seen.inputs().keys().stream()
                                        .filter(input -> input.kind() == Kind.FILE)
                                        .map(Input::key),
                                asked.tested().stream())
                        .anyMatch(isProduct)
                || (!globs.isEmpty()
                        && before.stamps().keySet().stream()
                                .map(territory::absolute)
                                .anyMatch(path -> isProduct.test(path)
                                        && Glob.firstMatch(globs, path).isPresent()));
    }

    /** FetchContent notices a new address or revision, but not a new patch, or new content of a local archive. */
    private boolean hasOutdatedDownloads(Footprint seen, Downloads kept, Configuration old) {
        Function<Configuration, List<DeclaredDownload>> patched = configuration -> configuration.downloads().stream()
                .filter(download -> !download.patch().isEmpty())
                .toList();
        return !patched.apply(old).equals(patched.apply(requireNonNull(state.configuration)))
                || !seen.inputs().keys().containsAll(kept.changed);
    }
}
