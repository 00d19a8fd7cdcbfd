package dev.superbuild.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.superbuild.archive.ReadLimits;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.process.LogExcerpt;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/**
 * Extracts anybody's tar or zip archive. Symbolic links are made last, when every folder exists, so that nothing is
 * written through one.
 */
final class SourceArchive {
    private static final int HEADER_BYTES = 512;
    private static final int MAX_LINK_BYTES = 4096;

    private final Path folder;
    private final OwnedFolder owner;
    private final ReadLimits limits;
    private final Map<Path, String> links = new LinkedHashMap<>();
    private final byte[] buffer = new byte[64 * 1024];
    private long bytes;
    private int entries;

    private SourceArchive(Path folder, ReadLimits limits) {
        this.folder = folder;
        owner = OwnedFolder.exclusive(folder);
        this.limits = limits;
    }

    /** Returns the archive's one top folder if it has nothing beside that, and else {@code folder}. */
    static Path extract(Path archive, Path folder, ReadLimits limits) throws IOException {
        SourceArchive extraction = new SourceArchive(Files.createDirectories(folder), limits);
        extraction.read(archive);
        for (Map.Entry<Path, String> link : extraction.links.entrySet()) {
            if (Files.exists(link.getKey(), NOFOLLOW_LINKS)) {
                throw new IOException("\"" + folder.relativize(link.getKey()) + "\" is both a link and something else");
            }
            Files.createSymbolicLink(link.getKey(), PathNames.path(link.getValue()));
        }
        // The Finder adds __MACOSX to the zip files that it makes.
        List<TreeEntry> top = FileTrees.scan(
                folder, entry -> !entry.path().contains("/") && !entry.path().equals("__MACOSX"));
        return top.size() == 1 && top.getFirst().isFolder() ? top.getFirst().file() : folder;
    }

    private void read(Path archive) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(archive))) {
            in.mark(HEADER_BYTES);
            byte[] header = in.readNBytes(HEADER_BYTES);
            in.reset();
            if (ZipArchiveInputStream.matches(header, header.length)) {
                readZip(archive);
            } else {
                readTar(TarArchiveInputStream.matches(header, header.length) ? in : decompress(in));
            }
        }
    }

    private static InputStream decompress(InputStream in) throws IOException {
        try {
            return new CompressorStreamFactory(true).createCompressorInputStream(in);
        } catch (CompressorException e) {
            throw new IOException("it is no archive of a known format", e);
        }
    }

    private void readTar(InputStream in) throws IOException {
        try (TarArchiveInputStream tar = new TarArchiveInputStream(in, UTF_8.name())) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path place = prepare(entry.getName(), entry.isDirectory());
                if (entry.isSymbolicLink()) {
                    links.put(place, entry.getLinkName());
                } else if (entry.isLink()) {
                    Path target = inside(entry.getLinkName());
                    if (links.containsKey(target)) {
                        links.put(place, links.get(target));
                    } else if (!target.equals(place)) {
                        count(Files.size(target));
                        Files.copy(target, owner.vacate(place), StandardCopyOption.COPY_ATTRIBUTES);
                    }
                } else if (!entry.isDirectory()) {
                    write(tar, place, entry.getMode());
                }
            }
        }
    }

    private void readZip(Path archive) throws IOException {
        try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                Path place = prepare(entry.getName(), entry.isDirectory());
                try (InputStream in = zip.getInputStream(entry)) {
                    if (entry.isUnixSymlink()) {
                        links.put(place, new String(in.readNBytes(MAX_LINK_BYTES), UTF_8));
                    } else if (!entry.isDirectory()) {
                        write(in, place, entry.getUnixMode() == 0 ? 0644 : entry.getUnixMode());
                    }
                }
            }
        }
    }

    private Path prepare(String name, boolean isFolder) throws IOException {
        if (++entries > limits.entries()) {
            throw new IOException("it has more than " + limits.entries() + " entries");
        }
        Path place = inside(name);
        if (!isFolder && Files.isDirectory(place)) {
            throw new IOException("\"" + LogExcerpt.printable(name) + "\" is both a folder and something else");
        }
        Files.createDirectories(isFolder ? place : requireNonNull(place.getParent()));
        return place;
    }

    private Path inside(String name) throws IOException {
        Path place = PathNames.resolve(folder, name).normalize();
        if (!place.startsWith(folder)) {
            throw new IOException("\"" + LogExcerpt.printable(name) + "\" lies outside the archive's folder");
        }
        return place;
    }

    private void write(InputStream in, Path file, int mode) throws IOException {
        try (OutputStream out = owner.create(file)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                count(count);
                out.write(buffer, 0, count);
            }
        }
        owner.setMode(file, (mode & 0755) | 0600);
    }

    private void count(long more) throws IOException {
        bytes += more;
        if (bytes > limits.bytes()) {
            throw new IOException("it holds more than " + limits.bytes() + " bytes");
        }
    }
}
