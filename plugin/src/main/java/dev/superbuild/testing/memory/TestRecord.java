package dev.superbuild.testing.memory;

import static java.util.Objects.requireNonNull;

import dev.superbuild.files.Digest;
import dev.superbuild.files.StateFile;
import dev.superbuild.testing.listing.CtestTest;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What one run knew of a subproject's tests.
 *
 * @param catalog lets the record be used without a build folder; nothing if the build was not known well enough
 * @param failed the tests that did not pass at once when they last ran, whatever an older record says
 */
record TestRecord(Optional<Catalog> catalog, List<Pass> passes, Set<String> failed, Set<LateVariable> lateVariables) {
    /**
     * All tests of a build. While {@code build} and the premises are the same, so are the list, and each built file that a
     * pass of the record depends on.
     */
    record Catalog(Digest build, Facts premises, List<CtestTest> tests) {
        void write(DataOutputStream out) throws IOException {
            build.write(out);
            premises.write(out);
            StateFile.writeList(out, tests, CtestTest::write);
        }

        static Catalog read(DataInputStream in) throws IOException {
            return new Catalog(Digest.read(in), Facts.read(in), StateFile.readList(in, CtestTest::read));
        }
    }

    void write(DataOutputStream out) throws IOException {
        StateFile.writeList(out, catalog.stream().toList(), Catalog::write);
        Map<Facts, Integer> numbers = new LinkedHashMap<>();
        passes.forEach(pass -> pass.facts().forEach(facts -> numbers.putIfAbsent(facts, numbers.size())));
        StateFile.writeList(out, numbers.keySet(), Facts::write);
        out.writeInt(passes.size());
        for (Pass pass : passes) {
            StateFile.writeList(out, pass.tests(), PassedTest::write);
            pass.circumstances().write(out);
            StateFile.writeList(out, pass.facts(), (facts, to) -> to.writeInt(requireNonNull(numbers.get(facts))));
            StateFile.writeTexts(out, pass.written());
        }
        StateFile.writeTexts(out, failed);
        StateFile.writeList(out, lateVariables, LateVariable::write);
    }

    static TestRecord read(DataInputStream in) throws IOException {
        Optional<Catalog> catalog =
                StateFile.readList(in, Catalog::read).stream().findFirst();
        List<Facts> facts = StateFile.readList(in, Facts::read);
        List<Pass> passes = StateFile.readList(
                in,
                pass -> new Pass(
                        StateFile.readList(pass, PassedTest::read),
                        Digest.read(pass),
                        Set.copyOf(StateFile.readList(pass, number -> facts.get(number.readInt()))),
                        StateFile.readTexts(pass)));
        return new TestRecord(
                catalog, passes, StateFile.readTexts(in), Set.copyOf(StateFile.readList(in, LateVariable::read)));
    }
}
