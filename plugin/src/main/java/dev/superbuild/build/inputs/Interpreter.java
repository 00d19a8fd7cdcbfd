package dev.superbuild.build.inputs;

import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.inputs.Access.Operation;
import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.build.inputs.Input.Kind;
import dev.superbuild.build.inputs.Probes.Reading;
import dev.superbuild.build.inputs.Resolver.Resolved;
import dev.superbuild.cmake.Hook;
import dev.superbuild.files.Digest;
import dev.superbuild.files.PathNames;
import dev.superbuild.process.Programs;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the log of one command into its footprint. The rules of what counts as an input are here. */
final class Interpreter {
    private static final Pattern BYTECODE = Pattern.compile("(.*)/__pycache__/([^./]+)\\.[^/]*\\.pyc");

    private final Territory territory;
    private final Observations observations;
    private final Resolver resolver;

    /** Of the files in the output folder, which stand still while logs are read. */
    private final Map<Input, Reading> readings;

    private final Map<Input, Access> firstAccesses = new HashMap<>();

    /** A CMake script may use a file's size. Configure asks about every source, and its trace tells the rest. */
    private final Map<Input, Access> askedByCMake = new HashMap<>();

    private final Writes writes = new Writes();
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    private final Set<String> opened = new HashSet<>();

    /** The files that were read by something that could have done anything with them. */
    private final Set<String> untracked = new HashSet<>();

    /** The files that may name variables, and those that do so only if the command runs what it compiled. */
    private final Set<String> scripts = new HashSet<>();

    private final Set<String> compiled = new HashSet<>();

    private boolean configures;
    private boolean runsBuildTool;
    private boolean gitReadPatch;
    private boolean runsOwnProgram;
    private int unfinished;
    private String blindSpot = "";

    Interpreter(Territory territory, Observations observations, Resolver resolver, Map<Input, Reading> readings) {
        this.territory = territory;
        this.observations = observations;
        this.resolver = resolver;
        this.readings = readings;
    }

    Footprint read(List<Access> accesses) throws IOException {
        configures = accesses.get(0).path().equals(Watch.CONFIGURE);
        for (Access access : accesses) {
            add(access, observations.roleOf(access.program()));
        }
        if (!configures && !runsBuildTool) {
            askedByCMake.forEach(firstAccesses::putIfAbsent);
        }
        if (unfinished != 0) {
            traits.add(Trait.CUT_SHORT);
            blindSpot = "the observer did not see a command to its end";
        }
        if (runsBuildTool && writes.anyFile(path -> path.endsWith(".d"))) {
            traits.add(Trait.NESTED_BUILD);
        }
        Set<String> files = writes.lastingFiles();
        Set<String> folders = writes.lastingFolders();
        Stream.concat(files.stream(), folders.stream()).forEach(observations.probes::forget);
        Inputs inputs = inputs(files);
        Set<Input> tracked = !runsBuildTool
                ? Set.of()
                : inputs.keys().stream()
                        .filter(input -> input.kind() == Kind.FILE
                                && opened.contains(input.key())
                                && !untracked.contains(input.key()))
                        .collect(toSet());
        return new Footprint(accesses.get(0).path(), inputs, tracked, files, folders, traits, blindSpot);
    }

    private void add(Access access, Role role) throws IOException {
        String path = access.path();
        if (role == Role.LAUNCHER || path.endsWith("/" + Hook.LAUNCHER)) {
            traits.add(Trait.LAUNCHED);
        }
        runsBuildTool |= role == Role.BUILD_TOOL;
        switch (access.operation()) {
            case START -> unfinished++;
            case END -> end(access.changed());
            case BLIND_SPOT -> addBlindSpot(access);
            case NETWORK -> useNetwork(role == Role.CMAKE || path.contains("/_deps"));
            case CONNECT -> connect(access);
            default -> {
                if (path.indexOf('\uFFFD') >= 0) {
                    blindSpot = access.program() + " uses a name that is not UTF-8";
                } else if (!path.startsWith("/")) {
                    writes.addTree(path);
                } else if (!path.startsWith("/proc/") && !path.startsWith("/dev/std") && !path.startsWith("/dev/fd/")) {
                    touch(access, role);
                }
            }
        }
    }

