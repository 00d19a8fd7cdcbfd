package dev.superbuild.artifact;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.Json;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.plan.Machine;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedArtifact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The archives of one run of {@code package}, and which artifact needs which.
 *
 * @param target that of the target-specific artifacts, or {@code generic} if there is none
 */
public record ReleaseIndex(Machine machine, String target, List<Artifact> artifacts) {
    public static final String EXTENSION = "json";
    static final Pattern FILE_NAME = Pattern.compile("index_[^_]+\\.json");

    private static final int FORMAT_VERSION = 1;
    private static final long MAX_BYTES = 32 << 20;

    /** {@code needs} are the direct ones. */
    public record Artifact(String name, String target, List<String> needs, List<Archive> archives) {}

    /** One component's archive. */
    public record Archive(ArchiveName name, String sha256, long size) {}

    static ReleaseIndex of(Plan plan, List<PackedArchive> packed) {
        Map<String, List<Archive>> archives = packed.stream()
                .map(archive -> new Archive(archive.name(), archive.sha256(), archive.size()))
                .collect(Collectors.groupingBy(archive -> archive.name().artifact()));
        List<Artifact> artifacts = plan.artifacts().stream()
                .sorted(Comparator.comparing(PlannedArtifact::name))
                .map(each -> new Artifact(
                        each.name(), each.target(), each.needs(), archives.getOrDefault(each.name(), List.of())))
                .toList();
        boolean generic = artifacts.stream().allMatch(artifact -> artifact.target.equals(ArchiveName.GENERIC));
        return new ReleaseIndex(plan.machine(), generic ? ArchiveName.GENERIC : plan.target(), artifacts);
    }

    /** The file's name without its extension, and the start of its classifier. */
    public static String stem(String target) {
        return "index_" + target;
    }

    public String fileName() {
        return stem(target) + "." + EXTENSION;
    }

    public List<Archive> archives() {
        return artifacts.stream()
                .flatMap(artifact -> artifact.archives.stream())
                .toList();
    }

    Object toJson() {
        return Json.object(
                "format_version", FORMAT_VERSION,
                "platform", machine.platform(),
                "processor", machine.processor(),
                "target", target,
                "artifacts", artifacts.stream().map(this::toJson).toList());
    }

    private Object toJson(Artifact artifact) {
        return Json.object(
                "name", artifact.name,
                "target", artifact.target,
                "needs", artifact.needs,
                "archives", artifact.archives.stream().map(this::toJson).toList());
    }

    private Object toJson(Archive archive) {
        return Json.object(
                "file", archive.name.fileName(),
                "component", archive.name.component(),
                "classifier", machine.classifier(archive.name.stem()),
                "type", archive.name.format().extension(),
                "sha256", archive.sha256,
                "size", archive.size);
    }

    static ReleaseIndex read(Path file) throws IOException {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new JsonParseException("it is longer than " + MAX_BYTES + " bytes");
            }
            JsonElement index = JsonParser.parseString(TextFiles.read(file));
            int version = field(index, "format_version").getAsInt();
            if (version != FORMAT_VERSION) {
                throw new SuperbuildException(
                        PathNames.text(file) + " has format version " + version + ", and this plugin reads "
                                + FORMAT_VERSION + ".\n  Use the version of the plugin that wrote it, or a later one.");
            }
            return new ReleaseIndex(
                    new Machine(text(index, "platform"), text(index, "processor")),
                    text(index, "target"),
                    list(index, "artifacts", ReleaseIndex::artifact));
        } catch (JsonParseException
                | IllegalStateException
                | UnsupportedOperationException
                | NumberFormatException wrong) {
            String why = String.valueOf(wrong.getMessage()).lines().findFirst().orElse("");
            throw new SuperbuildException(
                    PathNames.text(file) + " is not a release index: " + why.substring(0, Math.min(why.length(), 200))
                            + ".\n  Fetch it again, or remove it to go on without one.",
                    wrong);
        }
    }

    private static Artifact artifact(JsonElement json) {
        return new Artifact(
                text(json, "name"),
                text(json, "target"),
                list(json, "needs", JsonElement::getAsString),
                list(json, "archives", ReleaseIndex::archive));
    }

    private static Archive archive(JsonElement json) {
        String file = text(json, "file");
        return new Archive(
                ArchiveName.parse(file)
                        .orElseThrow(() -> new JsonParseException("\"" + file + "\" is no archive's name")),
                text(json, "sha256"),
                field(json, "size").getAsLong());
    }

    private static <T> List<T> list(JsonElement json, String key, Function<JsonElement, T> read) {
        return field(json, key).getAsJsonArray().asList().stream().map(read).toList();
    }

    static String text(JsonElement json, String key) {
        return field(json, key).getAsString();
    }

    static JsonElement field(JsonElement json, String key) {
        JsonElement value = json.getAsJsonObject().get(key);
        if (value == null) {
            throw new JsonParseException("\"" + key + "\" is missing");
        }
        return value;
    }
}
