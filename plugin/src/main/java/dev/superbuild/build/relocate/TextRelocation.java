package dev.superbuild.build.relocate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes pkg-config files, CMake packages, {@code *-config} scripts and links find the SDK from where they lie. */
final class TextRelocation {
    private static final int MAX_BYTES = 16 << 20;
    private static final Pattern SHELL_SCRIPT = Pattern.compile("\\A#![^\\n]*\\b(?:ba|da|k|z)?sh\\b[^\\n]*\\n");
    private static final Pattern DEFINES_COMMANDS = Pattern.compile("(?im)^\\s*(?:function|macro)\\s*\\(");

    /** A comment, an escape, a quoted argument, or a bracket argument, whose content is the third group. */
    private static final Pattern CMAKE_LITERAL = Pattern.compile(
            "(?s)#\\[(=*+)\\[.*?]\\1]|#[^\\n]*+|\\\\.|\"(?:\\\\.|[^\"\\\\]++)*+\"|(?<=[\\s(])\\[(=*+)\\[(?:\\r?\\n)?(.*?)]\\2]");

    private static final String BYTE_ORDER_MARK = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);

    private final OwnedFolder installed;
    private final SdkRoots roots;
    private final Pattern root;

    TextRelocation(OwnedFolder installed, SdkRoots roots) {
        this.installed = installed;
        this.roots = roots;
        this.root = roots.inText();
    }

    void apply(List<TreeEntry> entries) throws IOException {
        for (TreeEntry entry : entries) {
            String path = entry.path();
            if (entry.isLink()) {
                relocateLink(entry);
            } else if (entry.isFile()
                    && entry.stat().size() <= MAX_BYTES
                    && (path.endsWith(".pc") || path.endsWith(".cmake") || path.endsWith("-config"))) {
                String text = Files.readString(entry.file(), ISO_8859_1);
                String relocated = root.matcher(text).find() ? relocate(path, text) : text;
                if (!relocated.equals(text)) {
                    installed.overwrite(entry.file(), relocated.getBytes(ISO_8859_1));
                }
            }
        }
    }

    private void relocateLink(TreeEntry link) throws IOException {
        Optional<String> target = roots.inSdk(link.linkTarget());
        if (target.isPresent()) {
            String relative = PathNames.relative(PathNames.parent(link.path()), target.get());
            Files.createSymbolicLink(
                    installed.vacate(link.file()), PathNames.path(relative.isEmpty() ? "." : relative));
        }
    }

    private String relocate(String path, String text) {
        String up = "/..".repeat(path.split("/", -1).length - 1);
        if (path.endsWith(".pc")) {
            return replace(text, "${pcfiledir}" + up);
        }
        return path.endsWith(".cmake") ? relocateCMake(path, text, up) : relocateScript(text, up);
    }

    /** Inside a function or macro, the current list folder is the caller's, so the root is saved on the way in. */
    private String relocateCMake(String path, String written, String up) {
        String text = withoutBrackets(written.replaceFirst("^" + BYTE_ORDER_MARK, ""));
        String here = "${CMAKE_CURRENT_LIST_DIR}" + up;
        if (!DEFINES_COMMANDS.matcher(text).find()) {
            return replace(text, here);
        }
        String variable = "_SDK_ROOT_" + path.replaceAll("\\W", "_");
        return "set(%s \"%s\" CACHE INTERNAL \"\")\n".formatted(variable, here) + replace(text, "${" + variable + "}");
    }

    private String relocateScript(String text, String up) {
        Matcher firstLine = SHELL_SCRIPT.matcher(text);
        if (!firstLine.find()) {
            return text;
        }
        String body = text.substring(firstLine.end());
        return firstLine.group() + ShellRelocation.VARIABLE + "=$(CDPATH= cd \"$(dirname \"$(readlink -f \"$0\")\")"
                + up + "\" && pwd)\n" + ShellRelocation.apply(body, root);
    }

    /** A bracket argument expands no variable, so one that names the root becomes a quoted argument. */
    private String withoutBrackets(String text) {
        return CMAKE_LITERAL.matcher(text).replaceAll(literal -> {
            String content = literal.group(3);
            return Matcher.quoteReplacement(
                    content == null || !root.matcher(content).find()
                            ? literal.group()
                            : "\"" + content.replaceAll("[\\\\\"$]", "\\\\$0") + "\"");
        });
    }

    private String replace(String text, String replacement) {
        return root.matcher(text).replaceAll(Matcher.quoteReplacement(replacement));
    }
}
