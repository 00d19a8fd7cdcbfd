package dev.superbuild.testdata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.files.FileStat;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.StateFile;
import dev.superbuild.manifest.TestData;
import dev.superbuild.manifest.Text;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.PlannedTestData;
import dev.superbuild.plan.YamlFiles;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the data files of one suite up to date. It parses the suite only if a file needs it, and then once. */
public final class Expander {
    /** Raised when the same suite would give other bytes or warnings, too. */
    private static final int STATE_VERSION = 2;

    private static final int BUFFER_BYTES = 1 << 18;

    private final PlannedTestData suite;
    private final Layout layout;
    private final YamlFiles files;
    private @Nullable LoadedSuite loaded;

    public Expander(PlannedTestData suite, Layout layout) {
        this.suite = suite;
        this.layout = layout;
        files = new YamlFiles(suite);
        files.check();
    }

    /** Writes the data and its filter. With {@code listed}, the same cases are also written as JSON Lines. */
    public DataFile write(CaseChoice choice, boolean listed) throws IOException {
        DataFile file = writeData(choice, listed);
        layout.owner().writeIfChanged(file.path().resolveSibling(suite.name() + ".filter"), file.filter() + "\n");
        return file;
    }

    private DataFile writeData(CaseChoice choice, boolean listed) throws IOException {
        Path data = layout.testData().resolve(choice.folder()).resolve(suite.name() + ".data");
        Path list = listOf(data);
        StateFile state = new StateFile(
                layout.state("test-data").resolve(choice.folder()).resolve(suite.name() + ".state"), STATE_VERSION);
        long inputs = inputs(choice);
        long outputs = stamp(data, list);
        Optional<DataFile> known = state.read(in -> in.readLong() == inputs && in.readLong() == outputs
                        ? Optional.of(DataFile.read(data, in))
                        : Optional.<DataFile>empty())
                .flatMap(Function.identity());
        if (known.isPresent() && (!listed || Files.exists(list))) {
            return known.get();
        }
        LoadedSuite cases = loaded == null ? new LoadedSuite(suite, files) : loaded;
        loaded = cases;
        Tally tally = new Tally(choice);
        if (listed) {
            replace(list, out -> {
                Writer lines = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
                replace(data, bytes -> stream(cases, tally, bytes, lines));
                lines.flush();
            });
        } else {
            layout.owner().delete(list);
            replace(data, bytes -> stream(cases, tally, bytes, null));
        }
        DataFile result = new DataFile(data, tally.groups(), cases.warnings(), true);
        state.write(layout.owner(), out -> {
            out.writeLong(inputs);
            out.writeLong(stamp(data, list));
            result.writeTo(out);
        });
        return result;
    }

    public Path listOf(Path data) {
        return data.resolveSibling(suite.name() + ".jsonl");
    }

    private void stream(LoadedSuite cases, Tally tally, OutputStream file, @Nullable Writer lines) throws IOException {
        OutputStream out = new BufferedOutputStream(file, BUFFER_BYTES);
        AtomicBoolean started = new AtomicBoolean();
        cases.forEachCase(tally::admits, next -> {
            if (!tally.takes(next)) {
                return;
            }
            if (!started.getPlain()) {
                started.setPlain(true);
                out.write((suite.declared().header() + "\0").getBytes(UTF_8));
                out.write(cases.signature());
                out.write((suite.declared().trailer() + "\0").getBytes(UTF_8));
            }
            out.write(next.bytes());
            if (lines != null) {
                JsonLines.write(next, lines);
            }
        });
        out.flush();
    }

    /** An equal file keeps its time, so that nothing which reads it is built again. */
    private void replace(Path file, OwnedFolder.Content content) throws IOException {
        Path draft = file.resolveSibling("." + file.getFileName() + ".draft");
        OwnedFolder owner = layout.owner();
        owner.write(draft, content);
        if (Files.isRegularFile(file) && Files.size(file) == Files.size(draft) && Files.mismatch(file, draft) < 0) {
            owner.delete(draft);
        } else {
            owner.move(draft, file);
        }
    }

    private long inputs(CaseChoice choice) {
        TestData declared = suite.declared();
        Fingerprint inputs = new Fingerprint()
                .add(files.fingerprint())
                .add(declared.header())
                .add(declared.trailer())
                .add(declared.maxCases())
                .add(choice.identity())
                .add(choice.shard())
                .add(choice.shards());
        for (TestData.Rule rule : declared.derive()) {
            inputs.add(rule.field())
                    .add(rule.when().map(Text::value).orElse("true"))
                    .add(rule.value().value());
        }
        return inputs.value();
    }

    private static long stamp(Path data, Path list) throws IOException {
        return new Fingerprint()
                .add(FileStat.following(data).map(FileStat::stamp).orElse(0L))
                .add(FileStat.following(list).map(FileStat::stamp).orElse(0L))
                .value();
    }
}
