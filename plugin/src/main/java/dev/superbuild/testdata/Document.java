package dev.superbuild.testdata;

import dev.superbuild.diagnostics.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** One YAML document with {@code Tests}: what it declares, and the keys that its cases can have. */
final class Document {
    static final String NAME = "name";
    static final String CATEGORY = "category";
    static final String FUNCTION = "function";
    static final String PLATFORMS = "known_bug_platforms";
    private static final Pattern NO_MEANING = Pattern.compile("[^a-z0-9]|s$");
    private static final int MAX_KEYS = 2000;
    private static final String DICTIONARY_LISTS = "Dictionary lists to expand";

    private static final List<String> SECTIONS = List.of(
            "Datatypes", "Arguments", "Defaults", DICTIONARY_LISTS, "Lists to not expand", "Known bugs", "Tests");

    final Struct struct;
    final Node defaults;
    final List<Node> tests;
    final List<Node> knownBugs;
    final List<DictionaryList> dictionaryLists = new ArrayList<>();
    final Set<String> arrays = new HashSet<>();
    final Slots slots;
    final List<Derivation> derivations;

    /** Each key that is written in a case, with its first place. */
    private final Map<String, Node> written = new LinkedHashMap<>();

    private final Set<String> meaningful = new HashSet<>(List.of(NAME, CATEGORY, FUNCTION, PLATFORMS));

    /** The keys of dictionary lists that nothing stores or reads, so that only a map has an effect. */
    private final Set<String> onlyMerged = new HashSet<>();

    /** The scalars under those keys, each with its key. */
    private final Map<Node, String> unmerged = new LinkedHashMap<>();

    /** With {@code paired}, it is a pair rule. */
    record DictionaryList(String key, Optional<String> paired) {}

    Document(Node root, List<Derivation> rules) {
        struct = new Struct(root);
        defaults = root.get("Defaults");
        tests = root.get("Tests").asList("Tests");
        knownBugs = root.get("Known bugs").asList("Known bugs");
        root.get("Lists to not expand").asList("Lists to not expand").forEach(key -> arrays.add(key.text()));
        for (Node item : root.get(DICTIONARY_LISTS).asList(DICTIONARY_LISTS)) {
            if (item.kind != Node.Kind.SCALAR && item.pairs.size() != 1) {
                throw item.error("this is neither a key nor a pair rule.", "Write \"- key\" or \"- key: other\".");
            }
            String key =
                    item.kind == Node.Kind.MAP ? item.pairs.keySet().iterator().next() : item.text();
            Optional<String> paired =
                    item.kind == Node.Kind.MAP ? Optional.of(item.get(key).text()) : Optional.empty();
            dictionaryLists.add(new DictionaryList(key, paired));
            onlyMerged.add(key);
        }
        struct.fields.forEach(field -> meaningful.add(field.name()));
        rules.forEach(rule -> rule.keysRead().forEach(meaningful::add));
        onlyMerged.removeAll(meaningful);
        knownBugs.forEach(bug -> onlyMerged.removeAll(bug.pairs.keySet()));
        for (DictionaryList list : dictionaryLists) {
            meaningful.add(list.key);
            list.paired.ifPresent(meaningful::add);
        }

        Map<String, Set<Node>> seen = new HashMap<>();
        collect(defaults, "Defaults", seen);
        tests.forEach(test -> collect(test, "a test", seen));
        knownBugs.forEach(this::collectBug);
        rules.forEach(rule -> written.putIfAbsent(rule.field(), rule.place()));
        Set<String> keys = new HashSet<>(meaningful);
        keys.addAll(written.keySet());
        if (keys.size() > MAX_KEYS) {
            throw root.get("Tests")
                    .error("the tests use more than the limit of " + MAX_KEYS + " keys.", "Split the document.");
        }
        slots = new Slots(keys);
        derivations = rules.stream().map(rule -> rule.boundTo(slots)).toList();
    }

