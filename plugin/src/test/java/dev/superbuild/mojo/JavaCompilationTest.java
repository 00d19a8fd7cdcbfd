package dev.superbuild.mojo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JavaCompilationTest {
    private final MavenProject project = new MavenProject();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<compilerArgs><arg>-Xlint</arg><arg>-h</arg><arg>my headers</arg><arg>-g</arg></compilerArgs>",
                "<compilerArgument>-Xlint -h my headers -g</compilerArgument>",
                "<compilerArguments><verbose/><h>my headers</h></compilerArguments>"
            })
    void theHeaderFolderIsFoundInEachFormOfArguments(String parameter) throws Exception {
        Plugin compiler = new Plugin();
        compiler.setArtifactId("maven-compiler-plugin");
        compiler.setConfiguration(
                Xpp3DomBuilder.build(new StringReader("<configuration>" + parameter + "</configuration>")));
        project.getBuild().addPlugin(compiler);

        assertThat(new JavaCompilation(project).headers()).isEqualTo(new File("my headers"));
    }

    @Test
    void onlyJavaFilesThatThePackagingCompilesAreSources(@TempDir Path root) throws Exception {
        JavaCompilation compilation = new JavaCompilation(project);
        project.addCompileSourceRoot(root.toString());
        Files.createFile(root.resolve("notes.txt"));
        assertThat(compilation.hasSources()).isFalse();

        Files.createFile(root.resolve("A.java"));
        assertThat(compilation.hasSources()).isTrue();

        project.setPackaging("superbuild");
        assertThat(compilation.hasSources()).isFalse();
    }
}
