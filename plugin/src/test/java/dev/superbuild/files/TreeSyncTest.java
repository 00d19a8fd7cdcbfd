package dev.superbuild.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TreeSyncTest {
    @TempDir
    Path temp;

    @ParameterizedTest
    @EnumSource(TreeSync.Method.class)
    void anyFolderBecomesAnyOtherAndASecondSyncTouchesNothing(TreeSync.Method method) throws IOException {
        Path folder = temp.resolve("synced");
        for (long seed = 0; seed < 60; seed++) {
            List<TreeEntry> wanted = randomTree("first" + seed, seed);
            List<String> expected = describe(wanted, method);

            TreeSync.sync(OwnedFolder.exclusive(temp), wanted, folder, method);

            assertThat(describe(FileTrees.scan(folder), method)).isEqualTo(expected);
            assertThat(TreeSync.sync(OwnedFolder.exclusive(temp), randomTree("second" + seed, seed), folder, method))
                    .isEmpty();
        }
    }

    private List<TreeEntry> randomTree(String name, long seed) throws IOException {
        Path root = temp.resolve(name);
        fill(root, new Random(seed * 7919), 2);
        return FileTrees.scan(root);
    }

    private static void fill(Path folder, Random random, int depth) throws IOException {
        Files.createDirectory(folder);
        Path lastFile = null;
        for (String name : List.of("a", "b", "c")) {
            Path path = folder.resolve(name);
            int kind = random.nextInt(5);
            if (kind == 0 && depth > 0) {
                fill(path, random, depth - 1);
            } else if (kind == 1) {
                Files.createSymbolicLink(path, Path.of(random.nextBoolean() ? ".." : "b"));
            } else if (kind == 2 && lastFile != null) {
                Files.createLink(path, lastFile);
            } else if (kind != 4) {
                lastFile = Files.writeString(path, Integer.toString(random.nextInt(2)));
                path.toFile().setExecutable(random.nextInt(4) == 0);
            }
        }
    }

    private static List<String> describe(List<TreeEntry> entries, TreeSync.Method method) throws IOException {
        Map<Long, String> firstByInode = new HashMap<>();
        List<String> lines = new ArrayList<>();
        for (TreeEntry entry : entries) {
            String twin = method == TreeSync.Method.MOVE
                    ? firstByInode.putIfAbsent(entry.stat().inode(), entry.path())
                    : "";
            String content = entry.isFile() ? Files.readString(entry.file()) : entry.linkTarget();
            lines.add(
                    entry.path() + " " + entry.stat().kind() + entry.stat().permissions() + " " + content + " " + twin);
        }
        return lines;
    }
}
