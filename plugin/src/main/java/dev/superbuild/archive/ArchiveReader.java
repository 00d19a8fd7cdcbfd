package dev.superbuild.archive;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.superbuild.files.OrderedWork;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** Streams the entries of archives in any format, several archives at a time, and hashes each in the same pass. */
public final class ArchiveReader {
    /** The heap that is set aside for each archive in progress: its dictionary, its paths and its visitor's buffers. */
    private static final long LANE_BYTES = 96L << 20;

    private final ReadLimits limits;
    private final int threads;
    private final int lanes;
    private final int slots;
    private final Semaphore freeLanes;
    private final Queue<FrameDecoder.Slot> free = new ConcurrentLinkedQueue<>();

    /**
     * How the reading of one archive went.
     *
     * @param faults why it could not be read to the end, and which entries break the layout and were left out
     */
    public record Reading(String sha256, List<String> faults) {}

    public ArchiveReader(ReadLimits limits, int threads) {
        long memory = Runtime.getRuntime().maxMemory();
        this.limits = limits;
        this.threads = threads;
        this.lanes = (int) Math.max(1, Math.min(threads, memory / LANE_BYTES));
        this.freeLanes = new Semaphore(lanes);
        // The JVM allows as much memory outside the heap as in it.
        this.slots = (int) Math.max(2, Math.min(threads + 2L, memory / 2 / lanes / FrameDecoder.SLOT_BYTES));
    }

    /** Runs a task that calls {@link #read} for each archive, the largest first, and returns the results in order. */
    public <R> List<R> map(List<ArchiveFile> archives, OrderedWork.Task<ArchiveFile, R> task) throws IOException {
        Map<ArchiveFile, Long> sizes = new HashMap<>();
        for (ArchiveFile archive : archives) {
            sizes.put(archive, Files.size(archive.file()));
        }
        List<ArchiveFile> bySize = new ArrayList<>(archives);
        bySize.sort(Comparator.comparingLong(archive -> -requireNonNull(sizes.get(archive))));
        Iterator<R> results = OrderedWork.map(bySize, lanes, task).iterator();
        Map<ArchiveFile, R> byArchive = new HashMap<>();
        bySize.forEach(archive -> byArchive.put(archive, results.next()));
        return archives.stream()
                .map(archive -> requireNonNull(byArchive.get(archive)))
                .toList();
    }

    /** Waits while the heap has no room for another archive. */
    public Reading read(ArchiveFile archive, Entry.Visitor visitor) throws IOException {
        LayoutRules layout = new LayoutRules(limits, visitor);
        freeLanes.acquireUninterruptibly();
        try (FileChannel file = FileChannel.open(archive.file())) {
            String sha256;
            if (archive.name().format() == ArchiveFormat.ZIP) {
                ZipReader.read(file, layout);
                sha256 = Sha256.of(archive.file());
            } else {
                sha256 = readTar(archive.name().format(), file, layout);
            }
            layout.finish();
            return new Reading(sha256, layout.breaches());
        } catch (Unreadable failure) {
            List<String> faults = new ArrayList<>(layout.breaches());
            faults.add("the archive cannot be read: " + failure.getMessage());
            return new Reading(Sha256.of(archive.file()), faults);
        } finally {
            freeLanes.release();
        }
    }

    private String readTar(ArchiveFormat format, FileChannel file, LayoutRules layout) throws IOException {
        MessageDigest digest = Sha256.start();
        List<ZstdFrames.Span> spans = List.of();
        if (format == ArchiveFormat.TAR_ZST) {
            ZstdCodec.loadLibrary();
            spans = ZstdFrames.find(file);
        }
        if (spans.size() > 1) {
            try (FrameDecoder frames = new FrameDecoder(file, spans, digest, free, threads, slots)) {
                new TarReader(frames).read(layout);
            }
        } else {
            InputStream packed = new BufferedInputStream(
                    new DigestInputStream(Channels.newInputStream(file), digest), ByteSource.STREAM_BUFFER_BYTES);
            try (InputStream raw = decompress(format, packed)) {
                new TarReader(ByteSource.of(raw, new byte[ByteSource.STREAM_BUFFER_BYTES])).read(layout);
                packed.transferTo(OutputStream.nullOutputStream());
            }
        }
        return Sha256.finish(digest);
    }

    private static InputStream decompress(ArchiveFormat format, InputStream packed) throws Unreadable {
        try {
            if (format == ArchiveFormat.TAR_ZST) {
                return new ZstdInputStreamNoFinalizer(packed);
            }
            int dictionaryKib =
                    (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 3 / 1024);
            return format == ArchiveFormat.TAR_XZ
                    ? new XZInputStream(packed, dictionaryKib)
                    : GzipCompressorInputStream.builder()
                            .setInputStream(packed)
                            .setDecompressConcatenated(true)
                            .get();
        } catch (IOException failure) {
            throw new Unreadable(failure);
        }
    }
}
