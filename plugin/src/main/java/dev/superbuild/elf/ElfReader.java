package dev.superbuild.elf;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads an ELF file as the loader does: through its segments, so stripped files and streams work too. */
public final class ElfReader {
    private static final int PT_LOAD = 1;
    private static final int PT_DYNAMIC = 2;
    private static final int PT_INTERP = 3;
    private static final int PT_NOTE = 4;
    private static final long DT_NEEDED = 1;
    private static final long DT_STRTAB = 5;
    private static final long DT_SONAME = 14;
    private static final long DT_RPATH = 15;
    private static final long DT_RUNPATH = 29;
    private static final int NT_GNU_BUILD_ID = 3;
    private static final int MAX_STRING_BYTES = 32 * 1024;

    private final ElfHeader header;
    private final List<Segment> segments;
    private final Map<Long, List<Long>> dynamic = new HashMap<>();

    private record Segment(int type, long offset, long address, long size) {}

    private ElfReader(ElfHeader header) throws IOException {
        this.header = header;
        this.segments = header.segments().stream()
                .map(entry -> new Segment(
                        entry.getInt(0),
                        header.word(entry, 4, 8),
                        header.word(entry, 8, 16),
                        header.word(entry, 16, 32)))
                .toList();
    }

    /** Nothing if the bytes are not a well-formed executable or shared library. */
    public static Optional<ElfFile> read(ElfBytes bytes) throws IOException {
        return read(bytes, true);
    }

    /** Leaves the notes alone. Tools that edit a binary move them, which would send a stream back and forth. */
    public static Optional<ElfFile> readWithoutBuildId(ElfBytes bytes) throws IOException {
        return read(bytes, false);
    }

    private static Optional<ElfFile> read(ElfBytes bytes, boolean notes) throws IOException {
        try {
            Optional<ElfHeader> header = ElfHeader.read(bytes);
            return header.isEmpty() ? Optional.empty() : Optional.of(new ElfReader(header.get()).read(notes));
        } catch (IndexOutOfBoundsException malformed) {
            return Optional.empty();
        }
    }

    private ElfFile read(boolean notes) throws IOException {
        Optional<String> buildId = notes ? buildId() : Optional.empty();
        readDynamicSegment();
        boolean inherited = !dynamic.containsKey(DT_RUNPATH);
        Optional<ElfFile.RunPath> runPath = Optional.empty();
        for (long index : values(inherited ? DT_RPATH : DT_RUNPATH)) {
            runPath = Optional.of(new ElfFile.RunPath(string(index), stringOffset(index), inherited));
        }
        return new ElfFile(
                header.machine(),
                header.is64Bit(),
                header.header().order(),
                !segmentsOf(PT_INTERP).isEmpty(),
                strings(DT_SONAME).stream().findFirst(),
                strings(DT_NEEDED),
                runPath,
                buildId);
    }

    private void readDynamicSegment() throws IOException {
        for (Segment segment : segmentsOf(PT_DYNAMIC)) {
            header.table(segment.offset, segment.size, header.is64Bit() ? 16 : 8).stream()
                    .takeWhile(entry -> header.word(entry, 0, 0) != 0)
                    .forEach(entry -> dynamic.computeIfAbsent(header.word(entry, 0, 0), tag -> new ArrayList<>())
                            .add(header.word(entry, 4, 8)));
        }
    }

    private Optional<String> buildId() throws IOException {
        for (Segment segment : segmentsOf(PT_NOTE)) {
            ByteBuffer notes = header.range(segment.offset, segment.size);
            for (long at = 0; at + 12 <= notes.limit(); ) {
                int note = (int) at;
                long content = at + 12 + aligned(notes.getInt(note));
                int length = notes.getInt(note + 4);
                at = content + aligned(length);
                if (at <= notes.limit()
                        && length > 1
                        && notes.getInt(note + 8) == NT_GNU_BUILD_ID
                        && ElfHeader.string(notes, note + 12).equals("GNU")) {
                    byte[] id = new byte[length];
                    notes.get((int) content, id);
                    return Optional.of(HexFormat.of().formatHex(id));
                }
            }
        }
        return Optional.empty();
    }

    private static long aligned(int length) {
        return (Integer.toUnsignedLong(length) + 3) & ~3L;
    }

    private List<String> strings(long tag) throws IOException {
        List<String> strings = new ArrayList<>();
        for (long index : values(tag)) {
            strings.add(string(index));
        }
        return List.copyOf(strings);
    }

    private String string(long index) throws IOException {
        return ElfHeader.string(header.range(stringOffset(index), MAX_STRING_BYTES), 0);
    }

    private long stringOffset(long index) {
        long address = values(DT_STRTAB).getFirst();
        return segmentsOf(PT_LOAD).stream()
                .filter(segment -> address >= segment.address && address < segment.address + segment.size)
                .map(segment -> address - segment.address + segment.offset + index)
                .findFirst()
                .orElse(-1L);
    }

    private List<Long> values(long tag) {
        return dynamic.getOrDefault(tag, List.of());
    }

    private List<Segment> segmentsOf(int type) {
        return segments.stream().filter(segment -> segment.type == type).toList();
    }
}
