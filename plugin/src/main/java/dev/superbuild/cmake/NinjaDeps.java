package dev.superbuild.cmake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.diagnostics.SuperbuildException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;

/** Reads {@code .ninja_deps}, the binary log of which headers each compilation read. */
final class NinjaDeps {
    private static final int HEADER_BYTES = "# ninjadeps\n".length() + Integer.BYTES;
    private static final int VERSION = 4;

    private NinjaDeps() {}

    /** Inputs by output. Like Ninja, this stops at a record that a killed run cut short. */
    static Map<String, List<String>> read(Path file, AbsolutePaths absolute) throws IOException {
        Map<String, List<String>> inputs = new HashMap<>();
        if (!Files.exists(file) || Files.size(file) < HEADER_BYTES) {
            return inputs;
        }
        ByteBuffer log = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.nativeOrder());
        int version = log.getInt(HEADER_BYTES - Integer.BYTES);
        if (version != VERSION) {
            throw new SuperbuildException(file + " has format " + version + ", but only " + VERSION
                    + " is understood.\n  Use a Ninja from 1.9 to 1.13.");
        }
        List<String> paths = new ArrayList<>();
        forEachRecord(log, (isPath, record) -> {
            if (isPath) {
                String padded = UTF_8.decode(record.limit(record.limit() - Integer.BYTES))
                        .toString();
                paths.add(absolute.of(padded.replace("\0", "")));
            } else {
                String output = paths.get(record.getInt());
                record.position(record.position() + Long.BYTES);
                List<String> read = new ArrayList<>(record.remaining() / Integer.BYTES);
                while (record.hasRemaining()) {
                    read.add(paths.get(record.getInt()));
                }
                inputs.put(output, read);
            }
        });
        return inputs;
    }

    /** Each output's time is two words, the lower first. */
    static void changeTimes(ByteBuffer log, LongUnaryOperator change) {
        forEachRecord(log.order(ByteOrder.nativeOrder()), (isPath, record) -> {
            if (!isPath) {
                long time =
                        change.applyAsLong(Integer.toUnsignedLong(record.getInt(4)) | (long) record.getInt(8) << 32);
                record.putInt(4, (int) time).putInt(8, (int) (time >> 32));
            }
        });
    }

    private static void forEachRecord(ByteBuffer log, BiConsumer<Boolean, ByteBuffer> action) {
        log.position(Math.min(HEADER_BYTES, log.limit()));
        while (log.remaining() >= Integer.BYTES) {
            int head = log.getInt();
            int size = head & Integer.MAX_VALUE;
            if (size > log.remaining() || size < (head >= 0 ? 2 : 3) * Integer.BYTES) {
                return;
            }
            action.accept(head >= 0, log.slice(log.position(), size).order(log.order()));
            log.position(log.position() + size);
        }
    }
}
