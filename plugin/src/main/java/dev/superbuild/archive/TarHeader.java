package dev.superbuild.archive;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.files.PathNames;
import java.util.Arrays;

/**
 * Encodes a member's ustar header, after a PAX header if a name or the size does not fit. It is written here because
 * frames are cut before any byte exists, which takes exact lengths, and because a library's bytes change with its
 * version.
 */
final class TarHeader {
    static final int BLOCK = 512;

    /** The largest size, and the latest time in seconds, that eleven octal digits hold. */
    static final long LARGEST_NUMBER = (1L << 33) - 1;

    private static final int NAME_BYTES = 100;
    private static final int PREFIX_BYTES = 155;
    private static final int NO_FIT = -2;
    private static final byte[] MAGIC = {'u', 's', 't', 'a', 'r', 0, '0', '0'};

    private TarHeader() {}

    static long padded(long length) {
        return (length + BLOCK - 1) & -BLOCK;
    }

    static int length(Member member) {
        int extension = paxRecords(member).length;
        return extension == 0 ? BLOCK : 2 * BLOCK + (int) padded(extension);
    }

    /** Writes {@link #length} bytes. */
    static void write(Member member, long seconds, byte[] out, int start) {
        int at = start;
        byte[] extension = paxRecords(member);
        if (extension.length > 0) {
            writeBlock("PaxHeader", 'x', 0644, extension.length, "", seconds, out, at);
            int end = at + BLOCK + (int) padded(extension.length);
            Arrays.fill(out, at + BLOCK, end, (byte) 0);
            System.arraycopy(extension, 0, out, at + BLOCK, extension.length);
            at = end;
        }
        long size = member.size() > LARGEST_NUMBER ? 0 : member.size();
        writeBlock(member.name(), member.type().tarFlag, member.mode(), size, member.linkTarget(), seconds, out, at);
    }

    private static byte[] paxRecords(Member member) {
        String name = member.name();
        String link = member.linkTarget();
        String records = "";
        if (!PathNames.isAscii(name) || prefixEnd(name) == NO_FIT) {
            records += paxRecord("path", name);
        }
        if (!PathNames.isAscii(link) || link.length() > NAME_BYTES) {
            records += paxRecord("linkpath", link);
        }
        if (member.size() > LARGEST_NUMBER) {
            records += paxRecord("size", Long.toString(member.size()));
        }
        return records.getBytes(UTF_8);
    }

    /** A record starts with its own length, those digits included. */
    private static String paxRecord(String key, String value) {
        String rest = " " + key + "=" + value + "\n";
        int bytes = rest.getBytes(UTF_8).length;
        int estimate = bytes + Integer.toString(bytes).length();
        return (bytes + Integer.toString(estimate).length()) + rest;
    }

    /** The slash at which a name is split over the prefix and name fields; -1 if the name field is enough. */
    private static int prefixEnd(String name) {
        if (name.length() <= NAME_BYTES) {
            return -1;
        }
        int slash = name.indexOf('/', name.length() - NAME_BYTES - 1);
        return slash > 0 && slash <= PREFIX_BYTES && slash < name.length() - 1 ? slash : NO_FIT;
    }

    private static void writeBlock(
            String name, char flag, int mode, long size, String link, long seconds, byte[] out, int at) {
        Arrays.fill(out, at, at + BLOCK, (byte) 0);
        int slash = Math.max(-1, prefixEnd(name));
        writeText(name.substring(slash + 1), out, at, NAME_BYTES);
        writeOctal(mode, out, at + 100, 7);
        writeOctal(0, out, at + 108, 7); // owner
        writeOctal(0, out, at + 116, 7); // group
        writeOctal(size, out, at + 124, 11);
        writeOctal(seconds, out, at + 136, 11);
        out[at + 156] = (byte) flag;
        writeText(link, out, at + 157, NAME_BYTES);
        System.arraycopy(MAGIC, 0, out, at + 257, MAGIC.length);
        writeText(name.substring(0, Math.max(0, slash)), out, at + 345, PREFIX_BYTES);

        // The checksum counts its own field as eight spaces.
        int checksum = 8 * ' ';
        for (int i = at; i < at + BLOCK; i++) {
            checksum += out[i];
        }
        writeOctal(checksum, out, at + 148, 6);
        out[at + 155] = ' ';
    }

    /** What is cut off or turned into "?" here stands in a PAX record. */
    private static void writeText(String text, byte[] out, int at, int width) {
        byte[] bytes = text.getBytes(US_ASCII);
        System.arraycopy(bytes, 0, out, at, Math.min(bytes.length, width));
    }

    private static void writeOctal(long number, byte[] out, int at, int digits) {
        for (int i = 0; i < digits; i++) {
            out[at + digits - 1 - i] = (byte) ('0' + ((number >> (3 * i)) & 7));
        }
    }
}
