package dev.superbuild.cmake;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * How a CMakeLists.txt begins, if nothing before its {@code project()} call can change which compilers CMake finds.
 *
 * @param policies the commands there that set policies, as CMake code
 */
public record ProjectStart(String policies, List<String> languages) {
    private static final Set<String> TAKE_A_VALUE =
            Set.of("VERSION", "COMPAT_VERSION", "DESCRIPTION", "HOMEPAGE_URL", "SPDX_LICENSE");
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w.]+");
    private static final Pattern OWN_VARIABLE = Pattern.compile("(?!CMAKE_)[A-Za-z][\\w-]*");

    public static Optional<ProjectStart> of(Path folder) throws IOException {
        StringBuilder policies = new StringBuilder();
        for (Script.Call call : Script.read(folder.resolve("CMakeLists.txt"))) {
            List<String> words = call.arguments();
            switch (words.isEmpty() ? "" : call.name()) {
                case "project" -> {
                    List<String> languages = languages(words);
                    return Optional.of(new ProjectStart(policies.toString(), languages))
                            .filter(_ -> languages.stream().allMatch(PLAIN_WORD.asMatchPredicate()));
                }
                case "cmake_minimum_required", "cmake_policy" -> {
                    if (!words.stream().allMatch(PLAIN_WORD.asMatchPredicate())) {
                        return Optional.empty();
                    }
                    policies.append(call.name())
                            .append('(')
                            .append(String.join(" ", words))
                            .append(")\n");
                }
                case "set", "option" -> {
                    if (!OWN_VARIABLE.matcher(words.getFirst()).matches()) {
                        return Optional.empty();
                    }
                }
                default -> {
                    return Optional.empty();
                }
            }
        }
        return Optional.empty();
    }

    private static List<String> languages(List<String> words) {
        List<String> languages = new ArrayList<>();
        for (int i = 1; i < words.size(); i++) {
            if (!TAKE_A_VALUE.contains(words.get(i)) && !TAKE_A_VALUE.contains(i == 1 ? "" : words.get(i - 1))) {
                languages.add(words.get(i));
            }
        }
        boolean named = languages.remove("LANGUAGES");
        return languages.isEmpty() && !named ? List.of("C", "CXX") : languages;
    }

    /** A project that does nothing but begin in this way. */
    public String listFile() {
        return policies + "project(detection " + String.join(" ", languages) + ")\n";
    }
}
