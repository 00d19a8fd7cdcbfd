package dev.superbuild.testing.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.build.ConfiguredFolder;
import dev.superbuild.build.TestBed;
import dev.superbuild.build.incremental.TestSite;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.TestFootprint;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.cmake.CtestSettings;
import dev.superbuild.files.Digest;
import dev.superbuild.process.Command;
import dev.superbuild.testing.listing.CtestListing;
import dev.superbuild.testing.listing.CtestTest;
import dev.superbuild.testing.memory.TestRecord.Catalog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An observed build folder whose tests have been listed, and none of which has run. */
public final class Witness {
    private final ConfiguredFolder folder;
    private final TestMemory memory;
    private final TestSite site;
    private final CtestListing listing;
    private final List<CtestTest> tests;
    private final Optional<Catalog> catalog;

    private Witness(
            ConfiguredFolder folder,
            TestMemory memory,
            TestSite site,
            CtestListing listing,
            List<CtestTest> tests,
            Optional<Catalog> catalog) {
        this.folder = folder;
        this.memory = memory;
        this.site = site;
        this.listing = listing;
        this.tests = tests;
        this.catalog = catalog;
    }

    /** Makes the command that lists the tests run under the observer. Listing runs the project's scripts, and may run its programs. */
    public static UnaryOperator<Command> ofListing(Watch watch) throws IOException {
        watch.clear();
        return command -> command.withArguments(
                Stream.concat(watch.testLauncher("list", List.of()).stream(), command.arguments().stream())
                        .toList());
    }

    /** After the tests were listed {@linkplain #ofListing that way}. Nothing if more than their own inputs may decide how they end. */
    public static Optional<Witness> of(ConfiguredFolder folder, TestMemory memory, CtestListing listing)
            throws IOException {
        TestSite site = folder.testSite();
        List<TestFootprint> seen = new ArrayList<>();
        site.watch().collectTests(seen::add);
        if (seen.isEmpty()
                || CtestSettings.prepareTests(seen.getFirst().inputs().keys().stream()
                        .filter(input -> input.kind() == Input.Kind.FILE)
                        .map(Input::key)
                        .toList())) {
            return Optional.empty();
        }
        TestBed bed = memory.bed();
        String timeout = CtestSettings.timeoutIn(folder.path());
        Digest conditions = site.conditions();
        List<CtestTest> tests = listing.tests(text -> new Digest.Builder()
                .add(conditions)
                .add(timeout)
                .add(bed.portable().text(text))
                .build());
        Digest build = memory.build();
        Optional<Catalog> catalog = folder.discovered()
                .filter(_ -> seen.getFirst().isRepeatable())
                .map(discovered -> discovered.with(seen.getFirst().inputs().filter(input -> !bed.isBuilt(input))))
                .map(premises -> new Catalog(build, Facts.of(bed.portable().of(premises)), tests));
        return Optional.of(new Witness(folder, memory, site, listing, tests, catalog));
    }

    public List<CtestTest> tests() {
        return tests;
    }

    /** Begins a run of the tests that are due. */
    public ObservedRun begin(Recollection recollection) {
        return new ObservedRun(
                this,
                recollection,
                new Launchers(site, listing, tests, memory.bed().subproject(), recollection),
                new Trails(memory.bed(), site));
    }

    TestSite site() {
        return site;
    }

    /** Undoes all that tests have done in the folder, and gives it to them again. */
    void repairFolder() throws IOException {
        folder.buildAll();
        var _ = folder.workbench();
    }

    void keep(Recollection recollection, List<Pass> fresh, Set<String> failed) throws IOException {
        memory.keep(catalog, recollection, fresh, failed);
    }

    boolean holdsSecret(PassedTest test) {
        return memory.bed()
                .secrets()
                .findIn((test.name() + "\n" + test.output()).getBytes(UTF_8))
                .isPresent();
    }
}
