package dev.superbuild.diagnostics;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;

/** Passes bytes on without the secrets in them, in bounded memory. */
public final class DiscreetOutput extends OutputStream {
    private final OutputStream out;
    private final Secrets secrets;
    private final StringBuilder pending = new StringBuilder();

    public DiscreetOutput(OutputStream out, Secrets secrets) {
        this.out = out;
        this.secrets = secrets.asLatin1();
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        pending.append(new String(bytes, start, length, ISO_8859_1));
        // The end of an unfinished line may be the start of a secret.
        passOn(Math.max(pending.lastIndexOf("\n") + 1, pending.length() - secrets.longestSpelling()));
    }

    private void passOn(int limit) throws IOException {
        StringBuilder hidden = new StringBuilder();
        pending.delete(0, secrets.hideUpTo(limit, pending.toString(), hidden));
        out.write(hidden.toString().getBytes(ISO_8859_1));
    }

    @Override
    public void close() throws IOException {
        try (out) {
            passOn(pending.length());
        }
    }
}
