package dev.superbuild.jni;

import static org.assertj.core.api.Assertions.assertThat;

import dev.superbuild.Project;
import dev.superbuild.plan.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import javax.tools.ToolProvider;

/** A {@link Project} with Java sources, which the real javac compiles. */
final class JniProject {
    static final Path JDK = Path.of(System.getProperty("java.home"));

    final Project project;
    final JavaProject java;

    JniProject(Path folder) throws IOException {
        this(folder, JDK);
    }

    JniProject(Path folder, Path jdk) throws IOException {
        project = new Project(folder.resolve("a project"));
        Path target = project.root.resolve("target");
        java = new JavaProject(jdk, target, target.resolve("classes"), Optional.empty());
        project.java = Optional.of(java.side());
    }

    Path headers() {
        return java.side().headers();
    }

    Path javacHeaders() {
        return java.buildFolder().resolve("javac");
    }

    void compile(String source) throws IOException {
        project.write("java/Source.java", source);
        String[] arguments = {
            "-d", java.classes().toString(), "-h", javacHeaders().toString(), project.root + "/java/Source.java"
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
    }

    void prepare() throws IOException {
        java.prepare();
    }

    Map<String, String> build() throws IOException {
        prepare();
        return project.build();
    }

    void fillJar(String folder, Machine machine) throws IOException {
        java.fillJar(folder, machine, SharedLibraries.in(project.output("dist")));
    }
}
