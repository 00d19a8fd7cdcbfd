package dev.superbuild.build;

import static java.util.stream.Collectors.joining;

import dev.superbuild.files.FileHashes;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Fingerprint;
import dev.superbuild.files.Glob;
import dev.superbuild.files.OutputFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.git.GitHead;
import dev.superbuild.process.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Looks up the present value of inputs outside any source folder. Subprojects share most, so each is read once. */
final class Probes {
    private static final long FOLDER = 2;

    private final Map<String, String> environment;
    private final FileHashes hashes;
    private final Anchors anchors;
    private final Map<Input, Reading> readings = new ConcurrentHashMap<>();
    private final Map<String, HostOffers> offers = new ConcurrentHashMap<>();

    /** {@code changed} is a file's change time, and 0 for anything else. */
    record Reading(long value, long changed) {}

    Probes(Map<String, String> environment, FileHashes hashes, Anchors anchors) {
        this.environment = environment;
        this.anchors = anchors;
        this.hashes = hashes;
    }

    Reading read(Input input) throws IOException {
        Reading reading = readings.get(input);
        if (reading == null) {
            reading = readAnew(input);
            readings.put(input, reading);
        }
        return reading;
    }

    /** Whether the files behind the input have been left alone since this run first read them. */
    boolean isSteady(Input input) throws IOException {
        return !input.kind().namesPath()
                || !readings.containsKey(input)
                || read(input).equals(readAnew(input));
    }

    private Reading readAnew(Input input) throws IOException {
        String key = input.key();
        return switch (input.kind()) {
            case VARIABLE -> text(Optional.ofNullable(environment.get(key)));
            case PROGRAM -> text(Programs.find(key, environment).map(PathNames::text));
            case OFFER -> text(offered(key));
            case COMPILER -> compiler(PathNames.path(key));
            case MACHINE -> text(Optional.of(machine(input)));
            case COMMIT -> text(GitHead.describe(PathNames.path(key), environment));
            case MATCHES -> names(key);
            default -> file(PathNames.path(key));
        };
    }

    private Optional<String> offered(String key) {
        int at = key.indexOf(HostOffers.IN_FOLDER);
        String name = at < 0 ? key : key.substring(at + HostOffers.IN_FOLDER.length());
        List<String> files = (at < 0 ? HostOffers.usualPrefixes(environment) : List.of(key.substring(0, at)))
                .stream()
                        .flatMap(prefix -> offers.computeIfAbsent(prefix, HostOffers::new).of(name).stream())
                        .toList();
        return files.isEmpty() ? Optional.empty() : Optional.of(files.toString());
    }

    /** A link to ccache or its like stands for the next program of the link's name on PATH. */
    private Reading compiler(Path file) throws IOException {
        Reading own = file(file);
        if (isLinkToLauncher(file)) {
            for (Path next : Programs.findAll(String.valueOf(file.getFileName()), environment)
                    .toList()) {
                if (!isLinkToLauncher(next)) {
                    return new Reading(31 * own.value + file(next).value, own.changed);
                }
            }
        }
        return own;
    }

    private static boolean isLinkToLauncher(Path file) throws IOException {
        return Files.exists(file)
                && Programs.COMPILER_LAUNCHERS.contains(
                        String.valueOf(file.toRealPath().getFileName()));
    }

    private static String machine(Input input) throws IOException {
        Path processors = Path.of("/proc/cpuinfo");
        if (!Files.isReadable(processors)) {
            return InetAddress.getLocalHost().getHostName();
        }
        String processor = TextFiles.read(processors)
                .lines()
                .filter(line -> line.matches("(model|model name|flags|Features|CPU part|cpu|isa)\\s*:.*"))
                .distinct()
                .collect(joining());
        return input.equals(Input.PROCESSOR)
                ? processor
                : processor + TextFiles.read(Path.of("/proc/sys/kernel/hostname"));
    }

    private static Reading names(String glob) throws IOException {
        int start = new Glob(glob).literalPrefix().length();
        return new Reading(
                new Fingerprint()
                        .addAll(matches(glob).stream()
                                .map(path -> path.substring(start))
                                .toList())
                        .value(),
                0);
    }

    /** The files that a step which began at {@code since} can only have read, not written. */
    static Stream<String> notWrittenSince(long since, Collection<String> paths) throws IOException {
        List<String> files = new ArrayList<>();
        for (String path : paths) {
            FileStat.following(PathNames.path(path))
                    .filter(stat -> stat.kind() == FileStat.Kind.FILE && stat.changed() < since)
                    .ifPresent(stat -> files.add(path));
        }
        return files.stream();
    }

    /** The inputs that stand for the names and the content of what these absolute globs match. */
    static Set<Input> contentsOf(List<String> globs) throws IOException {
        Set<Input> inputs = new HashSet<>();
        for (String glob : globs) {
            inputs.add(new Input(Input.Kind.MATCHES, glob));
            matches(glob).forEach(file -> inputs.add(new Input(Input.Kind.FILE, file)));
        }
        return inputs;
    }

    /** The files that an absolute glob matches, outside output folders and git's own. */
    static List<String> matches(String glob) throws IOException {
        return FileTrees.find(
                Path.of(""),
                new Glob(glob),
                entry -> !entry.isFolder()
                        || (!entry.file().endsWith(".git")
                                && Files.isReadable(entry.file())
                                && !OutputFolder.isMarked(entry.file())));
    }

    private Reading file(Path file) throws IOException {
        Optional<FileStat> stat = FileStat.following(file);
        if (stat.isEmpty()) {
            return new Reading(Inputs.ABSENT, 0);
        }
        return stat.get().kind() == FileStat.Kind.FILE && Files.isReadable(file)
                ? new Reading(hashes.of(file, stat.get()), stat.get().changed())
                : new Reading(FOLDER, 0);
    }

    private Reading text(Optional<String> value) {
        return new Reading(value.map(anchors::inText).map(Fingerprint::of).orElse(Inputs.ABSENT), 0);
    }
}
