package dev.superbuild.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Project;
import dev.superbuild.cache.LocalStore;
import dev.superbuild.goals.BuildGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Projects are drawn from ways of reading something that CMake does not know of. After any edits, the incremental build, a clone with the same cache, and a job that resumes cached build folders all give what a clean build gives.
 */
class ObservedPropertyTest extends CacheTestBase {
    private static final int EDITS = Integer.getInteger("property.edits", 4);
    private static final List<String> NAMES = List.of("a", "b");

    /**
     * A way to get a digit into the stage. In its texts, NAME is the subproject's and DIGIT the present digit.
     *
     * @param file what holds the digit, relative to the checkout; {@code $} starts a variable's name
     */
    private record Way(String file, String text, String cmake) {}

    private static final List<Way> WAYS = List.of(
            new Way("shared/NAME-helper.sh", "value=DIGIT", """
                    file(WRITE ${B}/gen.sh ". ${SHARED}/NAME-helper.sh; echo \\"int generated = $value;\\" >> gen.c")
                    add_custom_command(OUTPUT gen.c COMMAND sh gen.sh)
                    target_sources(NAME PRIVATE gen.c)
                    """),
            new Way("NAME/blob", "DIGIT", """
                    file(WRITE ${B}/blob.c "__asm__(\\".data; .incbin \\\\\\"${S}/blob\\\\\\"; .text\\");")
                    target_sources(NAME PRIVATE ${B}/blob.c)
                    """),
            new Way("shared/NAME.ld", "linked = DIGIT;", """
                    file(WRITE ${B}/outer.ld "INCLUDE ${SHARED}/NAME.ld")
                    target_link_options(NAME PRIVATE ${B}/outer.ld)
                    """),
            new Way("shared/NAME-post", "DIGIT", """
                    add_custom_command(TARGET NAME POST_BUILD COMMAND sh -c "cd ${SHARED}; cat NAME-p* > ${B}/post" VERBATIM)
                    install(FILES ${B}/post DESTINATION share/NAME)
                    """),
            new Way("shared/NAME-asked", "DIGIT", """
                    execute_process(COMMAND sh -c "cat NAME-a*" WORKING_DIRECTORY ${SHARED} OUTPUT_VARIABLE asked
                      OUTPUT_STRIP_TRAILING_WHITESPACE)
                    target_compile_definitions(NAME PRIVATE ASKED=${asked})
                    """),
            new Way("shared/NAME-nested.h", "#define NESTED DIGIT", """
                    include(ExternalProject)
                    ExternalProject_Add(nested SOURCE_DIR ${SHARED}/nested BINARY_DIR ${B}/nested INSTALL_COMMAND ""
                      CMAKE_ARGS -DHEADER=NAME-nested.h)
                    install(FILES ${B}/nested/libnested.so DESTINATION share/NAME)
                    """),
            new Way("../tools/NAME-tool", "#!/bin/sh\necho DIGIT", """
                    add_custom_command(OUTPUT tool COMMAND NAME-tool > tool)
                    add_custom_target(tooled ALL DEPENDS tool)
                    install(FILES ${B}/tool DESTINATION share/NAME)
                    """),
            new Way("$FLAVOUR_NAME", "DIGIT", """
                    add_custom_command(OUTPUT flavour COMMAND sh ${S}/flavour.sh)
                    add_custom_target(flavoured ALL DEPENDS flavour)
                    install(FILES ${B}/flavour DESTINATION share/NAME)
                    """),
            new Way("shared/NAME-late", "DIGIT", """
                    install(CODE "execute_process(COMMAND cp ${SHARED}/NAME-late \\$ENV{DESTDIR}\\${CMAKE_INSTALL_PREFIX}/lib)")
                    """));

    private final Map<String, List<Way>> drawn = new TreeMap<>();
    private final Map<List<Object>, Integer> digits = new HashMap<>();

