package dev.superbuild.verify;

import dev.superbuild.files.PathNames;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Picks out the absolute paths that may come from the build. Where the build's folders are not known, the path's place
 * in the file and its own shape have to tell.
 */
final class LeakScanner {
    private static final int MOST_MENTIONS = 200;
    private static final int LONGEST_PATH = 1024;

    /** What every system has, such as {@code /usr/lib/libm.so}, but not where people build: {@code /usr/src/a}. */
    private static final Pattern SYSTEM = Pattern.compile(
            "(?!/usr(?:/local)?/src/|/var/(?:tmp|folders|lib/(?:jenkins|buildbot))|/dev/(?:null|shm)/.)"
                    + "(?:/(?:usr|lib|lib32|lib64|bin|sbin|boot|etc|dev|proc|sys|var|run|System|Library|Applications)|C:/(?:Windows|Program))(?:/.*)?");

    /** As in {@code /home/ci/project}. */
    private static final Pattern HOME =
            Pattern.compile("(?:[A-Z]:)?/(?:home|Users|root|__w|builds?|work|workspaces?)/[^/]+/[^/].*");
    /** As in {@code /data/project/build-debug/lib}. */
    private static final Pattern BUILD_FOLDER =
            Pattern.compile("(?:[A-Z]:)?/[^/]+.*/(?:_?build|stage|_?install)(?:[/-].*)?");
    /** What leads up to a path, as in {@code prefix=} or {@code set(_IMPORT_PREFIX "}. */
    private static final Pattern SETS_PREFIX = Pattern.compile(
            "(?:^\\s*(?:exec_)?prefix\\s*=\\s*|(?i:set)\\(\\s*(?:_IMPORT_PREFIX|PACKAGE_PREFIX_DIR)\\s+)[\"']?$");
    /** As in {@code INTERFACE_INCLUDE_DIRECTORIES "}. */
    private static final Pattern EXPORTS = Pattern.compile("\\b(?:INTERFACE|IMPORTED)_[A-Z_]+\\s");
    /** What leads up to a path, as in {@code FOO_DIR=}, {@code set(FOO_ROOT }, {@code -I} or {@code #!}. */
    private static final Pattern SETS_FOLDER = Pattern.compile(
            "(?i)(?:dirs?|root|prefix|home|path|libs|librar(?:y|ies)|includes?)(?:=|:-|\\s+(?=\"))[\"']?$|^\\s*set\\w*\\(\\w+(?:dirs?|root|prefix)\\s+$|-(?-i:[IL]|isystem ?|rpath[,=])[\"']?$|^#! ?$");
    /** As in {@code /tmp/log}, but nothing deeper. */
    private static final Pattern SCRATCH = Pattern.compile("(?:/var)?/tmp(?:/[^/]*)?/?");

    private final List<String> ownFolders;

    /**
     * An absolute path in a file.
     *
     * @param certain false if it is a leak only where it names a file of the SDK
     */
    record Mention(int line, String path, boolean certain) {}

    LeakScanner(List<String> ownFolders) {
        this.ownFolders = ownFolders.stream()
                .filter(folder ->
                        folder.length() > 1 && !List.of("/usr", "/tmp").contains(folder))
                .flatMap(folder -> Stream.of(folder, folder.replace(" ", "\\ ")))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    List<Mention> scan(String file, TextKind kind, String text) {
        Map<String, Mention> mentions = new LinkedHashMap<>();
        new AbsolutePathFinder(text, kind, ownFolders)
                .forEach(hit -> judge(file, kind, text, hit)
                        .filter(mention -> mentions.size() < (mention.certain ? 2 : 1) * MOST_MENTIONS)
                        .ifPresent(mention -> mentions.merge(
                                mention.path, mention, (old, fresh) -> fresh.certain && !old.certain ? fresh : old)));
        return List.copyOf(mentions.values());
    }

    private Optional<Mention> judge(String file, TextKind kind, String text, AbsolutePathFinder.Hit hit) {
        String path = hit.path();
        for (String folder : ownFolders) {
            int end = hit.offset() + folder.length();
            if (text.startsWith(folder, hit.offset())
                    && (folder.length() >= path.length() || text.charAt(end) == '/')) {
                return Optional.of(new Mention(hit.line(), folder.length() > path.length() ? folder : path, true));
            }
        }
        if (path.length() > LONGEST_PATH
                || (hit.appended() && !HOME.matcher(path).matches())) {
            return Optional.empty();
        }
        boolean data = kind == TextKind.LINK_DATA
                || (kind == TextKind.CMAKE && EXPORTS.matcher(hit.lead()).find());
        if ((kind != TextKind.SCRIPT || file.endsWith("-config"))
                && SETS_PREFIX.matcher(hit.lead()).find()) {
            return Optional.of(new Mention(hit.line(), path, true));
        }
        // One name alone is an option of MSVC, a pattern, or the end of a path that is joined at run time.
        boolean oneName = path.indexOf('/', path.indexOf('/') + 1) < 0;
        boolean system = SYSTEM.matcher(path).matches() && !(data && path.startsWith("/usr/local/"));
        if (oneName || system || (!data && SCRATCH.matcher(path).matches())) {
            return Optional.empty();
        }
        // A find module lists the usual places of somebody else's package.
        boolean searches = kind == TextKind.CMAKE && PathNames.fileName(file).startsWith("Find");
        boolean certain = data
                || HOME.matcher(path).matches()
                || BUILD_FOLDER.matcher(path).matches()
                || (!searches && SETS_FOLDER.matcher(hit.lead()).find());
        return Optional.of(new Mention(hit.line(), path, certain));
    }
}