    static void warnOfLostTests(Node root, Warnings warnings) {
        if (root.kind != Node.Kind.MAP && root.kind != Node.Kind.NULL) {
            warnings.add(root, "this document is not a map, so it is ignored.", "Put its tests under \"Tests:\".");
        }
        for (Node.Pair pair = root.pairs.get("Tests"); pair != null; pair = pair.replaced()) {
            Node.Pair earlier = pair.replaced();
            if (earlier != null) {
                warnings.add(
                        pair.key(),
                        "this \"Tests\" replaces the one at " + earlier.key().position() + ".",
                        "Join the lists, or start another document with \"---\".");
            }
        }
    }

    /** Any other top-level key is a place for anchors, so "tests" would drop a document's cases without a word. */
    static void warnOfMistypedSections(Node root, Warnings warnings) {
        root.pairs.forEach((key, pair) -> {
            String letters = lettersOf(key);
            for (String section : SECTIONS) {
                if (!root.pairs.containsKey(section) && letters.equals(lettersOf(section))) {
                    warnings.add(
                            pair.key(),
                            "\"" + key + "\" is only a place for anchors.",
                            "Did you mean \"" + section + "\"?");
                }
            }
        });
    }

    private static String lettersOf(String key) {
        return NO_MEANING.matcher(key.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** Adds a warning for each key that nothing stores or reads, unless the key has one. */
    void warnOfStrayKeys(Warnings warnings) {
        written.forEach((key, place) -> {
            if (!meaningful.contains(key) && !warnings.has(key)) {
                warnings.addOnce(
                        key,
                        place,
                        "\"" + key + "\" is not a field of Arguments, so it is not stored.",
                        Spelling.suggest(key, meaningful));
            }
        });
    }

    /** Values that look as if they added or marked cases, and do not. */
    void warnOfIdleValues(Warnings warnings) {
        unmerged.forEach((value, key) -> warnings.add(
                value,
                "\"" + key + "\" is " + value + ", not a map or a list of maps, so it is ignored.",
                "If it names an anchor, put * before it."));
        for (Node bug : knownBugs) {
            bug.pairs.forEach((key, pair) -> {
                Node value = pair.value();
                if ((value.kind == Node.Kind.LIST || value.kind == Node.Kind.RANGE)
                        && !arrays.contains(key)
                        && KnownBug.compares(key)) {
                    warnings.add(
                            value,
                            "this known bug never matches, since \"" + key + "\" is " + value + ".",
                            "Known bugs are not expanded. Write one for each value.");
                }
            });
        }
    }

    private void collectBug(Node bug) {
        if (bug.kind != Node.Kind.MAP) {
            throw bug.error("a known bug is " + bug + ".", "Write it as { function: gemm, M: 8 }.");
        }
        bug.pairs.forEach((key, pair) -> written.putIfAbsent(key, pair.key()));
    }

    private void collect(Node map, String what, Map<String, Set<Node>> seen) {
        for (Node.Pair pair : map.asMap(what).values()) {
            written.putIfAbsent(pair.key().text(), pair.key());
            collectBelow(pair.key().text(), pair.value(), seen);
        }
    }

    private void collectBelow(String key, Node value, Map<String, Set<Node>> seen) {
        if ((value.kind == Node.Kind.SCALAR || value.kind == Node.Kind.RANGE) && onlyMerged.contains(key)) {
            unmerged.putIfAbsent(value, key);
        }
        if (value.weight == 1
                || !seen.computeIfAbsent(key, _ -> new HashSet<>()).add(value)) {
            return;
        }
        for (Node item : value.items) {
            collectBelow(key, item, seen);
        }
        for (DictionaryList list : dictionaryLists) {
            if (value.kind == Node.Kind.MAP && list.key.equals(key)) {
                if (list.paired.isEmpty()) {
                    collect(value, key, seen);
                } else {
                    value.pairs.values().forEach(pair -> collectBelow(list.paired.get(), pair.value(), seen));
                }
            }
        }
    }
}
