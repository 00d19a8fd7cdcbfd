package dev.superbuild.goals;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.superbuild.Archives;
import dev.superbuild.Project;
import dev.superbuild.archive.ArchiveFormat;
import dev.superbuild.archive.ReadLimits;
import dev.superbuild.cache.LocalStore;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.testing.TestChoice;
import dev.superbuild.testing.TestPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Wherever a link to the user's files turns up, no goal changes those files. */
class CanaryPropertyTest {
    private static final int ROUNDS = Integer.getInteger("property.edits", 6);

    @TempDir
    Path temp;

    private Project project;
    private Path canary;
    private Path into;

    @ParameterizedTest
    @CsvSource({"Ninja, 1, false", "Unix Makefiles, 2, false", "Ninja, 3, true"})
    void theCanaryNeverChanges(String generator, long seed, boolean copied) throws IOException {
        Random random = new Random(Long.getLong("property.seed", 0) + seed);
        create(generator, copied);
        List<String> before = describeCanary();
        runEveryGoal(random);

        int succeeded = 0;
        for (int round = 0; round < ROUNDS; round++) {
            List<String> links = scatterLinks(random);
            String edited = List.of("a/README", "a/CMakeLists.txt", "a/data", "b/CMakeLists.txt")
                    .get(random.nextInt(4));
            Files.writeString(project.root.resolve(edited), "# " + round + "\n", StandardOpenOption.APPEND);
            succeeded += runEveryGoal(random);

            assertThat(describeCanary())
                    .as("round %d, with links at %s", round, links)
                    .isEqualTo(before);
        }
        assertThat(succeeded).as("goals that went on in spite of the links").isGreaterThan(ROUNDS * 4);
    }

    private void create(String generator, boolean copied) throws IOException {
        Project precious = new Project(temp.resolve("canary"));
        canary = precious.root;
        for (String file : List.of(
                "f",
                "z.pc",
                "data",
                "share/data",
                "stage/f",
                "build/f",
                "record",
                "build.log",
                "a_lib_generic.tar.zst",
                "x.partial",
                "a-" + "0".repeat(64) + ".entry")) {
            precious.write(file, "prefix=/dev/null/sdk\n");
        }
        project = new Project(temp.resolve("project"));
        project.use(generator);
        project.cache = temp.resolve("cache");
        project.stores = console -> List.of(new LocalStore(project.cache, "3kB", console));
        into = temp.resolve("sdk");
        project.write("a/README", "").write("a/data", "").cmake("a", "NONE", """
            set(B ${CMAKE_BINARY_DIR})
            file(CREATE_LINK CANARY ${B}/soft SYMBOLIC)
            file(CREATE_LINK CANARY/f ${B}/hard)
            add_custom_command(OUTPUT made/data COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/data made/data DEPENDS data)
            add_custom_target(all_made ALL DEPENDS made/data)
            install(DIRECTORY ${B}/made/ ${B}/soft/share/. DESTINATION share/a)
            install(FILES data ${B}/soft DESTINATION share)
            install(CODE "file(CREATE_LINK CANARY/z.pc $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/z.pc)")
            enable_testing()
            add_test(NAME t COMMAND true)
            """.replace("$ENV", "\\$ENV")
                .replace("CANARY", canary.toString()));
        project.cmake("b", "NONE", "install(FILES CMakeLists.txt DESTINATION share/b)");
        project.manifest("[subprojects.a]\nsource = 'a'\ncopy_source = " + copied
                + "\n[subprojects.b]\nsource = 'b'\nruntime_deps = ['a']");
    }

    /** Links stand beside, or in the place of, what is there. CMake's own files are left to CMake. */
    private List<String> scatterLinks(Random random) throws IOException {
        List<Path> places = new ArrayList<>();
        for (Path top :
                List.of(project.output(""), project.cache, into, project.root.resolve("target/surefire-reports"))) {
            FileTrees.scan(top, entry -> !entry.path().matches("tree/./build/(?!\\.superbuild).*"))
                    .forEach(entry -> places.add(entry.file()));
        }
        List<String> links = new ArrayList<>();
        for (int i = 0; i < 8 && !places.isEmpty(); i++) {
            Path place = places.get(random.nextInt(places.size()));
            Path link = switch (random.nextInt(6)) {
                case 0 -> place.resolveSibling("link" + i);
                case 1 -> place.resolveSibling("." + place.getFileName() + OwnedFolder.PARTIAL_SUFFIX);
                case 2 -> project.root.resolve("a/link" + i);
                default -> place;
            };
            if (Files.isDirectory(link.getParent())
                    && link.getParent().toRealPath().equals(link.getParent())) {
                boolean folder =
                        Files.isDirectory(link, NOFOLLOW_LINKS) || (!Files.exists(link) && random.nextBoolean());
                Project.delete(link);
                links.add(temp.relativize(Files.createSymbolicLink(link, folder ? canary : canary.resolve("f")))
                        .toString());
            }
        }
        return links;
    }

    /** A goal may refuse to go on. Returns how many did not. */
    private int runEveryGoal(Random random) throws IOException {
        PackageGoal packing = new PackageGoal(
                List.of(ArchiveFormat.values()).get(random.nextInt(4)), Instant.ofEpochSecond(1_000_000_000));
        List<Workspace.Goal<?>> goals = new ArrayList<>(List.of(
                PlanGoal::run,
                BuildGoal::configure,
                BuildGoal::build,
                new TestGoal(TestChoice.ALL, project.root.resolve("target/surefire-reports"), TestPolicy.DEFAULT)::run,
                packing::run,
                workspace -> new VerifyGoal(ReadLimits.DEFAULT).run(workspace, packing),
                workspace -> Archives.unpack(project.output("artifacts"), into),
                new ExplainGoal("share/data")::run));
        if (random.nextInt(3) == 0) {
            goals.add(random.nextInt(3), ExpungeGoal::run);
        }
        int succeeded = 0;
        for (Workspace.Goal<?> goal : goals) {
            succeeded += catchThrowableOfType(SuperbuildException.class, () -> project.run(goal)) == null ? 1 : 0;
        }
        SuperbuildException refusal = catchThrowableOfType(
                SuperbuildException.class,
                () -> new MatrixGoal(Optional.empty(), List.of(), Map.of(), Optional.empty())
                        .run(project.settings(), new RunMemory(), project.budget, project.console));
        return succeeded + (refusal == null ? 1 : 0);
    }

    private List<String> describeCanary() throws IOException {
        List<String> entries = new ArrayList<>();
        for (TreeEntry entry : FileTrees.scan(canary)) {
            entries.add(List.of(
                            entry.path(),
                            entry.stat().permissions(),
                            entry.stat().modified(),
                            entry.isFile() ? Files.readString(entry.file()) : "")
                    .toString());
        }
        return entries;
    }
}
