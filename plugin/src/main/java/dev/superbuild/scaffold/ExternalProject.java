package dev.superbuild.scaffold;

import dev.superbuild.files.PathNames;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One {@code ExternalProject_Add} call, and what of it a manifest can say. */
record ExternalProject(Command call) {
    private static final Pattern KEYWORD = Pattern.compile("[A-Z0-9]+(_[A-Z0-9]+)+|DEPENDS|URL|PREFIX|TIMEOUT|COMMAND");
    private static final Pattern DEFINITION = Pattern.compile("(?s)-D(\\w+)(?::\\w+)?=(.*)");
    /** What a superbuild passes on so that its parts fit together, which is now the plugin's job. */
    private static final Pattern WIRING = Pattern.compile(
            "CMAKE_(INSTALL_(PREFIX|LIBDIR|RPATH)|PREFIX_PATH|BUILD_TYPE|TOOLCHAIN_FILE|\\w+_COMPILER)|\\w+_(ROOT|DIR)");

    String name() {
        return call.argument(0);
    }

    /** The folder of its {@code CMakeLists.txt}, if that is on disk. */
    Optional<Path> folder() {
        return call.value("SOURCE_DIR")
                .or(() -> call.value("URL"))
                .flatMap(source ->
                        call.path(source + "/" + call.value("SOURCE_SUBDIR").orElse("")))
                .filter(SourceTree::hasLists);
    }

    /** The keys of a {@code source} table, if it is a pinned download that CMake builds unchanged. */
    Optional<Map<String, String>> download() {
        if (Stream.of("CONFIGURE_COMMAND", "PATCH_COMMAND").anyMatch(call.arguments()::contains)) {
            return Optional.empty();
        }
        Map<String, String> source = new LinkedHashMap<>();
        call.value("GIT_REPOSITORY")
                .ifPresent(url -> call.value("GIT_TAG").ifPresent(tag -> {
                    source.put("git", url);
                    source.put("rev", tag);
                }));
        call.value("URL")
                .filter(url -> source.isEmpty() && url.contains("://"))
                .ifPresent(url -> call.value("URL_HASH")
                        .filter(hash -> hash.matches("(?i)SHA256=\\p{XDigit}{64}"))
                        .ifPresent(hash -> {
                            source.put("url", url);
                            source.put("sha256", hash.substring("SHA256=".length()));
                        }));
        if (source.isEmpty()) {
            return Optional.empty();
        }
        call.value("SOURCE_SUBDIR").ifPresent(subdir -> source.put("subdir", subdir));
        return Optional.of(source).filter(keys -> keys.values().stream().allMatch(Variables::isKnown));
    }

    List<Search> searches() {
        return call.values("DEPENDS", KEYWORD.asMatchPredicate()).stream()
                .filter(Variables::isKnown)
                .map(step -> new Search(Search.Kind.STEP, step, true, call.position()))
                .toList();
    }

    /** Adds its definitions to a subproject, and a note for each whose value holds only in the old build. */
    void passArguments(Candidate subproject, Path tree) {
        Stream.of("CMAKE_ARGS", "CMAKE_CACHE_ARGS", "CMAKE_CACHE_DEFAULT_ARGS")
                .flatMap(keyword -> call.values(keyword, KEYWORD.asMatchPredicate()).stream())
                .map(DEFINITION::matcher)
                .filter(match ->
                        match.matches() && !WIRING.matcher(match.group(1)).matches())
                .forEach(match -> {
                    String value = match.group(2).replace("\"", "");
                    if (Variables.isKnown(value) && !value.contains("<") && !value.contains(PathNames.text(tree))) {
                        subproject
                                .arguments()
                                .putIfAbsent("-D" + match.group(1) + "=" + value, "from " + call.position());
                    } else {
                        subproject
                                .notes()
                                .add(call.position() + " also sets " + match.group(1) + ". Add it if it is needed.");
                    }
                });
    }
}
