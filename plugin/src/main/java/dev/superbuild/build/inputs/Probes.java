package dev.superbuild.build.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.superbuild.build.inputs.Input.Kind;
import dev.superbuild.cmake.Hook;
import dev.superbuild.elf.ElfFile;
import dev.superbuild.elf.ElfSections;
import dev.superbuild.files.Digest;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.git.GitHead;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Programs;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks up the present value of observed inputs. Subprojects share most of those on the host, so each is read once in a run. */
public final class Probes {
    private static final Digest FOLDER = Digest.constant(2);
    private static final Digest FILE = Digest.constant(3);
    private static final Digest PROGRAM = Digest.constant(4);
    private static final Digest UNREADABLE = Digest.constant(5);
    private static final Digest ACCEPTED = Digest.constant(6);

    private final Host host;
    private final Anchors anchors;
    private final Hashes hashes;
    private final String output;
    private final Map<String, String> toolchainVariables;
    private final List<String> lowerCaseNames;
    private final List<Path> ownFolders;
    private final Set<Path> unlisted;
    private final Map<Input, Reading> readings = new ConcurrentHashMap<>();

    /**
     * What a run is told about the machine.
     *
     * @param ignoredFolders folders that are never sources, such as Maven's own output folder
     * @param trustsUnobserved whether a build that was not observed may stand in for another
     */
    public record Host(Map<String, String> environment, List<Path> ignoredFolders, boolean trustsUnobserved) {}

    /** {@code changed} is the change time of a file or of a listed folder, and 0 for anything else. */
    record Reading(Digest value, long changed) {
        static final Reading NOTHING = new Reading(Inputs.ABSENT, 0);
    }

    public Probes(Plan plan, Host host, Anchors anchors, Hashes hashes) {
        this.host = host;
        this.anchors = anchors;
        this.hashes = hashes;
        toolchainVariables = Variables.ofToolchains(host.environment).entrySet().stream()
                .filter(variable ->
                        Glob.firstMatch(plan.passEnv(), variable.getKey()).isEmpty())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        lowerCaseNames = host.environment.keySet().stream()
                .filter(name -> VariableNames.isInLowerCase(name) && Variables.needsNaming(name, plan.passEnv()))
                .sorted()
                .toList();
        output = PathNames.text(plan.layout().directory());
        ownFolders = Stream.concat(
                        Stream.of(plan.root()),
                        plan.subprojects().stream()
                                .map(PlannedSubproject::source)
                                .filter(source -> !source.startsWith(plan.root())))
                .toList();
        unlisted = new HashSet<>(host.ignoredFolders());
        unlisted.add(plan.layout().directory());
    }

    public Host host() {
        return host;
    }

    /** The variables that every stage is keyed by. */
    public Map<String, String> toolchainVariables() {
        return toolchainVariables;
    }

    /** For when other programs have had their turn. */
    public void forgetAll() {
        readings.clear();
    }

    public Digest valueOf(Input input) throws IOException {
        return read(input).value;
    }

    /** {@code declared}, and the present values of what an earlier build was seen to depend on. */
    public Inputs withObserved(Inputs declared, Inputs earlier) throws IOException {
        Inputs inputs = declared.copy();
        for (Input input : earlier.keys()) {
            if (input.kind().observed) {
                inputs.put(input, valueOf(input));
            }
        }
        return inputs;
    }

    Reading read(Input input) throws IOException {
        Reading reading = readings.get(input);
        return reading == null ? readAnew(input) : reading;
    }

    /** What lies in the output folder changes all the time, and is never remembered. */
    Reading readAnew(Input input) throws IOException {
        Reading reading = take(input);
        if (!input.isWithin(output)) {
            readings.put(input, reading);
        }
        return reading;
    }

    /** A command has written to this path. */
    void forget(String path) {
        Stream.of(Kind.FILE, Kind.LINK, Kind.PROBE).forEach(kind -> readings.remove(new Input(kind, path)));
        readings.remove(new Input(Kind.LISTING, PathNames.parent(path)));
    }

