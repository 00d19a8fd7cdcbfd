package dev.superbuild.build;

import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.Input.Kind;
import dev.superbuild.cmake.Arguments;
import dev.superbuild.cmake.CMakeCache;
import dev.superbuild.cmake.FileApi;
import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.InstallRule;
import dev.superbuild.cmake.InstallRules;
import dev.superbuild.cmake.Libraries;
import dev.superbuild.cmake.Mentions;
import dev.superbuild.cmake.Search;
import dev.superbuild.cmake.Trace;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.elf.ElfFile;
import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.plan.Machine;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers a {@link Configuration} from the cache, the File API, the hook's results and the trace. */
record ConfigurationReader(BuildContext context, PlannedSubproject subproject, Places places, long since) {
    private static final Pattern VARIABLE = Pattern.compile("\\bENV[{ ]\\s*(\\w+)");

    Configuration read(Path traceFile) throws IOException {
        Path build = subproject.folders().build();
        Hook.Results results = Hook.Results.of(build)
                .orElseThrow(() -> new SuperbuildException("\"" + subproject.name()
                        + "\" sets CMAKE_PROJECT_INCLUDE_BEFORE itself, which keeps the plugin's code from running."
                        + "\n  Append to that variable instead, or move its file to cmake_includes."));
        checkMachine(results);
        CMakeCache cache = CMakeCache.of(build);
        String cmakeRoot = cache.value("CMAKE_ROOT");
        Trace trace = Trace.parse(traceFile, PathNames.resolve(places.source(), subproject.subdir()), build, cmakeRoot);

        Set<Input> reads = new HashSet<>();
        List<String> listFiles = new FileApi(build).listFiles();
        for (String file : listFiles) {
            addListFile(file, PathNames.isWithin(file, cmakeRoot), reads);
        }
        addFiles(trace.read().stream().filter(file -> !PathNames.isWithin(file, cmakeRoot)), reads);
        addFiles(Probes.notWrittenSince(since, trace.passedToPrograms()), reads);
        addFiles(cache.foundFiles().stream().filter(places::isOnHost), reads);
        trace.fetched().stream()
                .flatMap(file -> places.original(file).stream())
                .forEach(file -> reads.add(new Input(Kind.FETCHED, file)));
        addFolders(trace.copiedFolders(), reads);
        trace.globs().stream().filter(places::isOnHost).forEach(glob -> reads.add(new Input(Kind.MATCHES, glob)));
        addFolders(trace.nestedSources().stream().filter(places::isOnHost).collect(toSet()), reads);
        addFiles(
                Arguments.of(subproject.cmakeArgs()).cacheScripts().stream()
                        .map(script ->
                                PathNames.text(PathNames.resolve(build, script).normalize())),
                reads);
        if (runsGit(trace)) {
            reads.add(Input.commitOf(subproject.source()));
        }
        addTools(results, cache, reads);
        addSearches(trace, results, cache, reads);
        Set<Input> watches = new HashSet<>();
        addFiles(trace.installedFiles().stream(), watches);
        addFiles(trace.tested().stream().filter(file -> !PathNames.isWithin(file, cmakeRoot)), watches);
        addFolders(trace.installedFolders(), watches);
        // Only the install script shows the headers of a target, and what a generator expression stands for.
        addFiles(
                Probes.notWrittenSince(
                        since,
                        InstallRules.read(build, results.prefix()).stream()
                                .map(InstallRule::source)
                                .filter(places::isOnHost)
                                .toList()),
                watches);

        return new Configuration(
                cache.value("CMAKE_GENERATOR"),
                cache.value("CMAKE_MAKE_PROGRAM"),
                Stream.of(cache.value("CMAKE_BUILD_TYPE"), context.plan().buildType())
                        .filter(type -> !type.isEmpty())
                        .findFirst()
                        .orElse("Release"),
                results.prefix(),
                results.objcopy(),
                reads,
                watches,
                trace.installedFolders(),
                trace.programsRun(),
                ConfigureReads.of(trace, listFiles),
                lookups(results, cache),
                reachesOutput(trace));
    }

    /** A wrong guess at planning would put the wrong machine in conditions and classifiers. */
    private void checkMachine(Hook.Results results) {
        Machine.of(results.system(), results.processor())
                .filter(real -> results.crossCompiling() && !results.processor().isEmpty())
                .filter(real -> !real.equals(context.plan().machine())
                        && !Optional.of(real).equals(subproject.toolchain().machine()))
                .ifPresent(real -> {
                    throw new SuperbuildException(
                            "\"%s\" is configured for %s, but the plan is for %s.\n  Set platform = \"%s\" and processor = \"%s\" in its toolchain, or as superbuild.platform and superbuild.processor."
                                    .formatted(
                                            subproject.name(),
                                            real.classifier(),
                                            context.plan().machine().classifier(),
                                            real.platform(),
                                            real.processor()));
                });
    }

    /** CMake's own modules change only with CMake, and of those only the find modules read variables that matter. */
    private void addListFile(String file, boolean partOfCMake, Set<Input> reads) throws IOException {
        Optional<Input> input = places.inputAt(file);
        if (!partOfCMake) {
            input.ifPresent(reads::add);
        }
        if (input.isPresent()
                && (!partOfCMake || PathNames.fileName(file).startsWith("Find"))
                && Files.isRegularFile(PathNames.path(file))) {
            VARIABLE.matcher(TextFiles.read(PathNames.path(file)))
                    .results()
                    .map(match -> match.group(1))
                    .filter(name -> !name.equals("PATH") && !BuildEnvironment.WITHHELD.contains(name))
                    .forEach(name -> reads.add(new Input(Kind.VARIABLE, name)));
        }
    }

