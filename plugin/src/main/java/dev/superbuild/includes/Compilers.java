package dev.superbuild.includes;

import dev.superbuild.process.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds out which passes a compiler makes over a source, and what each starts with. */
final class Compilers {
    private static final Set<String> EXTENSIONS =
            Set.of("c", "cc", "cp", "cpp", "cxx", "c++", "C", "CPP", "h", "hh", "hpp", "hxx", "h++", "H", "cu", "hip");
    private static final Set<String> LANGUAGES = Set.of("c", "c++", "c-header", "c++-header", "cu", "cuda", "hip");
    private static final Set<String> OFFLOADED = Set.of("cu", "cuda", "hip");
    /** Options of a pass that would make it do more than preprocess, or read what another pass writes. */
    private static final Set<String> ACTIONS = Set.of("-c", "-S", "-E", "-emit-obj", "-emit-llvm", "-emit-llvm-bc");

    private static final Set<String> HAND_OVERS =
            Set.of("-o", "-fcuda-include-gpubinary", "-fopenmp-host-ir-file-path");

    private final Probe probe;
    private final Answers answers;
    private final Symbols symbols;

    Compilers(Path stateFolder, Launcher launcher, Map<String, String> environment, Symbols symbols) {
        this.probe = new Probe(stateFolder);
        this.answers = new Answers(stateFolder, probe, launcher, environment);
        this.symbols = symbols;
    }

    List<Profile> profiles(Flags flags, String extension, Path folder) throws IOException {
        boolean byExtension = flags.language.isEmpty() || flags.language.equals("none");
        String language = byExtension ? extension : flags.language;
        if (flags.rest.isEmpty() || !(byExtension ? EXTENSIONS : LANGUAGES).contains(language)) {
            throw new Doubt("is not for C, C++, CUDA or HIP");
        }
        List<String> command = new ArrayList<>(flags.rest);
        command.addAll(probe.markers(flags.nvcc));
        if (!byExtension) {
            command.addAll(List.of("-x", language));
        }
        if (!flags.nvcc && !OFFLOADED.contains(language) && !offloads(flags.rest)) {
            return List.of(profile(command, extension, folder));
        }
        String source = probe.source(extension);
        command.addAll(List.of("-w", flags.nvcc ? "--dryrun" : "-###", "-c", source));
        List<Profile> profiles = new ArrayList<>();
        for (String line : Profile.lines(answers.of(command, folder, extension))) {
            List<String> step = Words.split(line.startsWith("#$ ") ? line.substring(3) : line);
            if (step.contains(source) && (step.contains("-cc1") || step.contains("-E") || step.contains("-c"))) {
                step.remove(step.lastIndexOf(source));
                profiles.add(profileOfStep(step, extension, folder));
            }
        }
        if (profiles.isEmpty()) {
            throw new Doubt("runs a compiler that does not list its passes");
        }
        return List.copyOf(profiles);
    }

    private static boolean offloads(List<String> command) {
        for (String word : command) {
            if (word.startsWith("--offload-arch") || word.startsWith("-fopenmp-targets") || word.equals("-fsycl")) {
                return true;
            }
        }
        return Flags.runs(command, "hipcc");
    }

    private Profile profileOfStep(List<String> step, String extension, Path folder) throws IOException {
        List<String> command = new ArrayList<>();
        List<String> includes = new ArrayList<>();
        for (Iterator<String> each = step.iterator(); each.hasNext(); ) {
            String word = each.next();
            if (word.equals("-include") && each.hasNext()) {
                includes.add(each.next());
            } else if (HAND_OVERS.contains(word) && each.hasNext()) {
                each.next();
            } else if (!ACTIONS.contains(word)) {
                command.add(word);
            }
        }
        Profile profile = profile(command, extension, folder);
        profile.includes.addAll(includes);
        return profile;
    }

    private Profile profile(List<String> command, String extension, Path folder) throws IOException {
        List<String> words = new ArrayList<>(command);
        words.addAll(List.of("-w", "-E", "-dD", "-v", probe.source(extension)));
        return new Profile(answers.of(words, folder, extension), symbols);
    }
}
