package dev.superbuild.build.relocate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.superbuild.files.PathNames;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The absolute paths that stand for the SDK's root while a subproject is built: its install prefix, and the folders
 * of its dependencies. In the flattened SDK all are the same folder.
 */
final class SdkRoots {
    private final List<String> roots;

    SdkRoots(Collection<String> roots) {
        this.roots = roots.stream()
                .filter(root -> root.length() > 1)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    /** The path as seen from the SDK's root, if it lies in the SDK. */
    Optional<String> inSdk(String path) {
        return roots.stream()
                .filter(root -> PathNames.isWithin(path, root))
                .findFirst()
                .map(root -> path.substring(root.length()).replaceFirst("^/+", ""));
    }

    /** Finds a root in a file that was read as Latin-1, which keeps every byte as it is. */
    Pattern inText() {
        String any = roots.stream()
                .flatMap(root -> Stream.of(root, root.replace(" ", "\\ ")))
                .map(root -> Pattern.quote(new String(root.getBytes(UTF_8), ISO_8859_1)))
                .collect(joining("|"));
        return Pattern.compile("(?:(?<![\\w./])|(?<=-[ILRBF])|(?<=-isystem))(?:" + any + ")(?![\\w.+-])");
    }
}