    private Reading take(Input input) throws IOException {
        String key = input.key();
        try {
            return switch (input.kind()) {
                case FILE -> content(key);
                case INTERFACE -> libraryInterface(key);
                case LINK -> linkTarget(PathNames.path(key));
                case PROBE -> existence(PathNames.path(key));
                case LISTING -> listing(PathNames.path(key));
                case VARIABLE -> text(Optional.ofNullable(host.environment.get(key)));
                case NAMES -> text(Optional.of(lowerCaseNames.toString()));
                case PROGRAM -> text(foundOnPath(key));
                case PACKAGES -> text(Optional.of(packagesOnPath()));
                case COMMIT -> commit(PathNames.path(key));
                case MACHINE -> text(Optional.of(machine(input)));
                case TRUST -> new Reading(host.trustsUnobserved ? ACCEPTED : Inputs.ABSENT, 0);
                default -> throw new IllegalArgumentException(input + " is declared");
            };
        } catch (NoSuchFileException | InvalidPathException gone) {
            return Reading.NOTHING;
        } catch (AccessDeniedException denied) {
            return new Reading(UNREADABLE, 0);
        }
    }

    /** What the stage of a build that was not observed has for {@link Input#TRUST}. */
    public static Digest accepted() {
        return ACCEPTED;
    }

    private Reading content(String path) throws IOException {
        Path file = PathNames.path(path);
        Optional<FileStat> stat = Files.isRegularFile(file) ? FileStat.following(file) : Optional.empty();
        return stat.isEmpty()
                ? existence(file)
                : new Reading(hashes.of(file, stat.get()), stat.get().changed());
    }

    private Reading libraryInterface(String path) throws IOException {
        Path file = PathNames.path(path);
        Optional<ElfFile> library = Files.isRegularFile(file) ? ElfFile.read(file) : Optional.empty();
        Optional<List<String>> symbols = library.isPresent() ? ElfSections.dynamicSymbols(file) : Optional.empty();
        return symbols.isEmpty()
                ? content(path)
                : text(Optional.of(List.of(
                                library.orElseThrow().soname(),
                                library.orElseThrow().needed(),
                                symbols.get())
                        .toString()));
    }

    private Reading linkTarget(Path link) throws IOException {
        return Files.isSymbolicLink(link)
                ? text(Optional.of(PathNames.text(Files.readSymbolicLink(link))))
                : Reading.NOTHING;
    }

    private static Reading existence(Path path) {
        return !Files.exists(path)
                ? Reading.NOTHING
                : new Reading(Files.isDirectory(path) ? FOLDER : Files.isExecutable(path) ? PROGRAM : FILE, 0);
    }

    private Reading listing(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return Reading.NOTHING;
        }
        long changed = FileStat.following(folder).map(FileStat::changed).orElse(0L);
        SortedSet<String> names = new TreeSet<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder, child -> !unlisted.contains(child))) {
            children.forEach(child -> names.add(PathNames.text(requireNonNull(child.getFileName()))));
        }
        boolean isBuildFolder = names.contains(Hook.FOLDER);
        names.removeIf(name ->
                name.equals(".git") || name.equals("__pycache__") || (isBuildFolder && Bookkeeping.isAtTop(name)));
        return new Reading(Digest.of(String.join("/", names)), changed);
    }

    /** Also what has the name earlier on PATH and is no program, since CMake looks there for other files too. */
    private Optional<String> foundOnPath(String name) {
        StringBuilder found = new StringBuilder();
        for (String folder : Programs.folders(host.environment)) {
            Path file = PathNames.path(folder + "/" + name);
            if (Files.exists(file)) {
                found.append(file).append(File.pathSeparator);
                if (Files.isRegularFile(file) && Files.isExecutable(file)) {
                    break;
                }
            }
        }
        return found.isEmpty() ? Optional.empty() : Optional.of(found.toString());
    }

    private String packagesOnPath() {
        return Programs.folders(host.environment).stream()
                .map(folder -> folder.replaceFirst("/s?bin/?$", ""))
                .filter(prefix -> Stream.of("/cmake", "/lib/cmake", "/lib64/cmake", "/share/cmake")
                        .anyMatch(below -> Files.isDirectory(PathNames.path(prefix + below))))
                .distinct()
                .collect(joining(File.pathSeparator));
    }

    /** A repository that holds no source is one that the build clones from, and it may clone any branch. */
    private Reading commit(Path top) throws IOException {
        boolean foreign = ownFolders.stream().noneMatch(folder -> folder.startsWith(top) || top.startsWith(folder));
        return text(GitHead.describe(top, foreign, host.environment));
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

    private Reading text(Optional<String> value) {
        return new Reading(value.map(anchors::inText).map(Digest::of).orElse(Inputs.ABSENT), 0);
    }
}
