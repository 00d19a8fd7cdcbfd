package dev.superbuild.mojo;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project in a temporary folder. The harness configures each Mojo from the real plugin descriptor. */
abstract class MojoTestBase {
    @TempDir
    Path folder;

    @Inject
    MavenProject project;

    @Inject
    MavenSession session;

    @BeforeEach
    void placeProject() {
        project.setGroupId("org.example");
        project.setArtifactId("my_sdk");
        project.setVersion("4.5");
        project.getProperties()
                .setProperty(
                        "superbuild.cache.dir", folder.resolve("target/cache").toString());
        project.setFile(folder.resolve("pom.xml").toFile());
        project.getBuild().setDirectory(folder.resolve("target").toString());
        // The harness points them at the Java sources of the plugin itself.
        project.getCompileSourceRoots().clear();
    }

    void write(String path, String text) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    /** A CMake project that needs no compiler, and installs one header. */
    void writeCMakeProject(String path) throws IOException {
        write(path + "/api.h", "int answer(void);\n");
        write(path + "/CMakeLists.txt", """
                cmake_minimum_required(VERSION 3.24)
                project(api NONE)
                install(FILES api.h DESTINATION include)
                """);
    }

    Path output(String path) {
        return folder.resolve("target/superbuild").resolve(path);
    }

    JsonObject json(String path) throws IOException {
        return JsonParser.parseString(Files.readString(output(path))).getAsJsonObject();
    }

    /** One key of each subproject in a report or a plan. */
    List<JsonElement> ofSubprojects(String path, String key) throws IOException {
        return json(path).getAsJsonArray("subprojects").asList().stream()
                .map(subproject -> subproject.getAsJsonObject().get(key))
                .toList();
    }
}
