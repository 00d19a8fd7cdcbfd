package dev.superbuild.includes;

import dev.superbuild.files.PathNames;
import dev.superbuild.process.Programs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * A command line, parted into the options that the scan follows itself and the rest. Those differ from target to
 * target, while the rest, about which the compiler is asked, seldom does.
 */
final class Flags {

    private static final Set<String> DROPPED =
            Set.of("-c", "-MD", "-MMD", "-MP", "-P", "-emit-pch", "-fmodules-ts", "-fno-pch-timestamp");
    private static final Set<String> UNSUPPORTED = Set.of(
            "-I-", "-fmodules", "-fcxx-modules", "-fms-compatibility", "-fpreprocessed", "-traditional-cpp", "-remap");
    private static final String[] UNSUPPORTED_PREFIXES = {"-F", "-iframework", "-ivfsoverlay"};
    private static final String[] DROPPED_PREFIXES = {
        "-frandom-seed=", "-ftime-trace", "-fmodule-mapper=", "-fdeps-", "-save-temps", "--save-temps"
    };

    final List<String> rest = new ArrayList<>();
    /** {@code -D} and {@code -U} options, each as one word. */
    final List<String> macros = new ArrayList<>();

    final List<String> quoted = new ArrayList<>();
    final List<String> angled = new ArrayList<>();
    final List<String> system = new ArrayList<>();
    final List<String> after = new ArrayList<>();
    final List<String> embed = new ArrayList<>();
    final List<String> macroFiles = new ArrayList<>();
    final List<String> includes = new ArrayList<>();
    /** The last {@code -x}, or empty. */
    String language = "";

    final boolean nvcc;
    private final List<String> precompiled = new ArrayList<>();
    private final List<String> lateMacros = new ArrayList<>();

    /** Takes the words after response files have been expanded. */
    Flags(List<String> words) {
        int first = 0;
        while (first + 1 < words.size()
                && Programs.COMPILER_LAUNCHERS.contains(programName(words.get(first)))
                && !words.get(first + 1).startsWith("-")) {
            first++;
        }
        List<String> command = words.subList(first, words.size());
        nvcc = runs(command, "nvcc");
        List<String> forPreprocessor = new ArrayList<>();
        List<String> forClang = new ArrayList<>();
        for (Iterator<String> each = command.iterator(); each.hasNext(); ) {
            String word = each.next();
            if (word.startsWith("-Wp,")) {
                forPreprocessor.addAll(Arrays.asList(word.substring(4).split(",", -1)));
            } else if (word.equals("-Xpreprocessor") || word.equals("-Xclang")) {
                (word.equals("-Xclang") ? forClang : forPreprocessor).add(value(each));
            } else if (takesForeignOption(word)) {
                rest.add(word);
                rest.add(value(each));
            } else if (!take(word, each)) {
                rest.add(word);
            }
        }
        takeWrapped("-Xpreprocessor", forPreprocessor);
        takeWrapped("-Xclang", forClang);
        macros.addAll(lateMacros);
        for (String file : precompiled) {
            if (!includes.contains(file.substring(0, Math.max(0, file.lastIndexOf('.'))))) {
                throw new Doubt("uses " + file + " without naming its header");
            }
        }
    }

    /** Whether the compiler, or a launcher before it, has a name that begins so. */
    static boolean runs(List<String> command, String name) {
        for (int i = 0; i < command.size() && !command.get(i).startsWith("-"); i++) {
            if (programName(command.get(i)).startsWith(name)) {
                return true;
            }
        }
        return false;
    }

    private static String programName(String path) {
        String name = PathNames.fileName(Disk.withSlashes(path));
        return name.endsWith(".exe") ? name.substring(0, name.length() - 4) : name;
    }

    private static boolean takesForeignOption(String word) {
        return (word.startsWith("-X") && !word.contains("="))
                || word.equals("-mllvm")
                || (word.startsWith("--") && word.endsWith("-options"));
    }

    private void takeWrapped(String wrapper, List<String> words) {
        for (Iterator<String> each = words.iterator(); each.hasNext(); ) {
            String word = each.next();
            if (word.equals("-MD") || word.equals("-MMD")) {
                value(each);
            } else if (!take(word, each)) {
                rest.add(wrapper);
                rest.add(word);
            }
        }
    }

    private boolean take(String word, Iterator<String> following) {
        if (word.length() < 2 || word.charAt(0) != '-') {
            return false;
        } else if (UNSUPPORTED.contains(word) || startsWithAny(word, UNSUPPORTED_PREFIXES)) {
            throw new Doubt("has " + word + ", which the scan does not follow");
        }
        Option option = Option.of(word);
        if (option == null) {
            return DROPPED.contains(word) || startsWithAny(word, DROPPED_PREFIXES);
        }
        String joined = option.joinedValue(word, nvcc);
        String value = joined.isEmpty() ? value(following) : joined;
        switch (option) {
            case DEFINE -> define(value);
            case UNDEFINE -> (nvcc ? lateMacros : macros).add("-U".concat(value));
            case ANGLED -> addPaths(angled, value);
            case QUOTED -> addPaths(quoted, value);
            case SYSTEM -> addPaths(system, value);
            case AFTER -> addPaths(after, value);
            case EMBED -> addPaths(embed, value);
            case MACRO_FILE -> addPaths(macroFiles, value);
            case INCLUDE -> addPaths(includes, value);
            case PRECOMPILED -> precompiled.add(value);
            case LANGUAGE -> language = value;
            case OUTPUT -> {}
        }
        return true;
    }

    private void define(String value) {
        // nvcc has its own rules for commas and escapes, so it is left to apply them.
        boolean intricate = nvcc && (value.contains(",") || value.contains("\\"));
        (intricate ? rest : macros).add("-D".concat(value));
    }

    private void addPaths(List<String> paths, String value) {
        if (nvcc) {
            paths.addAll(Arrays.asList(value.split(",", -1)));
        } else {
            paths.add(value);
        }
    }

    private static String value(Iterator<String> following) {
        return following.hasNext() ? following.next() : "";
    }

    private static boolean startsWithAny(String word, String[] prefixes) {
        for (String prefix : prefixes) {
            if (word.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
