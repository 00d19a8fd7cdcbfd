package dev.superbuild.archive;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** The data of the entry that is being read. It only moves forward; what is left unread is skipped. */
public final class EntryData {
    private final ByteSource source;
    private ByteBuffer current = ByteBuffer.allocate(0);
    private long left;
    private @Nullable Checksum checksum;

    EntryData(ByteSource source) {
        this.source = source;
    }

    /** Takes the next {@code size} bytes of the source as the data. */
    EntryData start(long size) {
        left = size;
        checksum = null;
        return this;
    }

    /** Adds the rest of this entry to the checksum as it is read. */
    EntryData summing(Checksum sum) {
        checksum = sum;
        return this;
    }

    /** Up to {@code most} bytes; fewer only at the end of the entry. */
    public byte[] read(int most) throws IOException {
        byte[] bytes = new byte[(int) Math.min(most, left)];
        read(bytes, 0, bytes.length);
        return bytes;
    }

    public void read(byte[] out, int start, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count = take(length - done);
            current.get(out, start + done, count);
            done += count;
        }
    }

    public void skip(long length) throws IOException {
        for (long done = 0; done < length; ) {
            int count = take(length - done);
            current.position(current.position() + count);
            done += count;
        }
    }

    public long remaining() {
        return left;
    }

    public void writeTo(WritableByteChannel out) throws IOException {
        while (left > 0) {
            int count = take(left);
            ByteBuffer part = current.slice(current.position(), count);
            current.position(current.position() + count);
            while (part.hasRemaining()) {
                out.write(part);
            }
        }
    }

    /** Reads the source to its end, where decompressors check their sums, unless that is over {@code most} bytes away. */
    boolean endsWithin(long most) throws IOException {
        long count = current.remaining();
        do {
            current = fetch();
            count += current.remaining();
        } while (current.hasRemaining() && count <= most);
        return count <= most;
    }

    private int take(long wanted) throws IOException {
        if (!current.hasRemaining()) {
            current = fetch();
        }
        if (!current.hasRemaining() || left == 0) {
            throw new Unreadable("it ends too early");
        }
        int count = (int) Math.min(Math.min(wanted, left), current.remaining());
        left -= count;
        if (checksum != null) {
            checksum.update(current.slice(current.position(), count));
        }
        return count;
    }

    private ByteBuffer fetch() throws Unreadable {
        try {
            return source.next();
        } catch (IOException failure) {
            throw new Unreadable(failure);
        }
    }
}
