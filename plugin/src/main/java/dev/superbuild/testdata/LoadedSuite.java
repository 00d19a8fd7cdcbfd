package dev.superbuild.testdata;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.plan.PlannedTestData;
import dev.superbuild.plan.YamlFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** A suite that has been read, checked and counted, and whose distinct cases can be streamed. */
final class LoadedSuite {
    private static final int MOST_EVER = 1_000_000_000;

    private final List<Document> documents = new ArrayList<>();
    private final Warnings warnings = new Warnings();
    private final int combinations;

    /** Takes a case, which is valid only during the call. */
    @FunctionalInterface
    interface Sink {
        void accept(Case next) throws IOException;
    }

    LoadedSuite(PlannedTestData suite, YamlFiles files) throws IOException {
        List<Derivation> rules =
                suite.declared().derive().stream().map(Derivation::of).toList();
        Documents.read(Line.splice(files, suite.yaml()), root -> {
            Document.warnOfLostTests(root, warnings);
            Document.warnOfMistypedSections(root, warnings);
            if (!root.get("Tests").asList("Tests").isEmpty()) {
                documents.add(new Document(root, rules));
            }
        });
        int limit = Math.min(suite.declared().maxCases(), MOST_EVER);
        long left = limit;
        for (Document document : documents) {
            if (!document.struct.hasFieldsOf(documents.getFirst().struct)) {
                throw document.tests
                        .getFirst()
                        .error(
                                "the Arguments of this document differ from the first one's, and a data file has one struct.",
                                "Give it a [test_data] table of its own.");
            }
            document.warnOfStrayKeys(warnings);
            document.warnOfIdleValues(warnings);
            Combinations counter = new Combinations(document);
            for (Node test : document.tests) {
                left = counter.count(test, left);
                if (left < 0) {
                    throw test.error(
                            String.format(
                                    Locale.ROOT, "with this test the suite passes the limit of %,d cases.", limit),
                            "Shorten its lists and ranges, or raise max_cases in [test_data." + suite.name() + "].");
                }
                if (!counter.foundCase()) {
                    warnings.add(test, "this test gives no case.", "Look for an empty list, or a range such as 8..1.");
                }
            }
        }
        combinations = (int) (limit - left);
        if ((long) combinations * SeenRecords.BYTES_EACH > Runtime.getRuntime().maxMemory() / 3 * 2) {
            throw new SuperbuildException(suite.declared().yaml().position() + ": " + combinations
                    + " cases need more memory than Maven has.\n  Raise -Xmx in MAVEN_OPTS.");
        }
    }

    /** Of a suite that has a case. */
    byte[] signature() {
        return documents.getFirst().struct.signature();
    }

    List<String> warnings() {
        return warnings.all();
    }

    /** Duplicates are dropped after {@code admits}, since equal bytes may have several names or categories. */
    void forEachCase(Predicate<Case> admits, Sink sink) throws IOException {
        SeenRecords seen = new SeenRecords(combinations);
        for (Document document : documents) {
            Combinations walker = new Combinations(document);
            Case next = new Case(document);
            for (Node test : document.tests) {
                walker.walk(test, values -> {
                    next.set(values, test);
                    if (admits.test(next) && seen.add(next.bytes())) {
                        sink.accept(next);
                    }
                });
            }
        }
    }
}
