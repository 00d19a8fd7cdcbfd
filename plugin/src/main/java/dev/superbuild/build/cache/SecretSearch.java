package dev.superbuild.build.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Variables;
import dev.superbuild.build.stage.Stage;
import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.files.ByteWindows;
import dev.superbuild.files.Glob;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.Plan;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for the secrets of a run in what is about to be stored. */
public final class SecretSearch {
    /** A shorter value of {@code pass_env} is taken for a setting. */
    private static final int SHORTEST_TOKEN = 12;

    private static final Pattern LOGIN = Pattern.compile("://[^/:@\\s]*:([^/@\\s]+)@");

    private final Plan plan;
    private final Map<String, String> environment;

    /** The name of a secret by each text that betrays it, whose bytes are read as Latin-1. */
    private @Nullable Map<String, String> names;

    public SecretSearch(Plan plan, Map<String, String> environment) {
        this.plan = plan;
        this.environment = environment;
    }

    /** The name of a secret that is in a stage, or in the names of its inputs. */
    public Optional<String> findIn(Stage stage, Inputs inputs) throws IOException {
        SecretSearch search = ofBuild(inputs);
        if (search.names().isEmpty()) {
            return Optional.empty();
        }
        Optional<String> inNames = search.findIn(
                inputs.keys().stream().map(Input::key).collect(joining("\n")).getBytes(UTF_8));
        return inNames.isPresent() ? inNames : search.findIn(stage.entries());
    }

    /** For what a build with these inputs has made. It cannot hold a variable that it never got. */
    SecretSearch ofBuild(Inputs inputs) {
        Map<String, String> passed = new HashMap<>(environment);
        passed.keySet()
                .removeIf(name -> Variables.needsNaming(name, plan.passEnv())
                        && !inputs.keys().contains(new Input(Input.Kind.VARIABLE, name))
                        && !inputs.keys().contains(Input.TRUST));
        return new SecretSearch(plan, passed);
    }

    /** The name of a secret that one of the entries holds. */
    Optional<String> findIn(List<TreeEntry> entries) throws IOException {
        int longest = names().keySet().stream().mapToInt(String::length).max().orElse(0);
        List<String> found = new ArrayList<>();
        for (int i = 0; longest > 0 && i < entries.size() && found.isEmpty(); i++) {
            TreeEntry entry = entries.get(i);
            findIn((entry.path() + " " + entry.linkTarget()).getBytes(UTF_8)).ifPresent(found::add);
            if (entry.isFile()) {
                ByteWindows.forEach(
                        entry.file(), longest, window -> findIn(window).ifPresent(found::add));
            }
        }
        return found.stream().findFirst();
    }

    public Optional<String> findIn(byte[] bytes) {
        return findIn(new String(bytes, ISO_8859_1));
    }

    private Optional<String> findIn(String latin1) {
        return names().entrySet().stream()
                .filter(piece -> latin1.contains(piece.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Besides those that the manifest uses: the variables that are named like a secret, or that pass unkeyed. */
    private synchronized Map<String, String> names() {
        if (names == null) {
            Map<String, String> pieces = new HashMap<>();
            plan.secrets().longestFirst().forEach(secret -> add(secret.getKey(), secret.getValue(), pieces));
            environment.forEach((name, value) -> {
                boolean passed = Glob.firstMatch(plan.passEnv(), name).isPresent() && value.length() >= SHORTEST_TOKEN;
                if ((passed || Secrets.isTelling(name))
                        && !value.matches("(?i)true|false|none|\\d{1,5}")
                        && !(value.startsWith("/") && new File(value).exists())) {
                    add(name, value, pieces);
                }
                LOGIN.matcher(value).results().forEach(login -> add(name, ":" + login.group(1) + "@", pieces));
            });
            names = pieces;
        }
        return names;
    }

    /** Build files escape a value in many ways, but none changes a run of letters and digits. */
    private static void add(String name, String value, Map<String, String> pieces) {
        List<String> words = Stream.of(value.split("[^A-Za-z0-9_-]+", -1))
                .filter(Secrets::canBeHidden)
                .toList();
        Stream<String> telling = value.matches("(?s).*[\\s\"'$\\\\;#].*")
                ? words.stream().max(Comparator.comparingInt(String::length)).stream()
                : Stream.empty();
        Stream.concat(Stream.of(value), telling)
                .filter(Secrets::canBeHidden)
                .forEach(piece -> pieces.put(new String(piece.getBytes(UTF_8), ISO_8859_1), name));
    }
}
