package dev.superbuild.testing;

import dev.superbuild.build.ConfiguredFolder;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.steps.Workbench;
import dev.superbuild.process.Steps;
import dev.superbuild.testing.listing.CtestListing;
import dev.superbuild.testing.listing.CtestTest;
import dev.superbuild.testing.listing.Ties;
import dev.superbuild.testing.memory.Recollection;
import dev.superbuild.testing.memory.TestMemory;
import dev.superbuild.testing.memory.Witness;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The tests of one subproject, and what there is to run or recall them with. */
public final class Suite {
    private final String name;
    private final List<CtestTest> all;
    private final List<CtestTest> tests;
    private final Optional<Ctest> ctest;
    private final Optional<TestMemory> memory;
    private final Optional<Witness> witness;

    private Suite(
            String name,
            List<CtestTest> all,
            List<CtestTest> tests,
            Optional<Ctest> ctest,
            Optional<TestMemory> memory,
            Optional<Witness> witness) {
        this.name = name;
        this.all = all;
        this.tests = tests;
        this.ctest = ctest;
        this.memory = memory;
        this.witness = witness;
    }

    /** Its tests are neither observed nor remembered. */
    public static Suite of(Workbench bench) throws IOException {
        Ctest ctest = new Ctest(bench);
        return unobserved(ctest, ctest.list(UnaryOperator.identity()));
    }

    private static Suite unobserved(Ctest ctest, CtestListing listing) {
        List<CtestTest> tests = listing.tests(_ -> Inputs.UNSURE);
        return new Suite(
                ctest.bench().subproject().name(),
                tests,
                tests,
                Optional.of(ctest),
                Optional.empty(),
                Optional.empty());
    }

    public static Suite of(ConfiguredFolder folder, Optional<TestMemory> memory) throws IOException {
        Ctest ctest = new Ctest(folder.workbench());
        if (memory.isEmpty() || folder.watch().isEmpty() || !ctest.runsHere()) {
            return of(ctest.bench());
        }
        CtestListing listing = ctest.list(Witness.ofListing(folder.watch().get()));
        return Witness.of(folder, memory.get(), listing)
                .map(witness -> new Suite(
                        folder.subproject().name(),
                        witness.tests(),
                        witness.tests(),
                        Optional.of(ctest),
                        memory,
                        Optional.of(witness)))
                .orElseGet(() -> unobserved(ctest, listing));
    }

    /** Without a build folder, if its tests are known. They can be recalled, but not run. */
    public static Optional<Suite> recalled(String name, TestMemory memory) throws IOException {
        return memory.tests()
                .map(tests -> new Suite(name, tests, tests, Optional.empty(), Optional.of(memory), Optional.empty()));
    }

    /** Without the tests of other names. */
    public Suite only(Predicate<String> wanted) {
        return new Suite(
                name,
                all,
                tests.stream().filter(test -> wanted.test(test.name())).toList(),
                ctest,
                memory,
                witness);
    }

    public String name() {
        return name;
    }

    List<CtestTest> tests() {
        return tests;
    }

    boolean isObserved() {
        return witness.isPresent();
    }

    public boolean hasFolder() {
        return ctest.isPresent();
    }

    /** Nothing without a build folder. */
    Optional<Steps> steps() {
        return ctest.map(each -> each.bench().steps());
    }

    /** Whether one of the chosen tests must run, and there is no build folder to run it in. */
    boolean lacksFolder(List<CtestTest> chosen, RunRules rules) throws IOException {
        return ctest.isEmpty() && !recall(chosen, rules).isComplete();
    }

    private Recollection recall(List<CtestTest> chosen, RunRules rules) throws IOException {
        return memory.orElseThrow().recall(toRun(chosen), rules.timeout(), witness, rules.retest());
    }

    /** One result for each chosen test, and for each that serves one of their fixtures, in the order of the list. */
    List<TestResult> run(List<CtestTest> chosen, RunRules rules) throws IOException {
        Stream<TestResult> disabled = chosen.stream()
                .filter(Suite::isIdle)
                .map(test -> new TestResult(name, test.name(), TestResult.Outcome.SKIPPED, 0, "disabled", "", ""));
        Map<String, Integer> numbers = new HashMap<>();
        all.forEach(test -> numbers.putIfAbsent(test.name(), test.number()));
        return Stream.concat(
                        disabled,
                        runEnabled(chosen.stream().filter(test -> !isIdle(test)).toList(), rules).stream())
                .sorted(Comparator.comparingInt(result -> numbers.getOrDefault(result.name(), 0)))
                .toList();
    }

    /** ctest itself reports a disabled test that serves a fixture. */
    private static boolean isIdle(CtestTest test) {
        return test.disabled() && test.serves().isEmpty();
    }

    private List<CtestTest> toRun(List<CtestTest> chosen) {
        return Ties.withFixtures(chosen.stream().filter(test -> !isIdle(test)).toList(), all);
    }

    private List<TestResult> runEnabled(List<CtestTest> chosen, RunRules rules) throws IOException {
        if (ctest.isEmpty()) {
            Recollection recollection = recall(chosen, rules);
            memory.orElseThrow().share(recollection);
            return SuiteRun.remembered(name, recollection);
        }
        if (!ctest.get().runsHere()) {
            String why = "built for another machine, and CMAKE_CROSSCOMPILING_EMULATOR is not set";
            return chosen.stream()
                    .map(test -> ctest.get().result(test.name(), TestResult.Outcome.SKIPPED, 0, why, ""))
                    .toList();
        }
        SuiteRun run = new SuiteRun(ctest.get(), all, rules);
        return witness.isPresent() ? run.observed(witness.get(), recall(chosen, rules)) : run.unobserved(toRun(chosen));
    }
}