    @ParameterizedTest
    @CsvSource({"1, Ninja", "2, Unix Makefiles"})
    void incrementalRestoredResumedAndCleanBuildsAgree(long seed, String generator) throws IOException {
        Random random = new Random(seed + Long.getLong("property.seed", 0));
        // Each way goes to one subproject or to both.
        for (Way way : WAYS) {
            int takers = 1 + random.nextInt(3);
            IntStream.range(0, NAMES.size())
                    .filter(index -> (takers & (1 << index)) != 0)
                    .forEach(index -> drawn.computeIfAbsent(NAMES.get(index), _ -> new ArrayList<>())
                            .add(way));
        }
        Project warm = create(checkout("warm"), generator);
        warm.build();
        Project job = new Project(temp.resolve("job"));
        job.stores = console -> List.of(new LocalStore(temp.resolve("cache of jobs"), size, console));
        create(job, generator).build();
        int resumed = 0;
        List<String> history = new ArrayList<>();
        List<String> ofClones = new ArrayList<>();
        for (int edit = 0; edit < EDITS; edit++) {
            Map<String, Long> before = warm.snapshot("dist");
            do {
                String name = List.copyOf(drawn.keySet()).get(random.nextInt(drawn.size()));
                Way way = drawn.get(name).get(random.nextInt(drawn.get(name).size()));
                digits.merge(List.of(name, way), 2, (old, any) -> old + 1);
                put(warm, name, way);
                history.add(name + " " + way.file);
            } while (random.nextInt(3) > 0);
            warm.build();
            Project clone = create(checkout("clone" + edit), generator);
            clone.environment.put("CI_JOB_ID", Integer.toString(edit));
            ofClones.addAll(outcomes(clone));
            resumed += (int) create(job, generator).cloneAgain().run(BuildGoal::build).stream()
                    .filter(SubprojectResult::resumed)
                    .count();
            Project clean = create(new Project(temp.resolve("clean" + edit)), generator);
            clean.build();
            assertThat(clean.snapshot("dist")).as("%s", history).isNotEqualTo(before);
            assertThat(warm.snapshot("dist")).as("%s", history).isEqualTo(clean.snapshot("dist"));
            assertThat(clone.snapshot("dist")).as("%s", history).isEqualTo(clean.snapshot("dist"));
            assertThat(job.snapshot("dist")).as("%s", history).isEqualTo(clean.snapshot("dist"));
            assertThat(warm.build()).as("%s", history).isEmpty();
        }
        assertThat(resumed).isGreaterThanOrEqualTo(EDITS);
        assertThat(ofClones).filteredOn("restored"::equals).hasSizeGreaterThanOrEqualTo(EDITS);
    }

    private Project create(Project project, String generator) throws IOException {
        project.use(generator);
        project.environment.put("PATH", temp.resolve("tools") + ":" + System.getenv("PATH"));
        project.manifest("[subprojects.a]\nsource = 'a'\n[subprojects.b]\nsource = 'b'\nbuild_deps = ['a']\n")
                .write("shared/nested/nested.c", "#include HEADER\nint nested = NESTED;\n")
                .write("shared/nested/CMakeLists.txt", """
                        cmake_minimum_required(VERSION 3.24)
                        project(nested C)
                        add_library(nested SHARED nested.c)
                        target_compile_definitions(nested PRIVATE "HEADER=\\"../${HEADER}\\"")
                        """);
        for (String name : NAMES) {
            List<Way> ways = drawn.getOrDefault(name, List.of());
            project.write(name + "/main.c", "#ifdef ASKED\nint asked = ASKED;\n#endif\nint " + name + ";\n")
                    .write(name + "/flavour.sh", "echo $FLAVOUR_" + name + " > flavour\n")
                    .cmake(
                            name,
                            "C",
                            ("""
                            set(S ${CMAKE_SOURCE_DIR})
                            set(B ${CMAKE_BINARY_DIR})
                            set(SHARED ${S}/../shared)
                            add_library(NAME SHARED main.c)
                            install(TARGETS NAME)
                            """ + ways.stream().map(Way::cmake).collect(Collectors.joining())).replace("NAME", name));
            for (Way way : ways) {
                put(project, name, way);
            }
        }
        return project;
    }

    /** A file keeps its time, so that no build tool sees the edit. */
    private void put(Project project, String name, Way way) throws IOException {
        String file = way.file.replace("NAME", name);
        String text = way.text.replace(
                "DIGIT", digits.getOrDefault(List.of(name, way), 1).toString());
        if (file.startsWith("$")) {
            project.environment.put(file.substring(1), text);
        } else {
            Path path = project.write(file, text + "\n").root.resolve(file);
            Files.setLastModifiedTime(path, FileTime.fromMillis(1_000_000_000_000L));
            assertThat(path.toFile().setExecutable(true)).isTrue();
        }
    }
}
