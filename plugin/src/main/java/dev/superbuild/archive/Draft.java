package dev.superbuild.archive;

import static java.util.Objects.requireNonNull;

import dev.superbuild.archive.ArchiveState.StoredFrame;
import dev.superbuild.files.FileStat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An archive as it should be, beside what is known of the one on disk.
 *
 * @param old null unless the archive on disk is the one that was recorded
 */
record Draft(ArchiveName name, List<Slot> slots, @Nullable ArchiveState old) {

    /**
     * One frame of the archive.
     *
     * @param twin the old archive's frame of the same shape; after {@link #checked}, of the same bytes
     */
    record Slot(
            Path archive,
            Frame frame,
            long shapeKey,
            long stampKey,
            @Nullable StoredFrame twin) {
        /** Whether only the files' data can tell if the twin is still right. */
        boolean inDoubt() {
            return twin != null && (stampKey == Frame.UNSETTLED || stampKey != twin.stampKey());
        }

        Slot withoutTwin() {
            return new Slot(archive, frame, shapeKey, stampKey, null);
        }

        StoredFrame stored(long contentKey, long offset, int length, int note) {
            return new StoredFrame(shapeKey, stampKey, contentKey, offset, length, note);
        }
    }

    /** Lays the archive out. No staged file is read. */
    static Draft of(ArchiveContent content, long seconds, ArchiveFolder folder) throws IOException {
        Path archive = folder.archive(content.name());
        ArchiveState old = ArchiveState.read(folder.state(content.name())).orElse(null);
        Map<Long, StoredFrame> byShape = new HashMap<>();
        if (old != null && old.describes(archive)) {
            old.frames().forEach(frame -> byShape.put(frame.shapeKey(), frame));
        } else {
            old = null;
        }
        List<Frame> frames = Frame.cut(content.members(), seconds);
        long now = FileStat.now();
        List<Slot> slots = new ArrayList<>();
        for (Frame frame : frames) {
            long shape = frame.shapeKey();
            slots.add(new Slot(archive, frame, shape, frame.stampKey(now), byShape.get(shape)));
        }
        return new Draft(content.name(), slots, old);
    }

    /** Drops the twins that prove wrong, given the content keys of the slots in doubt, in order. */
    Draft checked(Iterator<Long> contentKeys) {
        List<Slot> checked = new ArrayList<>();
        for (Slot slot : slots) {
            boolean wrong = slot.inDoubt()
                    && contentKeys.next() != requireNonNull(slot.twin()).contentKey();
            checked.add(wrong ? slot.withoutTwin() : slot);
        }
        Draft draft = new Draft(name, checked, old);
        // A zip archive does not hold its frames as they were compressed, so none can be copied from it.
        return name.format() == ArchiveFormat.ZIP && !draft.isUnchanged()
                ? new Draft(name, slots.stream().map(Slot::withoutTwin).toList(), null)
                : draft;
    }

    boolean isUnchanged() {
        return old != null
                && old.frames().size() == slots.size()
                && slots.stream().allMatch(slot -> slot.twin() != null);
    }

    List<Frame> frames() {
        return slots.stream().map(Slot::frame).toList();
    }
}
