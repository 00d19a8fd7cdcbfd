package dev.superbuild.cmake;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * CMake gives an installed binary its mode and then edits its run path, which fails for anybody but root if the mode
 * forbids writing. Every binary has a run path here, so the install scripts are made to allow the edit.
 */
public final class ReadOnlyBinaries {
    private static final Pattern PERMISSION = Pattern.compile("(OWNER|GROUP|WORLD)_(READ|WRITE|EXECUTE)|SET[UG]ID");

    private ReadOnlyBinaries() {}

    /** Rewrites the generated scripts. Doing it again changes nothing. */
    public static void allowEdits(Path buildFolder) throws IOException {
        InstallRules.rewrite(buildFolder, ReadOnlyBinaries::allowEdits);
    }

    private static String allowEdits(String text) {
        StringBuilder edited = new StringBuilder();
        int done = 0;
        List<String> mode = List.of();
        for (Script.Call call : text.contains("PERMISSIONS") ? Script.parse(text) : List.<Script.Call>of()) {
            String operation = call.name().equals("file") && !call.arguments().isEmpty()
                    ? call.arguments().getFirst()
                    : "";
            if (operation.equals("INSTALL") || operation.equals("CHMOD")) {
                mode = call.after("PERMISSIONS").stream()
                        .takeWhile(PERMISSION.asMatchPredicate())
                        .toList();
            } else if (operation.matches("RPATH_(CHANGE|SET|REMOVE)")
                    && !mode.isEmpty()
                    && !mode.contains("OWNER_WRITE")) {
                String code = text.substring(call.start(), call.end());
                Matcher file =
                        Pattern.compile("FILE\\s+(\"(?:\\\\.|[^\"\\\\])*+\")").matcher(code);
                if (file.find()) {
                    String chmod = "file(CHMOD " + file.group(1) + " PERMISSIONS " + String.join(" ", mode);
                    edited.append(text, done, call.start())
                            .append(chmod + " OWNER_WRITE)\n" + code + "\n" + chmod + ")");
                    done = call.end();
                }
            }
        }
        return edited.append(text, done, text.length()).toString();
    }
}
