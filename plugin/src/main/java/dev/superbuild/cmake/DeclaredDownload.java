package dev.superbuild.cmake;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Something that a project declares it will fetch, with FetchContent, ExternalProject or {@code file(DOWNLOAD)}.
 *
 * @param hasDigest whether its content is checked, or it is no download at all but a file of this machine
 * @param gitTag what it asks a git repository for; empty for other downloads
 * @param patch the words of its {@code PATCH_COMMAND}
 */
public record DeclaredDownload(String name, boolean hasDigest, String gitTag, List<String> patch) {
    private static final Pattern KEYWORD = Pattern.compile("[A-Z]+(_[A-Z0-9]+)+|URL|DEPENDS");

    /** Nothing for a declaration that fetches nothing. {@code arguments} begin with its name. */
    static Optional<DeclaredDownload> declared(List<String> arguments) {
        List<String> patch = after("PATCH_COMMAND", arguments);
        List<String> urls = after("URL", arguments);
        boolean git = arguments.contains("GIT_REPOSITORY");
        boolean other =
                Stream.of("SVN_REPOSITORY", "HG_REPOSITORY", "CVS_REPOSITORY").anyMatch(arguments::contains)
                        || !after("DOWNLOAD_COMMAND", arguments).isEmpty();
        if (urls.isEmpty() && !git && !other) {
            return Optional.empty();
        }
        boolean hasDigest = !urls.isEmpty()
                && (arguments.contains("URL_HASH")
                        || arguments.contains("URL_MD5")
                        || urls.stream().allMatch(DeclaredDownload::isLocal));
        return Optional.of(new DeclaredDownload(
                arguments.getFirst(),
                hasDigest,
                git ? after("GIT_TAG", arguments).stream().findFirst().orElse("HEAD") : "",
                patch));
    }

    /** For the arguments of {@code file(DOWNLOAD)}. Its URL may hold a login, and so is not kept. */
    static DeclaredDownload ofFile(List<String> arguments) {
        boolean hasDigest = arguments.contains("EXPECTED_HASH")
                || arguments.contains("EXPECTED_MD5")
                || arguments.stream().skip(1).limit(1).allMatch(DeclaredDownload::isLocal);
        return new DeclaredDownload("file(DOWNLOAD)", hasDigest, "", List.of());
    }

    private static boolean isLocal(String url) {
        return !url.contains("://") || url.startsWith("file://");
    }

    private static List<String> after(String keyword, List<String> arguments) {
        return arguments.stream()
                .dropWhile(word -> !word.equals(keyword))
                .skip(1)
                .takeWhile(KEYWORD.asMatchPredicate().negate())
                .toList();
    }

    /** Whether it will give the same on any other day. {@code isTag} asks the clones in the build folder. */
    public boolean isPinned(Predicate<String> isTag) {
        return hasDigest
                || gitTag.matches("\\p{XDigit}{7,64}")
                || (!gitTag.isEmpty() && isTag.test(gitTag.replaceFirst("^(refs/)?tags/", "")));
    }
}
