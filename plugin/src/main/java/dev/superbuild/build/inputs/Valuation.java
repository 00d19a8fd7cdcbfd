package dev.superbuild.build.inputs;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.build.inputs.Input.Kind;
import dev.superbuild.build.inputs.Probes.Reading;
import dev.superbuild.files.Digest;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Gives the inputs of commands the values that they saw, which makes footprints of them. It serves one batch of logs. */
final class Valuation {
    private final Territory territory;
    private final Observations observations;
    private final Probes probes;

    /** Of the files in the output folder, which stand still while logs are read. */
    private final Map<Input, Reading> readings = new HashMap<>();

    Valuation(Territory territory, Observations observations) {
        this.territory = territory;
        this.observations = observations;
        probes = observations.probes;
    }

    Footprint ofCommand(Conduct conduct) throws IOException {
        Writes writes = conduct.writes();
        Set<String> files = writes.lastingFiles();
        Set<String> folders = writes.lastingFolders();
        Stream.concat(files.stream(), folders.stream()).forEach(probes::forget);
        Inputs inputs = new Inputs();
        for (Map.Entry<Input, Access> first : conduct.firstAccesses().entrySet()) {
            Input input = first.getKey();
            Access access = first.getValue();
            boolean own = input.kind().namesPath
                    && writes.made(input.key())
                    && (territory.isInBuild(input.key()) || (!access.existed() && !files.contains(input.key())));
            if (!own) {
                inputs.put(input, seenByCommand(input, access, writes));
            }
        }
        // What it made in the checkout is never removed. If that is edited or deleted, the command must make it again.
        for (String path : files) {
            Input input = new Input(Kind.FILE, path);
            if (territory.isInCheckout(path) && !inputs.keys().contains(input)) {
                inputs.put(input, probes.valueOf(input));
            }
        }
        addVariables(conduct.readers().filesThatNameVariables(), inputs);
        Set<Input> tracked = !conduct.traits().contains(Trait.NESTED_BUILD)
                ? Set.of()
                : inputs.keys().stream()
                        .filter(input ->
                                input.kind() == Kind.FILE && conduct.readers().isTracked(input.key()))
                        .collect(toSet());
        return new Footprint(conduct.command(), inputs, tracked, files, folders, conduct.traits(), conduct.blindSpot());
    }

    /** The present value, unless something else has changed the path since the command looked. */
    private Digest seenByCommand(Input input, Access access, Writes writes) throws IOException {
        Reading reading = read(input);
        if (territory.isInBuild(input.key()) || territory.isInDependency(input.key()) || fits(reading, input, access)) {
            return reading.value();
        }
        reading = probes.readAnew(input);
        boolean ownDoing = writes.anyFile(
                path -> (input.kind() == Kind.LISTING ? PathNames.parent(path) : path).equals(input.key()));
        return ownDoing || fits(reading, input, access) ? reading.value() : Inputs.UNSURE;
    }

    TestFootprint ofTest(Conduct conduct) throws IOException {
        Set<String> created = conduct.writes().created();
        Set<String> changed = conduct.writes().changed();
        Stream.concat(created.stream(), changed.stream()).forEach(probes::forget);
        Inputs inputs = new Inputs();
        for (Map.Entry<Input, Access> first : conduct.firstAccesses().entrySet()) {
            Input input = first.getKey();
            boolean temporary = !first.getValue().existed()
                    && input.kind().namesPath
                    && conduct.writes().made(input.key())
                    && read(input).value().equals(Inputs.ABSENT);
            if (!temporary) {
                inputs.put(input, seenByTest(input, first.getValue()));
            }
        }
        addVariables(conduct.readers().filesThatNameVariables(), inputs);
        return new TestFootprint(
                conduct.command(),
                inputs,
                created,
                changed,
                conduct.traits(),
                conduct.blindSpot().isEmpty());
    }

    private Digest seenByTest(Input input, Access access) throws IOException {
        if (input.kind() == Kind.PROBE && !access.existed()) {
            return Inputs.ABSENT;
        }
        Reading reading = read(input);
        reading = fits(reading, input, access) ? reading : probes.readAnew(input);
        return fits(reading, input, access) ? reading.value() : Inputs.UNSURE;
    }

    /** Those that the files name. */
    void addVariables(Collection<String> files, Inputs inputs) throws IOException {
        for (String path : files) {
            for (Input variable : observations.variablesIn(
                    path, read(new Input(Kind.FILE, path)).value())) {
                inputs.put(variable, probes.valueOf(variable));
            }
        }
    }

    private static boolean fits(Reading reading, Input input, Access access) {
        return switch (input.kind()) {
            case FILE, LISTING ->
                reading.changed() == access.changed()
                        || access.operation() == Access.Operation.LINK_TO
                        || access.path().contains("/__pycache__/");
            case PROBE -> reading.value().equals(Inputs.ABSENT) != access.existed();
            default -> true;
        };
    }

    private Reading read(Input input) throws IOException {
        Reading reading = readings.get(input);
        if (reading == null) {
            reading = probes.read(input);
            if (territory.isInOutput(input.key())) {
                readings.put(input, reading);
            }
        }
        return reading;
    }
}
