package dev.superbuild.elf;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What only an ELF file's section table says. */
public final class ElfSections {
    private static final int SHT_SYMTAB = 2;
    private static final int SHT_DYNSYM = 11;

    private ElfSections() {}

    /** Whether the file has a full symbol table, and so has not been stripped. */
    public static boolean hasSymbolTable(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            Optional<ElfHeader> header = ElfHeader.read(ElfBytes.of(channel));
            return header.isPresent()
                    && header.get().sections().stream().anyMatch(section -> section.getInt(4) == SHT_SYMTAB);
        } catch (IndexOutOfBoundsException malformed) {
            return false;
        }
    }

    /** The sorted names that a shared library defines for others, and after a question mark those that it needs; nothing if the file does not say. */
    public static Optional<List<String>> dynamicSymbols(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            Optional<ElfHeader> header = ElfHeader.read(ElfBytes.of(channel));
            return header.isEmpty() ? Optional.empty() : dynamicSymbols(header.get());
        } catch (IndexOutOfBoundsException malformed) {
            return Optional.empty();
        }
    }

    private static Optional<List<String>> dynamicSymbols(ElfHeader header) throws IOException {
        boolean wide = header.is64Bit();
        List<ByteBuffer> sections = header.sections();
        for (ByteBuffer section : sections) {
            if (section.getInt(4) == SHT_DYNSYM) {
                ByteBuffer names = sections.get(section.getInt(wide ? 40 : 24));
                ByteBuffer strings = header.range(header.word(names, 16, 24), header.word(names, 20, 32));
                List<ByteBuffer> symbols =
                        header.table(header.word(section, 16, 24), header.word(section, 20, 32), wide ? 24 : 16);
                return Optional.of(symbols.stream()
                        .map(symbol -> (symbol.getShort(wide ? 6 : 14) == 0 ? "?" : "")
                                + ElfHeader.string(strings, symbol.getInt(0)))
                        .sorted()
                        .toList());
            }
        }
        return Optional.empty();
    }
}