    private void addTools(Hook.Results results, CMakeCache cache, Set<Input> reads) {
        for (String name : results.tools()) {
            String tool = name.isEmpty() || name.contains("/")
                    ? name
                    : Programs.find(name, context.request().environment())
                            .map(PathNames::text)
                            .orElse(name);
            places.inputAt(tool)
                    .map(input ->
                            input.kind() == Kind.DEPENDENCY_FILE ? input.key().split("/", -1)[0] : tool)
                    .ifPresent(key -> reads.add(new Input(Kind.COMPILER, key)));
        }
        Stream.of(List.of("cc", "c++"), results.tools(), cache.foundFiles())
                .flatMap(List::stream)
                .filter(file -> Libraries.nameOf(file).isEmpty())
                .forEach(file -> reads.add(new Input(Kind.PROGRAM, PathNames.fileName(file))));
        Stream.concat(results.packagesFound().stream(), results.packagesMissing().stream())
                .flatMap(name -> Stream.of(name + "_ROOT", name.toUpperCase(Locale.ROOT) + "_ROOT", name + "_DIR"))
                .forEach(name -> reads.add(new Input(Kind.VARIABLE, name)));
    }

    /** What a search found is an input by its path. What it did not find may be there on another day, or machine. */
    private void addSearches(Trace trace, Hook.Results results, CMakeCache cache, Set<Input> reads) {
        List<String> alwaysSearched = results.searchedFolders().stream()
                .map(folder -> PathNames.text(
                        PathNames.resolve(places.source(), folder).normalize()))
                .toList();
        for (Search search : trace.searches()) {
            boolean missed = search.variable().equals(search.name() + "_DIR")
                    ? results.packagesMissing().contains(search.name())
                    : cache.list(search.variable()).isEmpty();
            if (missed) {
                reads.add(new Input(search.program() ? Kind.PROGRAM : Kind.OFFER, search.name()));
                Stream.concat(search.folders().stream(), alwaysSearched.stream())
                        .filter(places::isOnHost)
                        .forEach(folder ->
                                reads.add(new Input(Kind.OFFER, folder + HostOffers.IN_FOLDER + search.name())));
            }
        }
        results.packagesMissing().forEach(name -> reads.add(new Input(Kind.OFFER, name)));
    }

    /** By itself, or through a script. */
    private static boolean runsGit(Trace trace) throws IOException {
        for (String file : trace.passedToPrograms()) {
            Path script = PathNames.path(file);
            if (Files.isRegularFile(script)
                    && ElfFile.read(script).isEmpty()
                    && Mentions.anyIn(script, BuildReads.GIT)) {
                return true;
            }
        }
        return trace.programsRun().contains("git");
    }

    private void addFiles(Stream<String> files, Set<Input> inputs) {
        files.forEach(file -> places.inputAt(file).ifPresent(inputs::add));
    }

    private void addFolders(Set<String> folders, Set<Input> inputs) throws IOException {
        String source = PathNames.text(places.source());
        for (String folder : folders) {
            if (places.isOnHost(folder)) {
                inputs.addAll(Probes.contentsOf(List.of(folder + "/**")));
            } else if (places.inputAt(folder)
                    .filter(input -> input.kind() == Kind.DEPENDENCY_FILE)
                    .isPresent()) {
                addFiles(Probes.matches(folder + "/**").stream(), inputs);
            } else {
                addFiles(
                        places.sources().entries().keySet().stream()
                                .map(path -> source + "/" + path)
                                .filter(path -> PathNames.isWithin(path, folder)),
                        inputs);
            }
        }
    }

    private List<Lookup> lookups(Hook.Results results, CMakeCache cache) {
        List<Lookup> lookups = new ArrayList<>();
        for (String name : results.packagesFound()) {
            String folder = cache.list(name + "_DIR").stream().findFirst().orElse("");
            if (folder.isEmpty() || places.isOnHost(folder)) {
                lookups.add(new Lookup(Lookup.Kind.PACKAGE, name, folder));
            }
        }
        results.packagesMissing().forEach(name -> lookups.add(new Lookup(Lookup.Kind.MISSING_PACKAGE, name, "")));
        cache.foundFiles().stream()
                .filter(places::isOnHost)
                .forEach(file -> Libraries.nameOf(file)
                        .ifPresent(name -> lookups.add(new Lookup(Lookup.Kind.LIBRARY, name, file))));
        return lookups;
    }

    private boolean reachesOutput(Trace trace) {
        String output = PathNames.text(context.plan().layout().directory());
        Stream<String> globbed = trace.globs().stream()
                .map(Glob::new)
                .filter(glob -> glob.depth() == Integer.MAX_VALUE)
                .map(Glob::literalPrefix);
        return Stream.of(globbed, trace.copiedFolders().stream(), trace.installedFolders().stream())
                .flatMap(Function.identity())
                .anyMatch(folder -> !places.isOnHost(folder) && PathNames.isWithin(output, folder));
    }
}
