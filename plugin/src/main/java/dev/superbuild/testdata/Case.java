package dev.superbuild.testdata;

import dev.superbuild.diagnostics.Position;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The case at hand of one document: derived, checked against known bugs, and packed. It is used again for the next. */
final class Case {
    private final Document document;
    private final List<KnownBug> bugs;
    private final @Nullable Node[] values;
    private final int[] fieldSlots;

    /** The node whose bytes each field holds. Most fields stay the same from one case to the next. */
    private final Node[] packed;

    private final byte[] record;
    private final int nameSlot;
    private final int categorySlot;
    private final int platformsSlot;
    private final boolean storesPlatforms;
    private final Node noText;

    Case(Document document) {
        this.document = document;
        Slots slots = document.slots;
        bugs = document.knownBugs.stream()
                .map(bug -> new KnownBug(bug, document))
                .toList();
        values = new Node[slots.size()];
        fieldSlots = document.struct.fields.stream()
                .mapToInt(field -> slots.of(field.name()))
                .toArray();
        packed = new Node[fieldSlots.length];
        record = new byte[document.struct.size];
        nameSlot = slots.of(Document.NAME);
        categorySlot = slots.of(Document.CATEGORY);
        platformsSlot = slots.of(Document.PLATFORMS);
        storesPlatforms = Arrays.stream(fieldSlots).anyMatch(slot -> slot == platformsSlot);
        noText = document.tests.getFirst().withValue("");
    }

    void set(@Nullable Node[] combination, Node test) {
        System.arraycopy(combination, 0, values, 0, values.length);
        for (int i = 0; i < document.derivations.size(); i++) {
            document.derivations.get(i).apply(values, test);
        }
        markKnownBug();
        for (int i = 0; i < fieldSlots.length; i++) {
            Node node = values[fieldSlots[i]];
            if (node == null) {
                throw test.error(
                        "field \"" + document.struct.fields.get(i).name() + "\" has no value in test \"" + name()
                                + "\".",
                        "Set it in the test, in Defaults, or with a derive rule.");
            }
            if (!node.equals(packed[i])) {
                document.struct.pack(document.struct.fields.get(i), node, record);
                packed[i] = node;
            }
        }
    }

    private void markKnownBug() {
        values[platformsSlot] = noText;
        if (bugs.isEmpty() || category().equals(CaseChoice.KNOWN_BUG)) {
            return;
        }
        for (KnownBug bug : bugs) {
            if (bug.matches(values)) {
                values[platformsSlot] = bug.platforms;
                if (!failsSomewhere()) {
                    values[categorySlot] = bug.category;
                }
                return;
            }
        }
    }

    byte[] bytes() {
        return record;
    }

    String name() {
        return at(nameSlot).text();
    }

    String category() {
        return at(categorySlot).text();
    }

    Position categoryPosition() {
        return at(categorySlot).position();
    }

    /** Whether its record tells the program of platforms on which not to run it. */
    boolean mayBeLeftOut() {
        return storesPlatforms && failsSomewhere();
    }

    /** Whether it is a known bug on just some platforms. */
    private boolean failsSomewhere() {
        return !at(platformsSlot).text().isEmpty();
    }

    /** As it was written, so enums have their names. */
    Map<String, Node> fields() {
        Map<String, Node> fields = new LinkedHashMap<>();
        fields.put(Document.NAME, at(nameSlot));
        fields.put(Document.CATEGORY, at(categorySlot));
        for (int i = 0; i < packed.length; i++) {
            fields.put(document.struct.fields.get(i).name(), packed[i]);
        }
        return fields;
    }

    private Node at(int slot) {
        Node node = values[slot];
        return node == null ? noText : node;
    }
}
