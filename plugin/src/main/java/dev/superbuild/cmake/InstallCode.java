package dev.superbuild.cmake;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a project's {@code install(CODE)} honour DESTDIR. Much of it writes straight below the prefix, which works
 * when the prefix is a real folder and would lose the file here.
 */
public final class InstallCode {
    private static final Set<String> WRITING_OPERATIONS = Set.of(
            "MAKE_DIRECTORY",
            "CREATE_LINK",
            "COPY",
            "COPY_FILE",
            "RENAME",
            "REMOVE",
            "REMOVE_RECURSE",
            "TOUCH",
            "CHMOD",
            "READ",
            "GLOB",
            "GLOB_RECURSE");

    private InstallCode() {}

    /** Rewrites the generated scripts. Doing it again changes nothing. */
    public static void redirect(Path buildFolder, String prefix) throws IOException {
        Pattern root = Pattern.compile("\\$\\{CMAKE_INSTALL_PREFIX}|" + Pattern.quote(prefix) + "(?![\\w.-])");
        InstallRules.rewrite(buildFolder, text -> redirect(text, root));
    }

    private static String redirect(String text, Pattern root) {
        StringBuilder redirected = new StringBuilder();
        int done = 0;
        for (Script.Call call : Script.parse(text)) {
            String code = text.substring(call.start(), call.end());
            String operation = call.name().equals("file") && !call.arguments().isEmpty()
                    ? call.arguments().getFirst()
                    : "";
            boolean everywhere = call.name().equals("execute_process") || WRITING_OPERATIONS.contains(operation);
            // In what file(WRITE) puts into the file, the prefix must stay as it is.
            boolean inName = (operation.equals("WRITE") || operation.equals("APPEND"))
                    && call.arguments().size() > 1
                    && root.matcher(call.arguments().get(1)).lookingAt();
            if ((everywhere || inName) && !code.contains("DESTDIR")) {
                Matcher match = root.matcher(code);
                String staged = "\\$ENV{DESTDIR}$0";
                redirected
                        .append(text, done, call.start())
                        .append(inName ? match.replaceFirst(staged) : match.replaceAll(staged));
                done = call.end();
            }
        }
        return redirected.append(text, done, text.length()).toString();
    }
}
