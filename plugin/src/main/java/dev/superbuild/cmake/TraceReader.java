package dev.superbuild.cmake;

import static java.util.stream.Collectors.toSet;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks the commands that touch files out of the JSON lines of {@code --trace-expand}. */
final class TraceReader {
    private static final String COMMAND_KEY = ",\"cmd\":\"";
    private static final Set<String> ANY_FILE_COMMANDS = Set.of("file", "configure_file", "try_compile", "try_run");

    private static final Set<String> OWN_FILE_COMMANDS = Set.of(
            "if",
            "elseif",
            "include",
            "install",
            "execute_process",
            "fetchcontent_declare",
            "fetchcontent_populate",
            "externalproject_add");
    private static final Pattern READS_ONE_FILE =
            Pattern.compile("READ|STRINGS|SIZE|TIMESTAMP|COPY_FILE|READ_SYMLINK|READ_ELF|MD5|SHA.*");

    private final Set<String> read = new TreeSet<>();
    private final Set<String> tested = new TreeSet<>();
    private final Set<String> fetched = new TreeSet<>();
    private final Set<String> copiedFolders = new TreeSet<>();
    private final Set<String> passedToPrograms = new TreeSet<>();

    private final Set<String> installedFolders = new TreeSet<>();

    private final Set<String> globs = new TreeSet<>();

    private final Set<String> probedNames = new TreeSet<>();
    private final Map<String, Set<String>> templates = new TreeMap<>();
    private final List<DeclaredDownload> downloads = new ArrayList<>();
    private final Path sourceFolder;
    private final Path buildFolder;
    private final String source;
    private final String cmakeRoot;
    private Path currentFolder;
    private boolean installsByCode;

    TraceReader(Path source, Path buildFolder, String cmakeRoot) {
        this.sourceFolder = source;
        this.buildFolder = buildFolder;
        this.source = PathNames.text(source);
        this.cmakeRoot = cmakeRoot;
        this.currentFolder = source;
    }

