package dev.superbuild.process;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileStat;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A program to run. Its arguments reach it as they are; no shell stands between. */
public record Command(List<String> arguments, Path folder, Map<String, String> environment) {

    public Command withArguments(List<String> newArguments) {
        return new Command(newArguments, folder, environment);
    }

    public Command withVariables(Map<String, String> added) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(added);
        return new Command(arguments, folder, all);
    }

    /** Java would put a question mark in place of a character that the locale lacks, and say nothing. */
    public ProcessBuilder toProcessBuilder() {
        ProcessBuilder builder = new ProcessBuilder(arguments).directory(folder.toFile());
        Map<String, String> inherited = builder.environment();
        inherited.keySet().retainAll(environment.keySet());
        arguments.forEach(argument -> checkEncodable(argument, "an argument of " + arguments.getFirst()));
        environment.forEach((name, value) -> {
            if (!value.equals(inherited.get(name))) {
                checkEncodable(value, "environment variable " + name);
                inherited.put(name, value);
            }
        });
        return builder;
    }

    private static void checkEncodable(String text, String what) {
        if (text.indexOf('\0') >= 0) {
            throw new SuperbuildException(what + " holds a NUL character.\n  Remove it from the manifest.");
        }
        Charset locale = Charset.forName(System.getProperty("native.encoding"));
        if (FileStat.POSIX && !locale.newEncoder().canEncode(text)) {
            throw new SuperbuildException(what + " has characters that this locale (" + locale
                    + ") cannot pass on.\n  Run Maven with LC_ALL=C.UTF-8.");
        }
    }
}
