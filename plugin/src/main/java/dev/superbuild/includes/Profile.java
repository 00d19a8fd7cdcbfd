package dev.superbuild.includes;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a compiler says of one pass when it preprocesses the {@link Probe} with {@code -E -dD -v}. */
final class Profile {
    private static final String MISSING = "ignoring nonexistent directory \"";
    static final String PREDEFINITIONS = "stdc-predef.h";

    final Settings macros = new Settings();
    /** The search path, with the probe's markers in it. */
    final List<String> quoted = new ArrayList<>();

    final List<String> angled = new ArrayList<>();
    final List<String> missing = new ArrayList<>();
    /** What the driver includes before any source. */
    final List<String> includes = new ArrayList<>();

    boolean includesPredefinitions;
    private final Set<String> names = new HashSet<>();
    private @Nullable List<String> listing;
    private int searchPaths;
    private final Deque<Boolean> inHeader = new ArrayDeque<>();

    Profile(String output, Symbols symbols) {
        // GCC before 10 defines __has_include in terms of these.
        macros.add(symbols.slot("__has_include__"), Meaning.Plain.HAS_INCLUDE);
        macros.add(symbols.slot("__has_include_next__"), Meaning.Plain.HAS_INCLUDE_NEXT);
        for (String line : lines(output)) {
            if (line.startsWith("#define ") || line.startsWith("#undef ")) {
                if (!inHeader.contains(true)) {
                    macro(line, symbols);
                }
            } else if (line.startsWith("# ")) {
                lineMarker(line);
            } else {
                searchPath(line);
            }
        }
        boolean imitation = names.contains("__EDG__") || names.contains("__NVCOMPILER");
        if (searchPaths != 1 || imitation || !(names.contains("__GNUC__") || isClang())) {
            throw new Doubt("runs a compiler that is not GCC, Clang or nvcc");
        }
    }

    static List<String> lines(String output) {
        return Arrays.asList(output.replace("\r", "").split("\n", -1));
    }

    /** The paths on whose state the output rests: the programs that the driver ran, and folders that it missed. */
    static List<String> witnesses(String output) {
        List<String> paths = new ArrayList<>();
        for (String line : lines(output)) {
            if (line.startsWith(MISSING)) {
                paths.add(missingFolder(line));
            } else if (line.startsWith("#$ _HERE_=")) {
                paths.add(Disk.join(line.substring(line.indexOf('=') + 1), "nvcc"));
            } else if (line.startsWith(" ") && line.contains("cc1")) {
                paths.add(Words.split(line).getFirst());
            }
        }
        return paths;
    }

    boolean isClang() {
        return names.contains("__clang__");
    }

    private void macro(String line, Symbols symbols) {
        String text = line.substring(line.indexOf(' ') + 1);
        String name = text.substring(0, Tokenizer.nameEnd(text, 0));
        if (line.startsWith("#undef")) {
            macros.add(symbols.slot(name), Meaning.Plain.UNDEFINED);
        } else if (!name.startsWith(Probe.BUILT_IN)) {
            names.add(name);
            macros.define(text, symbols);
        } else {
            String builtIn = name.substring(Probe.BUILT_IN.length());
            if (!names.contains(builtIn)) {
                macros.add(symbols.slot(builtIn), Probe.builtIn(builtIn));
            }
        }
    }

    /** Headers that the driver includes are walked like any other, so their macros are left out here. */
    private void lineMarker(String line) {
        String flags = line.substring(line.lastIndexOf('"') + 1);
        if (flags.startsWith(" 2")) {
            inHeader.poll();
        } else if (flags.startsWith(" 1")) {
            String file = Words.split(line).get(2);
            boolean header = !file.startsWith("<");
            if (header && !inHeader.contains(true)) {
                if (file.endsWith("/" + PREDEFINITIONS)) {
                    includesPredefinitions = true;
                } else {
                    includes.add(file);
                }
            }
            inHeader.push(header);
        }
    }

    private void searchPath(String line) {
        if (line.startsWith("#include \"...\"")) {
            listing = quoted;
        } else if (line.startsWith("#include <...>")) {
            listing = angled;
            searchPaths++;
        } else if (line.startsWith(MISSING)) {
            missing.add(missingFolder(line));
        } else if (!line.startsWith(" ")) {
            listing = null;
        } else if (listing != null && !line.endsWith(" (framework directory)")) {
            listing.add(line.substring(1));
        }
    }

    private static String missingFolder(String line) {
        return line.substring(MISSING.length(), line.length() - 1);
    }
}
