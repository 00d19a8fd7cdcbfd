package dev.superbuild.jni;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.Needs;
import dev.superbuild.Project;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class JniBuildTest {
    private static final Machine ARM = new Machine("linux", "aarch64");

    @TempDir
    Path folder;

    @Test
    void aHeadlessJdkIsFoundThoughTheEnvironmentNamesAnother() throws IOException {
        Path headless = folder.toRealPath().resolve("headless jdk");
        for (String file : List.of("include/jni.h", "include/linux/jni_md.h", "lib/server/libjvm.so")) {
            Files.createDirectories(headless.resolve(file).getParent());
            Files.copy(JniProject.JDK.resolve(file), headless.resolve(file));
        }
        JniProject jni = new JniProject(folder, headless);
        jni.project.environment.put("JAVA_HOME", JniProject.JDK.toString());
        jni.project.environment.put("CMAKE_PREFIX_PATH", JniProject.JDK.toString());
        jni.compile("class A { native void f(); }");
        jni.project.write("a.c", "#include <A.h>\nvoid Java_A_f(JNIEnv *env, jobject self) {}\n");
        jni.project.cmake(".", "C", """
                find_package(JNI REQUIRED)
                add_library(a SHARED a.c)
                target_include_directories(a PRIVATE ${JNI_INCLUDE_DIRS})
                target_link_libraries(a ${JNI_LIBRARIES})
                file(WRITE ${CMAKE_BINARY_DIR}/found "$ENV{JAVA_HOME};${JNI_INCLUDE_DIRS};${JNI_LIBRARIES}")
                """);

        jni.build();

        assertThat(jni.project.read("tree/demo_sdk/build/found").split(";", -1))
                .allMatch(path -> path.startsWith(headless.toString()));
        assertThat(files(jni.project.output("dist"))).containsExactly("lib/liba.so");
        assertThat(jni.build()).isEmpty();
    }

    @Test
    void aLibraryIsInstalledUnlessItsFolderOrOneAboveHasAnInstallRule() throws IOException {
        JniProject jni = withLibraries("");
        jni.build();
        assertThat(files(jni.project.output("dist"))).containsExactly("lib/libtop.so", "vendor/libbase.so");

        jni.project.replace(
                "CMakeLists.txt", "add_subdirectory", "install(FILES top.c DESTINATION share/doc)\nadd_subdirectory");
        jni.build();

        assertThat(files(jni.project.output("dist"))).containsExactly("share/doc/top.c", "vendor/libbase.so");
    }

    @Test
    void aCrossBuildFindsTheHeadersAndFillsItsOwnMachinesFolder() throws IOException {
        Needs.program("aarch64-linux-gnu-gcc");
        JniProject jni = new JniProject(folder);
        jni.compile("class A { native void f(); }");
        jni.project.write("a.c", "#include <A.h>\nvoid Java_A_f(JNIEnv *env, jobject self) {}\n");
        jni.project.cmake(".", "C", """
                find_package(JNI REQUIRED OPTIONAL_COMPONENTS JVM)
                add_library(a SHARED a.c)
                target_link_libraries(a JNI::JNI)
                """);
        jni.project.manifest("""
                [toolchains.arm]
                c = "aarch64-linux-gnu-gcc"
                [subprojects.a]
                source = "."
                toolchain = "arm"
                """);

        jni.build();
        jni.fillJar("native", jni.project.plan().machine());

        assertThat(files(jni.java.classes())).containsExactly("A.class", "native/linux-aarch_64/liba.so");
    }

    @Test
    void withoutJavaNothingIsInstalledUnasked() throws IOException {
        JniProject jni = withLibraries("");
        jni.project.java = Optional.empty();

        jni.project.build();

        assertThat(files(jni.project.output("dist"))).containsExactly("vendor/libbase.so");
    }

    @Test
    void librariesFromSeveralFoldersLoadFromTheJarsOne() throws IOException {
        JniProject jni = withLibraries("install(TARGETS top DESTINATION lib/jni)");
        jni.build();

        jni.fillJar("native", Machine.host());
        Project.delete(jni.project.output(""));

        String path = "-Djava.library.path=native/" + Machine.host().classifier();
        assertThat(Project.exec(jni.java.classes(), JniProject.JDK + "/bin/java", "-cp", ".", path, "A"))
                .endsWith("42");
    }

    @Test
    void staleLibrariesLeaveTheJarAndResourcesStay() throws IOException {
        JniProject jni = withLibraries("");
        jni.project.write("target/classes/native/linux-aarch_64/libprebuilt.so", "a resource");
        jni.build();
        jni.fillJar("native", ARM);

        jni.project.replace(
                "CMakeLists.txt", "SHARED top.c)", "SHARED top.c)\nset_property(TARGET top PROPERTY OUTPUT_NAME new)");
        jni.build();
        jni.fillJar("native", ARM);
        assertThat(files(jni.java.classes().resolve("native/linux-aarch_64")))
                .containsExactly("libbase.so", "libnew.so", "libprebuilt.so");

        jni.fillJar(".", ARM);
        assertThat(files(jni.java.classes().resolve("linux-aarch_64"))).containsExactly("libbase.so", "libnew.so");

        jni.java.emptyJar();
        assertThat(files(jni.java.classes())).containsExactly("A.class", "native/linux-aarch_64/libprebuilt.so");
    }

    @Test
    void aResourceIsNeverReplacedByALibrary() throws IOException {
        JniProject jni = withLibraries("");
        jni.project.write("target/classes/native/linux-aarch_64/libtop.so", "a resource");
        jni.build();

        assertThatThrownBy(() -> jni.fillJar("native", ARM)).hasMessageContaining("libtop.so is both a library");
        assertThat(jni.java.classes().resolve("native/linux-aarch_64/libtop.so"))
                .hasContent("a resource");
    }

    @Test
    void aJarFolderThatCannotBeFilledIsRefused() throws IOException {
        JniProject jni = new JniProject(folder);
        for (String bad : List.of("/native", "../out", "a\\b", "C:/x")) {
            assertThatThrownBy(() -> jni.fillJar(bad, ARM))
                    .isInstanceOf(SuperbuildException.class)
                    .hasMessageContaining("is not a folder in the jar");
        }
        assertThatThrownBy(() -> jni.fillJar("native", ARM)).hasMessageContaining("installed no shared library");

        jni.project.write("target/superbuild/dist/a/libx.so", "one").write("target/superbuild/dist/b/libx.so", "two");
        assertThatThrownBy(() -> jni.fillJar("native", ARM)).hasMessageContainingAll("a/libx.so", "b/libx.so");
    }

    /** The JNI library "top", which needs "base" from a folder with an install rule of its own. */
    private JniProject withLibraries(String rules) throws IOException {
        JniProject jni = new JniProject(folder);
        jni.compile("""
                class A {
                    static native int f();
                    public static void main(String[] none) { System.loadLibrary("top"); System.out.print(f()); }
                }
                """);
        jni.project
                .write("base/base.c", "int base(void) { return 42; }\n")
                .write(
                        "base/CMakeLists.txt",
                        "add_library(base SHARED base.c)\ninstall(TARGETS base DESTINATION vendor)\n")
                .write("top.c", "int base(void);\nint Java_A_f(void *env, void *type) { return base(); }\n")
                .cmake(".", "C", """
                        include(GNUInstallDirs)
                        add_subdirectory(base)
                        add_library(top SHARED top.c)
                        target_link_libraries(top base)
                        """ + rules);
        return jni;
    }

    private static List<String> files(Path folder) throws IOException {
        return FileTrees.scan(folder).stream()
                .filter(TreeEntry::isFile)
                .map(TreeEntry::path)
                .toList();
    }
}
