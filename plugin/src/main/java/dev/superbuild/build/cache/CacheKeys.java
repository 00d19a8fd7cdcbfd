package dev.superbuild.build.cache;

import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Portable;
import dev.superbuild.build.stage.Stage;
import dev.superbuild.build.stage.StageRecord;
import dev.superbuild.cache.CacheFile;
import dev.superbuild.files.Digest;
import dev.superbuild.plan.Machine;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Names one subproject's cache files by its inputs, in a form that is the same in every checkout. The declared inputs
 * lead to a few lists of what builds went on to discover. The present values of such a list lead to the entry.
 */
public final class CacheKeys {
    /** How many different lists one set of declared inputs has room for. */
    static final int LISTS = 16;

    private final BuildCache cache;
    private final PlannedSubproject subproject;
    private final Inputs here;
    private @Nullable Portable portable;
    private @Nullable Digest declaredKey;

    /** Nothing is worked out before it is asked for, since a stage that is up to date needs no key. */
    public CacheKeys(BuildCache cache, PlannedSubproject subproject, Inputs declared) {
        this.cache = cache;
        this.subproject = subproject;
        here = declared;
    }

    public synchronized Portable portable() {
        if (portable == null) {
            portable = new Portable(cache.anchors(), cache.probes().host().environment(), subproject);
        }
        return portable;
    }

    public synchronized Digest declaredKey() {
        if (declaredKey == null) {
            declaredKey = key(declared().digest());
        }
        return declaredKey;
    }

    Digest key(Object... parts) {
        return Digest.of(List.of(Records.FORMAT, Machine.host().classifier(), subproject.name(), List.of(parts))
                .toString());
    }

    PlannedSubproject subproject() {
        return subproject;
    }

    /** The declared inputs, as this checkout spells them. */
    Inputs here() {
        return here;
    }

    /** In portable form. */
    Inputs declared() {
        Inputs declared = new Inputs();
        for (Input input : here.keys()) {
            if (!input.equals(Input.PLACE)) {
                declared.put(portable().spellings(input).getFirst(), here.get(input));
            }
        }
        return declared;
    }

    CacheFile list(boolean whole, int number) {
        return new CacheFile(subproject.name(), declaredKey() + (whole ? "-" : "-part") + number, "inputs.zst");
    }

    CacheFile entry(boolean whole, Inputs discovered) {
        return new CacheFile(
                subproject.name(),
                key(declaredKey(), whole, discovered.digest()).toString(),
                "entry.zst");
    }

    /** Holds all inputs of the latest entry, to explain a miss with. */
    CacheFile last() {
        return new CacheFile(subproject.name(), key(cache.caches().project()) + "-last", "inputs.zst");
    }

    /** Those of a build's inputs that were not known before it. */
    public Inputs beyondDeclared(Inputs inputs) {
        return inputs.filter(input -> input.kind().observed && !here.keys().contains(input));
    }

    /** What the build behind a stage discovered, in portable form. */
    Inputs discovered(StageRecord record, Stage stage) throws IOException {
        Inputs local = beyondDeclared(record.inputs());
        Inputs discovered = portable().of(local);
        if (new PathSearch(portable().movingFolders(local)).findsIn(stage)) {
            discovered.put(Input.PLACE, here.get(Input.PLACE));
        }
        return discovered;
    }

    /** The present values of a list's inputs: in portable form, and as a stage's record has them. */
    record Probed(Inputs portable, Inputs local) {}

    Probed probe(Inputs list) throws IOException {
        Probed probed = new Probed(new Inputs(), here.copy());
        for (Input listed : list.keys()) {
            Input input = portable().local(listed);
            if (input.kind().observed) {
                probed.local().put(input, cache.probes().valueOf(input));
            }
            probed.portable().put(listed, probed.local().get(input));
        }
        return probed;
    }
}
