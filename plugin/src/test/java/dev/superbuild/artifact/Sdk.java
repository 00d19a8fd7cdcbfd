package dev.superbuild.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Needs;
import dev.superbuild.RecordingConsole;
import dev.superbuild.archive.ArchiveContent;
import dev.superbuild.archive.ArchiveFolder;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.manifest.Descriptor;
import dev.superbuild.manifest.DescriptorReader;
import dev.superbuild.plan.PlannedArtifact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/** A tree with descriptors, and the means to pack it and to read the archives with other programs. */
final class Sdk {
    final Path root;
    final Path tree;
    final Path archives;
    final RecordingConsole console = new RecordingConsole();
    final List<Descriptor> descriptors = new ArrayList<>();
    final Set<String> notPacked = new HashSet<>();
    Set<String> foldersOff = Set.of();
    ArchiveFormat format = ArchiveFormat.TAR_ZST;
    Instant timestamp = Instant.parse("2024-05-06T07:08:10Z");
    boolean strict = true;
    int threads = 2;

    Sdk(Path root) {
        this.root = root;
        this.tree = root.resolve("tree");
        this.archives = root.resolve("artifacts");
    }

    void descriptor(String name, String toml) throws IOException {
        Path file = root.resolve("artifact-" + name + ".toml");
        OwnedFolder.exclusive(file.getParent()).write(file, toml);
        descriptor(file);
    }

    void descriptor(Path file) throws IOException {
        Problems problems = new Problems();
        descriptors.add(DescriptorReader.read(file, file.getFileName().toString(), problems));
        problems.throwIfAny();
    }

    /** The place of a tree path, whose folder then exists. */
    Path at(String path) throws IOException {
        Path file = PathNames.resolve(tree, path);
        Files.createDirectories(file.getParent());
        return file;
    }

    Path file(String path, String text) throws IOException {
        return Files.writeString(at(path), text);
    }

    /** Seeded bytes that shrink to about half. */
    Path noise(String path, int size, long seed) throws IOException {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        for (int at = 0; at < size; at += 8192) {
            Arrays.fill(bytes, at, Math.min(size, at + 4096), (byte) 0);
        }
        return Files.write(at(path), bytes);
    }

    void link(String path, String target) throws IOException {
        Files.createSymbolicLink(at(path), PathNames.path(target));
    }

    PackRequest request(Path archiveFolder, Path stateFolder) {
        List<PlannedArtifact> artifacts = descriptors.stream()
                .filter(descriptor -> !notPacked.contains(descriptor.name()))
                .map(descriptor -> new PlannedArtifact(descriptor, "generic", foldersOff, List.of(), List.of()))
                .toList();
        return new PackRequest(
                tree,
                Set.of("a/stage"),
                artifacts,
                descriptors,
                "linux",
                strict,
                format,
                timestamp,
                threads,
                new ArchiveFolder(OwnedFolder.exclusive(root), archiveFolder, stateFolder));
    }

    List<PackedArchive> pack() throws IOException {
        return Packer.pack(request(archives, root.resolve("state")), console);
    }

    /** Packs into a new folder, with no record of earlier runs. */
    List<PackedArchive> packClean() throws IOException {
        Path folder = Files.createTempDirectory(root, "clean");
        return Packer.pack(request(folder, folder.resolve("state")), console);
    }

    /** The tree paths that each archive would get, by the archive's name without its target. */
    Map<String, List<String>> split() throws IOException {
        Map<String, List<String>> paths = new TreeMap<>();
        for (ArchiveContent content : Splitter.split(request(archives, archives), console)) {
            paths.put(
                    content.name().artifact() + "_" + content.name().component(),
                    content.entries().stream().map(TreeEntry::path).toList());
        }
        return paths;
    }

    List<String> list(PackedArchive archive) throws IOException {
        return run(root, "tar", "-tf", archive.file().toString()).lines().toList();
    }

    /** Runs a program that must succeed, and returns all that it printed. */
    static String run(Path folder, String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(Needs.program(program).toString()));
        command.addAll(List.of(arguments));
        return run(folder, Map.of("LC_ALL", "C.UTF-8", "TZ", "UTC"), command);
    }

    static String run(Path folder, Map<String, String> environment, List<String> command) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as("%s%n%s", command, output)
                .isZero();
        return output;
    }
}
