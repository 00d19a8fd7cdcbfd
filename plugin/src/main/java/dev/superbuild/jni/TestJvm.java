package dev.superbuild.jni;

import dev.superbuild.plan.Machine;
import java.io.File;
import java.util.Optional;

/**
 * How a forked JVM comes to find the libraries in {@code searchPath}. The environment carries them, which leaves the
 * JVM's arguments to the user and to agents such as JaCoCo's.
 */
public record TestJvm(String searchPath) {
    private static final String OPTION = "-Djava.library.path=";

    /** The variable that a JVM takes its default {@code java.library.path} from. */
    public static String variable() {
        return switch (Machine.host().platform()) {
            case "windows" -> "PATH";
            // DYLD_LIBRARY_PATH does not survive the shell through which Surefire forks.
            case "macos" -> "JAVA_LIBRARY_PATH";
            default -> "LD_LIBRARY_PATH";
        };
    }

    /** The value of that variable, given the one that it would have had. */
    public String before(String others) {
        return others.isEmpty() ? searchPath : searchPath + File.pathSeparator + others;
    }

    /** An {@code argLine} that sets the path itself hides the variable, so that path is extended. Empty for any other. */
    public Optional<String> extend(String argLine) {
        int option = argLine.lastIndexOf(OPTION);
        if (option < 0) {
            return Optional.empty();
        }
        String start = argLine.substring(0, option + OPTION.length());
        String open = openQuote(start);
        String quoted = '"' + searchPath.replace("\"", "\"'\"'\"") + File.pathSeparator + '"';
        return Optional.of(start + open + quoted + open + argLine.substring(start.length()));
    }

    private static String openQuote(String text) {
        char open = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == open) {
                open = 0;
            } else if (open == 0 && (c == '"' || c == '\'')) {
                open = c;
            }
        }
        return open == 0 ? "" : String.valueOf(open);
    }
}
