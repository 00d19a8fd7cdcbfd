package dev.superbuild.build.inputs;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.superbuild.build.inputs.Access.Operation;
import dev.superbuild.build.inputs.Footprint.Trait;
import dev.superbuild.build.inputs.Input.Kind;
import dev.superbuild.build.inputs.Resolver.Resolved;
import dev.superbuild.cmake.Hook;
import dev.superbuild.files.PathNames;
import dev.superbuild.process.Programs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the log of one command or test. The rules of what counts as an input are here. */
final class Interpreter {
    private static final Pattern BYTECODE = Pattern.compile("(.*)/__pycache__/([^./]+)\\.[^/]*\\.pyc");

    private final Territory territory;
    private final Observations observations;
    private final Resolver resolver;

    private final boolean isTest;
    private final Readers readers;

    private final Map<Input, Access> firstAccesses = new HashMap<>();

    /** A CMake script may use a file's size. Configure asks about every source, and its trace tells the rest. */
    private final Map<Input, Access> askedByCMake = new HashMap<>();

    /** Each look for a missing path that leads through a link now. The command may have made that link only afterwards. */
    private final List<Miss> misses = new ArrayList<>();

    private final Writes writes = new Writes();
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    private boolean configures;
    private boolean runsBuildTool;
    private boolean gitReadPatch;

    private int unfinished;
    private String blindSpot = "";

    private record Miss(Input input, Access access, List<String> links) {}

    Interpreter(Territory territory, Observations observations, Resolver resolver, boolean isTest) {
        this.territory = territory;
        this.observations = observations;
        this.resolver = resolver;
        this.isTest = isTest;
        readers = new Readers(territory);
    }

    Conduct read(List<Access> accesses) throws IOException {
        configures = accesses.getFirst().path().equals(Watch.CONFIGURE);
        for (Access access : accesses) {
            add(access, observations.roleOf(access.program()));
        }
        misses.stream()
                .filter(miss -> miss.links.stream().noneMatch(writes::made))
                .forEach(miss -> firstAccesses.putIfAbsent(miss.input, miss.access));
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
        return new Conduct(accesses.getFirst().path(), firstAccesses, readers, writes, traits, blindSpot);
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
            case PRIVILEGED -> traits.add(Trait.PRIVILEGED);
            case INTERRUPTED -> traits.add(Trait.INTERRUPTED);
            default -> {
                if (path.indexOf('\uFFFD') >= 0) {
                    blindSpot = access.program() + " uses a name that is not UTF-8";
                } else if (!path.startsWith("/")) {
                    writes.addTree(path);
                } else if (isTest && Territory.isDevice(path)) {
                    useDevice(access);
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

    /** A test that passes for want of a GPU must run where there is one. */
    private void useDevice(Access access) {
        firstAccesses.putIfAbsent(new Input(Kind.PROBE, access.path()), access);
        if (access.existed() && access.operation() != Operation.PROBE) {
            traits.add(Trait.DEVICE);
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
        if (isTest) {
            addPremisesOfWrite(path, access);
        }
        if (role == Role.LAUNCHER && !inBuild) {
            writes.addTree(path);
        } else if (operation == Operation.TOUCH && access.kind() == 'd') {
            writes.addFolder(path, true);
        } else if (operation == Operation.NAME && access.kind() == 'd') {
            writes.addRemovedFolder(path);
        } else if (operation == Operation.MAKE_FOLDER) {
            writes.addFolder(path, access.existed());
        } else {
            if (operation == Operation.APPEND && inBuild && !writes.made(path)) {
                traits.add(Trait.APPENDS);
            }
            if (inBuild && editsDownload(path, access, role)) {
                traits.add(Trait.EDITS_DOWNLOAD);
            }
            // What a command has made is removed before it runs again. What a test has made outside the build folder is
            // not.
            writes.addFile(
                    path,
                    access.existed(),
                    operation == Operation.WRITE || operation == Operation.MOVE_TO || (!isTest && !access.existed()));
            if (operation == Operation.MOVE_TO) {
                writes.addMoved(path);
            }
        }
    }

    /** Another test may have made the folder that this one writes into, or the file that it removes. */
    private void addPremisesOfWrite(String path, Access access) {
        String folder = PathNames.parent(path);
        if (!writes.made(folder) && !territory.isAlwaysThere(folder) && !territory.isIgnored(folder)) {
            firstAccesses.putIfAbsent(
                    new Input(Kind.PROBE, folder), new Access(Operation.PROBE, 'd', 0, access.program(), folder));
        }
        boolean replaces = access.operation() == Operation.WRITE
                || access.operation() == Operation.APPEND
                || access.operation() == Operation.MOVE_TO;
        if (access.existed() && !replaces && !writes.made(path)) {
            firstAccesses.putIfAbsent(new Input(Kind.PROBE, path), access);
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
            if (!access.existed() && access.operation() != Operation.READ && access.operation() != Operation.OWN_READ) {
                return;
            }
        }
        Resolved resolved = resolver.resolve(access.path());
        String path = resolved.path();
        if (access.operation() == Operation.EXECUTE && access.existed()) {
            readers.addProgram(path);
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
            List<String> inBuild = access.existed()
                    ? List.of()
                    : resolved.links().stream()
                            .filter(link -> territory.isInBuild(link) && !writes.made(link))
                            .toList();
            if (inBuild.isEmpty()) {
                firstAccesses.putIfAbsent(input.get(), access);
            } else {
                misses.add(new Miss(input.get(), access, inBuild));
            }
            for (String link : resolved.links()) {
                if (!territory.isIgnored(link) && !writes.made(link)) {
                    firstAccesses.putIfAbsent(new Input(Kind.LINK, link), access);
                }
            }
            if (input.get().kind() == Kind.FILE) {
                readers.add(input.get().key(), access, role);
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
            // CMake itself looks up each library's soname. Its trace tells what else it has done with one.
            boolean links = role == Role.LINKER || (role == Role.CMAKE && access.operation() == Operation.OWN_READ);
            return Optional.of(new Input(links && isLibraryAtConfigure(path) ? Kind.INTERFACE : Kind.FILE, path));
        }
        // The build tool of a check asks for the time of what it links.
        if (role == Role.BUILD_TOOL && access.kind() == 'f' && isLibraryAtConfigure(path)) {
            return Optional.of(new Input(Kind.INTERFACE, path));
        }
        // A script may use a file's size, and make its time. A test may check those of a built file too.
        if (isTest
                ? access.kind() == 'f' && territory.isOfTheProject(path)
                : (role == Role.OTHER || role == Role.BUILD_TOOL) && isFileOfTheProject(path, access)) {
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

    private boolean isLibraryAtConfigure(String path) {
        return configures && territory.isInDependency(path) && isSharedLibrary(path);
    }

    private static boolean isSharedLibrary(String path) {
        return path.endsWith(".so") || PathNames.fileName(path).contains(".so.");
    }
}
