package dev.superbuild.build.cache;

import dev.superbuild.archive.Sha256;
import dev.superbuild.build.inputs.Anchors;
import dev.superbuild.build.inputs.HostFolders;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.stage.Stage;
import dev.superbuild.build.stage.StageRecord;
import dev.superbuild.cache.CacheFile;
import dev.superbuild.files.Digest;
import dev.superbuild.plan.Machine;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names one subproject's cache files by its inputs, in a form that is the same in every checkout. The declared inputs
 * lead to a few lists of what builds went on to discover. The present values of such a list lead to the entry.
 */
final class CacheKeys {
    /** How many different lists one set of declared inputs has room for. */
    static final int LISTS = 16;

    private final StageCache cache;
    private final PlannedSubproject subproject;
    private final Inputs here;

    private @Nullable String declaredKey;

    CacheKeys(StageCache cache, PlannedSubproject subproject, Inputs here) {
        this.cache = cache;
        this.subproject = subproject;
        this.here = here;
    }

    /** Not worked out for a stage that is up to date. */
    private synchronized String declaredKey() {
        if (declaredKey == null) {
            declaredKey =
                    digest(List.of(CacheEntry.FORMAT, Machine.host().classifier(), subproject.name()), declared());
        }
        return declaredKey;
    }

    PlannedSubproject subproject() {
        return subproject;
    }

    /** In portable form. */
    Inputs declared() {
        Inputs declared = new Inputs();
        here.keys().stream()
                .filter(input -> !input.equals(Input.PLACE))
                .forEach(input -> addPortable(input, here.get(input), declared));
        return declared;
    }

    CacheFile list(boolean whole, int number) {
        return new CacheFile(subproject.name(), declaredKey() + (whole ? "-" : "-part") + number, "inputs");
    }

    CacheFile entry(boolean whole, Inputs discovered) {
        return new CacheFile(subproject.name(), digest(List.of(declaredKey(), whole), discovered), "entry");
    }

    /** Holds all inputs of the latest entry, to explain a miss with. */
    CacheFile last() {
        return new CacheFile(
                subproject.name(),
                Sha256.of(CacheEntry.FORMAT + " " + cache.caches().project()) + "-last",
                "inputs");
    }

    /** What the build behind a stage discovered, in portable form. */
    Inputs discovered(StageRecord record, Stage stage) throws IOException {
        Anchors anchors = cache.anchors();
        HostFolders host = new HostFolders(anchors, cache.probes().host().environment(), subproject);
        Set<String> ownFolders = new HashSet<>(anchors.folders(subproject));
        Inputs discovered = new Inputs();
        for (Input input : record.inputs().keys()) {
            if (here.keys().contains(input) || !input.kind().observed) {
                continue;
            }
            Digest value = record.inputs().get(input);
            addPortable(input, value, discovered);
            // Nothing tells whether a neighbour was named by its absolute path or through "..", so both must match.
            host.neighbourHolding(input).ifPresent(neighbour -> {
                if (input.kind() == Input.Kind.FILE) {
                    ownFolders.add(neighbour);
                }
                anchors.waysTo(input.key(), subproject).forEach(way -> discovered.put(input.kind(), way, value));
            });
        }
        if (new PathSearch(ownFolders).findsIn(stage)) {
            addPortable(Input.PLACE, here.get(Input.PLACE), discovered);
        }
        return discovered;
    }

    /** The present values of a list's inputs: in portable form, and as a stage's record has them. */
    record Probed(Inputs portable, Inputs local) {}

    Probed probe(Inputs list) throws IOException {

        Probed probed = new Probed(new Inputs(), here.copy());
        for (Input portable : list.keys()) {
            Input input = portable.kind().namesPath
                    ? new Input(portable.kind(), cache.anchors().absolute(portable.key(), subproject))
                    : portable;
            if (input.kind().observed) {
                probed.local().put(input, cache.probes().valueOf(input));
            }
            probed.portable().put(portable, probed.local().get(input));
        }
        return probed;
    }

    private void addPortable(Input input, Digest value, Inputs inputs) {
        String key = input.kind().namesPath
                ? cache.anchors().anchored(input.key(), subproject).orElse(input.key())
                : input.key();
        inputs.put(input.kind(), key, value);
    }

    private static String digest(List<Object> start, Inputs inputs) {
        Digest.Builder digest = new Digest.Builder().add(start.toString());
        inputs.keys().stream()
                .sorted(Comparator.comparing(Input::kind).thenComparing(Input::key))
                .forEach(input ->
                        digest.add(input.kind().name()).add(input.key()).add(inputs.get(input)));
        return digest.build().toString();
    }
}
