package dev.superbuild.cmake;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Glob;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** CMake's File API: a query left in the build folder before configure, and the reply after it. */
public record FileApi(Path buildFolder) {
    private static final String CMAKE_FILES = "cmakeFiles-v1";

    public void query() throws IOException {
        OwnedFolder.exclusive(buildFolder)
                .write(buildFolder.resolve(".cmake/api/v1/query").resolve(CMAKE_FILES), "");
    }

    /** Every list file, module and template that configure read, as absolute paths. */
    public List<String> listFiles() throws IOException {
        JsonObject reply = reply(CMAKE_FILES);
        Path source =
                PathNames.path(reply.getAsJsonObject("paths").get("source").getAsString());
        return reply.getAsJsonArray("inputs").asList().stream()
                .map(input -> input.getAsJsonObject().get("path").getAsString())
                .distinct()
                .map(path -> PathNames.text(PathNames.resolve(source, path).normalize()))
                .toList();
    }

    private JsonObject reply(String kind) throws IOException {
        Path folder = buildFolder.resolve(".cmake/api/v1/reply");
        String index = FileTrees.find(folder, new Glob("index-*.json"), entry -> true).stream()
                .max(Comparator.naturalOrder())
                .orElseThrow(() ->
                        new NoSuchFileException(folder.resolve("index-*.json").toString()));
        JsonObject replies = json(folder.resolve(index)).getAsJsonObject("reply");
        return json(folder.resolve(replies.getAsJsonObject(kind).get("jsonFile").getAsString()));
    }

    private static JsonObject json(Path file) throws IOException {
        try (BufferedReader reader = TextFiles.open(file)) {
            return JsonParser.parseReader(reader).getAsJsonObject();
        }
    }
}
