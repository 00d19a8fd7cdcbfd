package dev.superbuild.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The lines of a program's output, in bounded memory. Of a very long line, the middle is left out. */
public final class LogLines implements Closeable {
    /** So many characters are kept from each end of a line. */
    private static final int END_LENGTH = 4096;

    private final Reader reader;
    private final char[] buffer = new char[END_LENGTH];
    private int at;
    private int filled;
    private boolean afterReturn;

    private LogLines(Reader reader) {
        this.reader = reader;
    }

    public static LogLines of(Path log) throws IOException {
        return new LogLines(TextFiles.open(log));
    }

    /** The next line without its end, or null after the last. */
    public @Nullable String next() throws IOException {
        StringBuilder line = new StringBuilder();
        while (fill()) {
            if (afterReturn && buffer[at] == '\n') {
                at++;
            }
            afterReturn = false;
            int start = at;
            while (at < filled && buffer[at] != '\n' && buffer[at] != '\r') {
                at++;
            }
            line.append(buffer, start, at - start);
            if (line.length() > 2 * END_LENGTH) {
                line.replace(END_LENGTH, line.length() - END_LENGTH, "...");
            }
            if (at < filled) {
                afterReturn = buffer[at++] == '\r';
                return line.toString();
            }
        }
        return line.isEmpty() ? null : line.toString();
    }

    private boolean fill() throws IOException {
        if (at == filled) {
            at = 0;
            filled = Math.max(0, reader.read(buffer));
        }
        return filled > 0;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