    /** CMake's programs have a ring from libuv, through which they only wait for their children. */
    private void addBlindSpot(Access access) {
        if (!(access.path().endsWith("io_uring") && access.program().matches("cmake|ctest|cpack"))) {
            blindSpot = access.program() + " " + access.path();
        }
    }

    private void end(long exitCode) {
        unfinished--;
        if (exitCode != 0) {
            traits.add(Trait.FAILED);
        }
    }

    /** A launcher answers for what it fetches or has compiled elsewhere. */
    private void useNetwork(boolean download) {
        if (!traits.contains(Trait.LAUNCHED)) {
            traits.add(download ? Trait.DOWNLOADS : Trait.NETWORK);
        }
    }

    private void connect(Access access) throws IOException {
        String socket =
                access.path().startsWith("/") ? resolver.resolve(access.path()).path() : access.path();
        boolean harmless = !access.existed()
                || writes.made(socket)
                || territory.isIgnored(socket)
                || territory.isAlwaysThere(access.path());
        if (!harmless && !traits.contains(Trait.LAUNCHED)) {
            blindSpot = access.program() + " hands work to a daemon at " + socket;
        }
    }

    private void touch(Access access, Role role) throws IOException {
        Operation operation = access.operation();
        switch (operation) {
            case NAME, MOVE_TO, MAKE_FOLDER -> write(resolver.resolveFolderOf(access.path()), access, role);
            case WRITE, APPEND, TOUCH -> write(resolver.resolve(access.path()).path(), access, role);
            default -> {
                look(access, role);
                if (operation == Operation.UPDATE) {
                    write(resolver.resolve(access.path()).path(), access, role);
                }
            }
        }
    }

    private void write(String path, Access access, Role role) {
        Operation operation = access.operation();
        boolean inBuild = territory.isInBuild(path);
        if (territory.isIgnored(path) || path.contains("/__pycache__") || (!inBuild && path.contains("/.git/"))) {
            return;
        }
        if (role == Role.LAUNCHER && !inBuild) {
            writes.addTree(path);
        } else if (operation == Operation.TOUCH && access.kind() == 'd') {
            writes.addFolder(path, true);
        } else if (operation == Operation.MAKE_FOLDER || (operation == Operation.NAME && access.kind() == 'd')) {
            writes.addFolder(path, access.existed());
        } else {
            if (operation == Operation.APPEND && inBuild && !writes.made(path)) {
                traits.add(Trait.APPENDS);
            }
            if (inBuild && editsDownload(path, access, role)) {
                traits.add(Trait.EDITS_DOWNLOAD);
            }
            writes.addFile(path, access.existed(), operation == Operation.WRITE || operation == Operation.MOVE_TO);
            if (operation == Operation.MOVE_TO) {
                writes.addMoved(path);
            }
        }
    }

    /** A clone only adds files, and what a build command adds is removed like its other products. */
    private boolean editsDownload(String path, Access access, Role role) {
        return Bookkeeping.isDownloadedSource(territory.relative(path))
                && (role == Role.GIT
                        ? !path.contains("/.git") && (access.existed() || gitReadPatch)
                        : configures || (access.existed() && !writes.made(path)));
    }

