package dev.superbuild.build;

import static java.util.stream.Collectors.joining;

import dev.superbuild.archive.Sha256;
import dev.superbuild.cache.CacheFile;
import dev.superbuild.plan.Machine;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/**
 * Names one subproject's cache files by its inputs, in a form that is the same in every checkout. The declared inputs
 * lead to a few lists of what builds went on to discover. The present values of such a list lead to the entry.
 */
final class CacheKeys {
    /** How many different lists one set of declared inputs has room for. */
    static final int LISTS = 16;

    /** Part of every key. Raise it when the same inputs come to give another stage, as when staging repairs more. */
    private static final int STAGING = 2;

    private final BuildContext context;
    private final PlannedSubproject subproject;
    private final Inputs here;
    private final Inputs declared = new Inputs();
    private final String declaredKey;

    CacheKeys(BuildContext context, PlannedSubproject subproject, Inputs here) {
        this.context = context;
        this.subproject = subproject;
        this.here = here;
        here.keys().stream()
                .filter(input -> !input.equals(Input.PLACE))
                .forEach(input -> addPortable(input, here.get(input), declared));
        declaredKey = digest(List.of(STAGING, Machine.host().classifier(), subproject.name()), declared);
    }

    PlannedSubproject subproject() {
        return subproject;
    }

    /** In portable form. */
    Inputs declared() {
        return declared;
    }

    CacheFile list(boolean whole, int number) {
        return new CacheFile(subproject.name(), declaredKey + (whole ? "-" : "-part") + number, "inputs");
    }

    CacheFile entry(boolean whole, Inputs discovered) {
        return new CacheFile(subproject.name(), digest(List.of(declaredKey, whole), discovered), "entry");
    }

    /** Holds all inputs of the latest entry, to explain a miss with. */
    CacheFile last() {
        return new CacheFile(subproject.name(), Sha256.of(context.caches().project()) + "-last", "inputs");
    }

    /** What the build behind a stage discovered, in portable form. */
    Inputs discovered(StageRecord record, Stage stage) throws IOException {
        Anchors anchors = context.anchors();
        HostFolders host = new HostFolders(context, subproject);
        Set<String> ownFolders = new HashSet<>(anchors.folders(subproject));
        Inputs discovered = new Inputs();
        for (Input input : record.inputs().keys()) {
            if (here.keys().contains(input) || !input.kind().discovered) {
                continue;
            }
            long value = record.inputs().get(input);
            addPortable(input, value, discovered);
            // Nothing tells whether a neighbour was named by its absolute path or through "..", so both must match.
            host.neighbourHolding(input).ifPresent(neighbour -> {
                ownFolders.add(neighbour);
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
        InputReader reader = new InputReader(context, subproject);
        Probed probed = new Probed(new Inputs(), here.copy());
        for (Input portable : list.keys()) {
            Input input = portable.kind().namesPath()
                    ? new Input(portable.kind(), context.anchors().absolute(portable.key(), subproject))
                    : portable;
            if (input.kind().discovered) {
                reader.probe(input, probed.local());
            }
            probed.portable().put(portable, hidden(input, probed.local().get(input)));
        }
        return probed;
    }

    private void addPortable(Input input, long value, Inputs inputs) {
        String key = input.kind().namesPath()
                ? context.anchors().anchored(input.key(), subproject).orElse(input.key())
                : input.key();
        inputs.put(input.kind(), key, hidden(input, value));
    }

    /** A setting may be a secret, and the fast hash of a short text can be run backwards. */
    private static long hidden(Input input, long value) {
        boolean setting = input.kind() == Input.Kind.TOOLING
                || input.kind() == Input.Kind.SETTING
                || input.kind() == Input.Kind.VARIABLE;
        return setting && value != Inputs.ABSENT
                ? HexFormat.fromHexDigitsToLong(Sha256.of(Long.toString(value)), 0, 16)
                : value;
    }

    private static String digest(List<Object> start, Inputs inputs) {
        return Sha256.of(inputs.keys().stream()
                .map(input -> input.kind().name() + " " + inputs.get(input) + " " + input.key())
                .sorted()
                .collect(joining("\0", start + "\0", "")));
    }
}
