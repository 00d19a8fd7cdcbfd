package dev.superbuild.cmake;

import dev.superbuild.files.OwnedFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;

/** Changes the times in Ninja's two logs, for files whose own times were changed in the same way. */
public final class NinjaTimes {
    private static final Pattern TIME_IN_LOG = Pattern.compile("(?m)^(\\d+\\t\\d+\\t)([1-9]\\d{0,18})(?=\\t)");

    private NinjaTimes() {}

    /** Any other file is left alone. Times are nanoseconds. */
    public static void change(OwnedFolder owner, Path file, LongUnaryOperator change) throws IOException {
        if (file.endsWith(".ninja_log")) {
            owner.rewrite(
                    file,
                    log -> TIME_IN_LOG
                            .matcher(log)
                            .replaceAll(line -> "$1" + change.applyAsLong(Long.parseUnsignedLong(line.group(2)))));
        } else if (file.endsWith(".ninja_deps")) {
            byte[] bytes = Files.readAllBytes(file);
            NinjaDeps.changeTimes(ByteBuffer.wrap(bytes), change);
            owner.write(file, out -> out.write(bytes));
        }
    }
}