    /** A read, a probe or a listing. */
    private void look(Access access, Role role) throws IOException {
        Optional<String> program = observations.programPath.lookedUpAt(access.path());
        if (program.isPresent() && access.kind() != 'd') {
            firstAccesses.putIfAbsent(new Input(Kind.PROGRAM, program.get()), access);
            if (!access.existed() && access.operation() != Operation.READ) {
                return;
            }
        }
        Resolved resolved = resolver.resolve(access.path());
        String path = resolved.path();
        if (access.operation() == Operation.EXECUTE && access.existed()) {
            runsOwnProgram |= territory.isInBuild(path);
            if (path.endsWith("/git-upload-pack") || access.path().endsWith("/git-upload-pack")) {
                traits.add(Trait.DOWNLOADS);
            }
        }
        gitReadPatch |=
                role == Role.GIT && (path.endsWith(".patch") || path.endsWith(".diff")) && !territory.isInBuild(path);
        if (territory.isIgnored(path) || writes.made(path)) {
            return;
        }
        if (role == Role.CMAKE && isFileOfTheProject(path, access)) {
            askedByCMake.putIfAbsent(new Input(Kind.FILE, path), access);
        }
        Optional<Input> input = inputAt(resolved, access, role);
        if (input.isPresent()) {
            firstAccesses.putIfAbsent(input.get(), access);
            for (String link : resolved.links()) {
                if (!territory.isIgnored(link) && !writes.made(link)) {
                    firstAccesses.putIfAbsent(new Input(Kind.LINK, link), access);
                }
            }
            if (input.get().kind() == Kind.FILE) {
                noteReader(input.get().key(), access, role);
            }
        }
    }

    private Optional<Input> inputAt(Resolved resolved, Access access, Role role) {
        String path = resolved.path();
        boolean probe = access.operation() == Operation.PROBE || !access.existed();
        int git = (path + "/").indexOf("/.git/");
        if (git >= 0 && !(probe && path.endsWith("/.git"))) {
            String top = territory.checkoutAt(path.substring(0, git));
            // Those of submodules and worktrees count through the .git files that lead to them.
            boolean counts =
                    !territory.isInBuild(top) && !path.contains("/.git/modules/") && !path.contains("/.git/worktrees/");
            return counts ? Optional.of(new Input(Kind.COMMIT, top)) : Optional.empty();
        }
        if (role == Role.GIT && git < 0 && (probe || path.endsWith("gitconfig") || path.endsWith("/git/config"))) {
            return Optional.empty();
        }
        if (path.contains("/__pycache__")) {
            Matcher bytecode = BYTECODE.matcher(path);
            return bytecode.matches()
                    ? Optional.of(new Input(Kind.FILE, bytecode.group(1) + "/" + bytecode.group(2) + ".py"))
                    : Optional.empty();
        }
        if (role == Role.LAUNCHER || Programs.COMPILER_LAUNCHERS.contains(PathNames.fileName(path))) {
            // It knows a compiler by its size and time. Its own files are no inputs, so that a stage does not depend on
            // it.
            boolean own = isSharedLibrary(path)
                    || Programs.COMPILER_LAUNCHERS.stream()
                            .anyMatch(name -> path.contains("/" + name) || path.contains("/." + name));
            return access.kind() == 'f' && !own ? Optional.of(new Input(Kind.FILE, path)) : Optional.empty();
        }
        if (access.operation() == Operation.LIST) {
            return Optional.of(new Input(Kind.LISTING, path.isEmpty() ? "/" : path));
        }
        if (!probe && access.kind() == 'f') {
            return Optional.of(new Input(
                    configures && role == Role.LINKER && territory.isInDependency(path) && isSharedLibrary(path)
                            ? Kind.INTERFACE
                            : Kind.FILE,
                    path));
        }
        // A script may use a file's size, and make its time.
        if ((role == Role.OTHER || role == Role.BUILD_TOOL) && isFileOfTheProject(path, access)) {
            return Optional.of(new Input(Kind.FILE, path));
        }
        // One absent folder stands for all that was looked for below it.
        String probed = access.existed() || resolved.missing() == null || territory.isInOutput(path)
                ? path
                : resolved.missing();
        return territory.isAlwaysThere(probed) ? Optional.empty() : Optional.of(new Input(Kind.PROBE, probed));
    }

    private boolean isFileOfTheProject(String path, Access access) {
        return access.kind() == 'f' && !territory.isInBuild(path) && territory.isOfTheProject(path);
    }

