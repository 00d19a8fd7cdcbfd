package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Project;
import dev.superbuild.cache.LocalStore;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.TreeSync;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** After any sequence of edits, the SDK and its archives are those of a clean build in another folder. */
class IncrementalPropertyTest {
    private static final int EDITS = Integer.getInteger("property.edits", 10);

    @TempDir
    Path temp;

    private final List<Runnable> undo = new ArrayList<>();
    private Project project;
    private Random random;
    private int argument;
    private boolean midNeedsBase = true;

    @ParameterizedTest
    @CsvSource({"1, Ninja, false", "2, Ninja, false", "3, Unix Makefiles, false", "4, Ninja, true"})
    void anIncrementalOrCachedBuildEqualsACleanOne(long seed, String generator, boolean cached) throws IOException {
        random = new Random(seed + Long.getLong("property.seed", 0));
        project = new Project(temp.resolve("incremental"));
        project.use(generator);
        if (cached) {
            project.stores = console -> List.of(new LocalStore(temp.resolve("cache"), "1GB", console));
        }
        create();
        project.pack();
        List<String> history = new ArrayList<>();
        for (int i = 0; i < EDITS; i++) {
            do {
                history.add(edit());
            } while (random.nextBoolean());
            if (cached && random.nextBoolean()) {
                Project.delete(project.output(""));
            }
            project.pack();

            Project clean = new Project(temp.resolve("clean" + i));
            clean.environment.putAll(project.environment);
            TreeSync.sync(
                    OwnedFolder.exclusive(temp),
                    FileTrees.scan(project.root, entry -> !entry.path().equals("target")),
                    clean.root,
                    TreeSync.Method.COPY);
            clean.pack();
            assertThat(project.snapshot("dist")).as("%s", history).isEqualTo(clean.snapshot("dist"));
            assertThat(project.snapshot("artifacts")).as("%s", history).isEqualTo(clean.snapshot("artifacts"));
        }
    }

    private void create() throws IOException {
        writeManifest();
        project.write("shared/outside.h", "#define OUTSIDE 1\n");
        for (String name : List.of("base", "mid")) {
            project.write(name + "/include/" + name + ".h", "#define %s_VALUE 1\n".formatted(name));
            project.write(name + "/version.txt", "1")
                    .write(name + "/table.dat", "1")
                    .write(name + "/data/file0", "1");
            project.write(name + "/src/main.c", """
                    #include "../../shared/outside.h"
                    #include "table.h"
                    #if __has_include(<base.h>)
                    #include <base.h>
                    #else
                    #define base_VALUE 0
                    #endif
                    int %s(void) { return 1 + OUTSIDE * 3 + TABLE * 5 + VERSION * 7 + ARGUMENT * 11 + base_VALUE * 13; }
                    """.formatted(name));
            project.cmake(name, "C", """
                    set(ARGUMENT 0 CACHE STRING "")
                    file(READ version.txt version)
                    file(GLOB sources src/*.c)
                    add_custom_command(OUTPUT table.h VERBATIM
                                       COMMAND sh -c "echo '#define TABLE' $(cat ${CMAKE_SOURCE_DIR}/table.dat) > table.h")
                    add_library(NAME SHARED ${sources} table.h)
                    target_include_directories(NAME PRIVATE include ${CMAKE_BINARY_DIR})
                    target_compile_definitions(NAME PRIVATE VERSION=${version} ARGUMENT=${ARGUMENT})
                    install(TARGETS NAME)
                    install(DIRECTORY include DESTINATION .)
                    install(DIRECTORY data/ DESTINATION share/NAME USE_SOURCE_PERMISSIONS)
                    """.replace("NAME", name)
                    .replace("$(cat ${CMAKE_SOURCE_DIR}/table.dat)", "`cat ${CMAKE_SOURCE_DIR}/table.dat`"));
        }
    }

    private void writeManifest() throws IOException {
        project.manifest(
                """
                [build]
                type = "RelWithDebInfo"
                [subprojects.base]
                source = "base"
                cmake_args = [%s]
                [subprojects.mid]
                source = "mid"
                runtime_deps = [%s]
                """.formatted(argument == 0 ? "" : "'-DARGUMENT=" + argument + "'", midNeedsBase ? "'base'" : ""));
    }

    private String edit() throws IOException {
        String name = random.nextBoolean() ? "base" : "mid";
        int number = random.nextInt(3);
        Path extra = project.root.resolve(
                name + (random.nextBoolean() ? "/src/extra" + number + ".c" : "/data/file" + number));
        switch (random.nextInt(9)) {
            case 0, 1, 2 -> {
                List<String> files = List.of(
                        "shared/outside.h",
                        name + "/version.txt",
                        name + "/table.dat",
                        name + "/src/main.c",
                        "base/include/base.h");
                return change(project.root.resolve(files.get(random.nextInt(files.size()))));
            }
            case 3 -> {
                if (!Files.deleteIfExists(extra)) {
                    Files.writeString(extra, "int %s%d;\n".formatted(name, random.nextInt(1_000_000)));
                }
                return "add or delete " + extra;
            }
            case 4 -> {
                if (Files.exists(extra)) {
                    Files.move(extra, extra.resolveSibling(random.nextInt(1_000_000) + "-" + extra.getFileName()));
                }
                return "rename " + extra;
            }
            case 5 -> {
                File file = project.root.resolve(name + "/data/file0").toFile();
                file.setExecutable(!file.canExecute(), false);
                return "mode of " + file;
            }
            case 6 -> {
                if (!undo.isEmpty()) {
                    undo.removeLast().run();
                }
                return "revert";
            }
            case 7 -> argument = number;
            default -> midNeedsBase = !midNeedsBase;
        }
        writeManifest();
        return "argument " + argument + ", edge " + midNeedsBase;
    }

    /** Replaces one digit, half of the time without a trace in size or time. */
    private String change(Path file) throws IOException {
        String text = Files.readString(file);
        FileTime time = Files.getLastModifiedTime(file);
        Files.writeString(file, text.replaceFirst("\\b[1-9]\\b", Integer.toString(1 + random.nextInt(9))));
        boolean hidden = random.nextBoolean();
        if (hidden) {
            Files.setLastModifiedTime(file, time);
        }
        undo.add(() -> {
            try {
                Files.setLastModifiedTime(Files.writeString(file, text), time);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return (hidden ? "hidden change of " : "change of ") + file;
    }
}