    Trace read(Path file) throws IOException {
        try (BufferedReader reader = TextFiles.open(file)) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                add(line);
            }
        }
        return new Trace(
                read,
                tested,
                fetched,
                copiedFolders,
                passedToPrograms,
                installedFolders,
                globs,
                probedNames,
                templates,
                downloads,
                installsByCode);
    }

    /** A trace has millions of lines, so only those that can matter are parsed. */
    private void add(String line) {
        int key = line.lastIndexOf(COMMAND_KEY);
        if (key < 0 || !line.endsWith("}")) {
            return;
        }
        int start = key + COMMAND_KEY.length();
        int end = line.indexOf('"', start);
        String command = line.substring(start, end).toLowerCase(Locale.ROOT);
        boolean own = line.indexOf(cmakeRoot, end) < 0;
        boolean entersFolder = own && line.indexOf("/CMakeLists.txt\",\"frame\":1,", end) > 0;
        if (!entersFolder
                && !ANY_FILE_COMMANDS.contains(command)
                && !(own && (OWN_FILE_COMMANDS.contains(command) || command.startsWith("check_")))) {
            return;
        }
        JsonObject call = JsonParser.parseString(line).getAsJsonObject();
        if (entersFolder) {
            currentFolder = PathNames.path(PathNames.parent(call.get("file").getAsString()));
        }
        List<String> arguments = call.getAsJsonArray("args").asList().stream()
                .flatMap(argument -> Stream.of(argument.getAsString().split(";", -1)))
                .filter(argument -> !argument.isEmpty())
                .toList();
        if (!arguments.isEmpty()) {
            add(command, arguments, own);
            // FetchContent's own scripts do what its declarations ask for.
            if (own
                    && command.equals("file")
                    && arguments.getFirst().equals("DOWNLOAD")
                    && !call.get("file").getAsString().contains("/_deps/")) {
                downloads.add(DeclaredDownload.ofFile(arguments));
            }
        }
    }

    private void add(String command, List<String> arguments, boolean own) {
        switch (command) {
            case "file" -> addFileCommand(arguments, own);
            case "if", "elseif" ->
                Stream.of("EXISTS", "IS_DIRECTORY")
                        .forEach(test -> paths(after(test, arguments)).forEach(tested::add));
            case "include" ->
                paths(arguments.stream().limit(1).filter(name -> name.contains(".")))
                        .forEach(read::add);
            case "install" -> {
                installsByCode |= arguments.contains("CODE") || arguments.contains("SCRIPT");
                addSources(arguments, new HashSet<>(), installedFolders);
            }
            case "fetchcontent_declare", "fetchcontent_populate", "externalproject_add" -> addFetched(arguments);
            case "configure_file" -> addTemplate(arguments);

            case "execute_process" -> files(arguments).forEach(passedToPrograms::add);
            case "try_compile", "try_run" -> {
                boolean seesSource = arguments.stream()
                        .anyMatch(argument -> argument.contains(source) && !argument.contains("/CMakeFiles/"));
                if (own || seesSource || command.equals("try_run")) {

                    files(arguments).forEach(read::add);
                }
            }
            default -> {
                if (command.startsWith("check_")) {
                    arguments.forEach(argument -> Mentions.names(argument).forEach(probedNames::add));
                }
            }
        }
    }

    private void addFetched(List<String> arguments) {
        Stream<String> patchCommand = arguments.stream()
                .dropWhile(word -> !word.equals("PATCH_COMMAND"))
                .skip(1)
                .takeWhile(word -> !word.matches("[A-Z_]+_(COMMAND|ARGS|DIR)"));
        List<String> words = Stream.concat(after("URL", arguments), patchCommand)
                .map(word -> word.replaceFirst("^file://", ""))
                .flatMap(word -> Stream.concat(Stream.of(word), Mentions.absolutePaths(word)))
                .toList();
        files(words).forEach(fetched::add);
        DeclaredDownload.declared(arguments).ifPresent(downloads::add);
    }

    /** If its result is not where it seems to be, the template counts as read like any other file. */
    private void addTemplate(List<String> arguments) {
        Path binaryFolder = buildFolder.resolve(sourceFolder.relativize(currentFolder));
        paths(arguments.stream().limit(1))
                .filter(path -> !PathNames.isWithin(path, cmakeRoot))
                .forEach(template -> {
                    Path made = PathNames.resolve(binaryFolder, arguments.get(Math.min(1, arguments.size() - 1)))
                            .normalize();
                    if (Files.isDirectory(made)) {
                        made = PathNames.resolve(made, PathNames.fileName(template));
                    }
                    if (Files.isRegularFile(made)) {
                        templates
                                .computeIfAbsent(template, key -> new TreeSet<>())
                                .add(PathNames.text(made));
                    } else {
                        read.add(template);
                    }
                });
    }

    private void addFileCommand(List<String> arguments, boolean own) {
        String operation = arguments.getFirst();
        if (READS_ONE_FILE.matcher(operation).matches()) {
            paths(arguments.stream().skip(1).limit(1)).forEach(read::add);
        } else if (operation.equals("DOWNLOAD") || operation.equals("CREATE_LINK")) {
            files(arguments.stream()
                            .skip(1)
                            .limit(1)
                            .map(word -> word.replaceFirst("^file://", ""))
                            .toList())
                    .forEach(read::add);
        } else if (operation.matches("COPY|INSTALL|ARCHIVE_CREATE")) {
            addSources(arguments, read, copiedFolders);
        } else if (operation.startsWith("GLOB") && own) {
            Set<String> bases = after("RELATIVE", arguments).collect(toSet());
            Stream<String> patterns = arguments.stream()
                    .skip(2)
                    .filter(word -> !bases.contains(word) && !word.matches("[A-Z_]+|true|false"));
            paths(patterns).forEach(pattern -> globs.add(asGlob(pattern, operation.equals("GLOB_RECURSE"))));
        } else {
            paths(after("INPUT", arguments)).forEach(read::add);
        }
    }

    private static String asGlob(String pattern, boolean recursive) {
        String plain = pattern.replaceAll("\\[[^]/]*]", "?");
        return recursive ? PathNames.parent(plain) + "/**/" + PathNames.fileName(plain) : plain;
    }

    /** The files and folders that a copy or install command takes, which stand before its destination. */
    private void addSources(List<String> arguments, Set<String> files, Set<String> folders) {
        if (Set.of("TARGETS", "EXPORT", "CODE").contains(arguments.getFirst())) {
            return;
        }
        paths(arguments.stream().skip(1).takeWhile(word -> !word.equals("DESTINATION") && !word.equals("TYPE")))
                .forEach(path -> (Files.isDirectory(PathNames.path(path)) ? folders : files).add(path));
    }

    private static Stream<String> after(String keyword, List<String> arguments) {
        return IntStream.range(1, arguments.size())
                .filter(i -> arguments.get(i - 1).equals(keyword))
                .mapToObj(arguments::get);
    }

    private Stream<String> files(List<String> arguments) {
        return paths(arguments.stream()).filter(path -> Files.isRegularFile(PathNames.path(path)));
    }

    private Stream<String> paths(Stream<String> words) {
        return words.filter(word -> word.length() < 4096 && word.chars().noneMatch(c -> c < ' ' || c == '<'))
                .flatMap(word -> {
                    try {
                        return Stream.of(PathNames.text(
                                PathNames.resolve(currentFolder, word).normalize()));
                    } catch (InvalidPathException notAPath) {
                        return Stream.empty();
                    }
                });
    }
}