    private static boolean isSharedLibrary(String path) {
        return path.endsWith(".so") || PathNames.fileName(path).contains(".so.");
    }

    private void noteReader(String path, Access access, Role role) {
        if (access.operation() == Operation.PROBE && role != Role.LAUNCHER) {
            if (role != Role.BUILD_TOOL) {
                untracked.add(path);
            }
            return;
        }
        opened.add(path);
        boolean runs = access.operation() == Operation.EXECUTE;
        boolean buildFile = territory.isInBuild(path)
                && (role == Role.BUILD_TOOL || (role == Role.CMAKE && path.contains("/CMakeFiles/")));
        if (runs || !(role == Role.COMPILER || role == Role.LINKER || buildFile)) {
            untracked.add(path);
        }
        boolean own = territory.isOfTheProject(path);
        if (role == Role.CMAKE && !runs) {
            // All else that CMake reads, it only copies or searches. Its find modules read variables on the project's
            // behalf.
            if (VariableNames.isCMakeCode(path)
                    ? !buildFile
                            && (!path.contains("/Modules/")
                                    || own
                                    || PathNames.fileName(path).startsWith("Find"))
                    : own && path.endsWith(".json")) {
                scripts.add(path);
            }
        } else if (own && !buildFile) {
            if (runs || role == Role.OTHER || role == Role.BUILD_TOOL) {
                scripts.add(path);
            } else if (role == Role.COMPILER) {
                compiled.add(path);
            }
        }
    }

    private Inputs inputs(Set<String> written) throws IOException {
        Inputs inputs = new Inputs();
        for (Map.Entry<Input, Access> first : firstAccesses.entrySet()) {
            Input input = first.getKey();
            Access access = first.getValue();
            boolean own = input.kind().namesPath
                    && writes.made(input.key())
                    && (territory.isInBuild(input.key()) || (!access.existed() && !written.contains(input.key())));
            if (!own) {
                inputs.put(input, valueSeen(input, access));
            }
        }
        // What it made in the checkout is never removed. If that is edited or deleted, the command must make it again.
        for (String path : written) {
            Input input = new Input(Kind.FILE, path);
            if (territory.isInCheckout(path) && !inputs.keys().contains(input)) {
                inputs.put(input, observations.probes.valueOf(input));
            }
        }
        for (String path : runsOwnProgram
                ? Stream.concat(scripts.stream(), compiled.stream()).toList()
                : scripts) {
            for (String name : observations.variablesIn(
                    path, read(new Input(Kind.FILE, path)).value())) {
                Input variable = new Input(Kind.VARIABLE, name);
                inputs.put(variable, observations.probes.valueOf(variable));
            }
        }
        return inputs;
    }

    /** The present value, unless something else has changed the path since the command looked. */
    private Digest valueSeen(Input input, Access access) throws IOException {
        Reading reading = read(input);
        if (territory.isInBuild(input.key()) || territory.isInDependency(input.key()) || fits(reading, input, access)) {
            return reading.value();
        }
        reading = observations.probes.readAnew(input);
        boolean ownDoing = writes.anyFile(
                path -> (input.kind() == Kind.LISTING ? PathNames.parent(path) : path).equals(input.key()));
        return ownDoing || fits(reading, input, access) ? reading.value() : Inputs.UNSURE;
    }

    private static boolean fits(Reading reading, Input input, Access access) {
        return switch (input.kind()) {
            case FILE, LISTING ->
                reading.changed() == access.changed()
                        || access.operation() == Operation.LINK_TO
                        || access.path().contains("/__pycache__/");
            case PROBE -> reading.value().equals(Inputs.ABSENT) != access.existed();
            default -> true;
        };
    }

    private Reading read(Input input) throws IOException {
        Reading reading = readings.get(input);
        if (reading == null) {
            reading = observations.probes.read(input);
            if (territory.isInOutput(input.key())) {
                readings.put(input, reading);
            }
        }
        return reading;
    }
}
