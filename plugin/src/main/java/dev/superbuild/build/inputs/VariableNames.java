package dev.superbuild.build.inputs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.elf.ElfFile;
import dev.superbuild.files.ByteWindows;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the environment variables that a file or a command line may read. Naming too many costs only cache hits. */
public final class VariableNames {
    /** A larger text is data. */
    private static final int MOST_TEXT_BYTES = 4 << 20;

    private static final int LONGEST_NAME = 100;
    private static final String NAME = "([A-Za-z_]\\w{0,100})\\b";
    private static final String CAPITALS = "([A-Z][A-Z0-9_]{1,100})";

    private static final Pattern IN_CMAKE = Pattern.compile("ENV[{ ]\\s*" + NAME);
    private static final Pattern PACKAGE = Pattern.compile("(?i)find_(?:package|dependency)\\s*\\(\\s*" + NAME);
    private static final Pattern COMPUTED_IN_CMAKE = Pattern.compile("ENV[{ ]\\$");
    private static final Pattern SHELL_IN_CMAKE = Pattern.compile("(?:\\\\\\$\\{|\\$)(?!ENV\\b|CACHE\\b)" + NAME);
    private static final Pattern ANY_CAPITALS = Pattern.compile("\\b" + CAPITALS + "\\b");
    private static final Pattern REFERENCE =
            Pattern.compile("(?:\\$(?:ENV\\{|p?env\\{|[{(])?|\\b(?:env\\.|printenv ))" + NAME);
    private static final Pattern QUOTED_CAPITALS = Pattern.compile("[\"']" + CAPITALS + "(?=\\\\?[\"'])");
    private static final Pattern QUOTED = Pattern.compile("[\"']" + NAME + "(?=\\\\?[\"'])");
    private static final Pattern READS_ENVIRONMENT = Pattern.compile("(?i)getenv|environ|\\benv\\b");

    private VariableNames() {}

    public static boolean isCMakeCode(String path) {
        return path.endsWith(".cmake") || path.endsWith("/CMakeLists.txt");
    }

    static boolean isInLowerCase(String name) {
        return name.chars().anyMatch(Character::isLowerCase);
    }

    /** In a program, capitals are taken for a name, and so is any of the variables that are {@code set}. */
    static Set<Input> inFile(String path, Set<String> set) throws IOException {
        Path file = PathNames.path(path);
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            return Set.of();
        }
        if (!isCMakeCode(path) && ElfFile.read(file).isPresent()) {
            return inProgram(file, set);
        }
        String text = Files.size(file) <= MOST_TEXT_BYTES ? Files.readString(file, ISO_8859_1) : "";
        return asInputs(isCMakeCode(path) ? inCMakeCode(text) : text.indexOf(0) < 0 ? inText(text) : Set.of());
    }

    private static Set<Input> asInputs(Set<String> names) {
        return names.stream()
                .map(name -> new Input(Input.Kind.VARIABLE, name))
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** As {@code $X}, {@code ${X}}, {@code $(X)} or a quoted {@code X}. */
    public static Set<String> inText(String text) {
        return find(text, REFERENCE, READS_ENVIRONMENT.matcher(text).find() ? QUOTED : QUOTED_CAPITALS)
                .collect(toSet());
    }

    /** {@code find_package} reads these by itself. */
    public static Stream<String> ofPackage(String name) {
        return Stream.of(name + "_ROOT", name.toUpperCase(Locale.ROOT) + "_ROOT", name + "_DIR");
    }

    /** There {@code ${X}} is one of CMake's own variables. */
    private static Set<String> inCMakeCode(String text) {
        Stream<String> named =
                find(text, IN_CMAKE, COMPUTED_IN_CMAKE.matcher(text).find() ? ANY_CAPITALS : SHELL_IN_CMAKE);
        Stream<String> inScripts =
                text.contains("execute_process") ? find(text, SHELL_IN_CMAKE, QUOTED_CAPITALS) : Stream.empty();
        return Stream.of(named, inScripts, find(text, PACKAGE).flatMap(VariableNames::ofPackage))
                .flatMap(Function.identity())
                .collect(toSet());
    }

    /** What its source has in quotes. */
    private static Set<Input> inProgram(Path file, Set<String> set) throws IOException {
        AtomicBoolean reads = new AtomicBoolean();
        ByteWindows.forEach(file, LONGEST_NAME, window -> reads.compareAndSet(false, window.contains("getenv")));
        if (!reads.get()) {
            return Set.of();
        }
        Set<String> names = new HashSet<>();
        ByteWindows.forEach(file, 2 * LONGEST_NAME, window -> {
            addStringsInCapitals(window, set, names);
            set.stream()
                    .filter(name -> isInLowerCase(name) && window.contains(name + "\0"))
                    .forEach(names::add);
        });
        Set<Input> inputs = asInputs(names);
        inputs.add(Input.LOWER_CASE_NAMES);
        return inputs;
    }

    /**
     * The linker stores a string as the end of a longer one where it can, so such ends count too. A regular expression takes
     * several times as long, and test programs are large.
     */
    private static void addStringsInCapitals(String bytes, Set<String> set, Set<String> names) {
        for (int end = bytes.indexOf(0); end >= 0; end = bytes.indexOf(0, end + 1)) {
            for (int start = end - 1;
                    start > 0 && end - start <= LONGEST_NAME && isPartOfName(bytes.charAt(start));
                    start--) {
                char before = bytes.charAt(start - 1);
                // Machine code is full of short runs of capitals.
                boolean begins = before == 0
                        || before == ' '
                        || before == '$'
                        || (end - start > 3
                                && (before == '_'
                                        || !isPartOfName(before)
                                        || set.contains(bytes.substring(start, end))));
                if (begins && end - start > 1 && Character.isLetter(bytes.charAt(start))) {
                    names.add(bytes.substring(start, end));
                }
            }
        }
    }

    private static boolean isPartOfName(char c) {
        return (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
    }

    private static Stream<String> find(String text, Pattern... patterns) {
        return Stream.of(patterns)
                .flatMap(pattern -> pattern.matcher(text).results())
                .map(match -> match.group(1));
    }
}
