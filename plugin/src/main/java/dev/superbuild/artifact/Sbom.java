package dev.superbuild.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.superbuild.archive.ArchiveName;
import dev.superbuild.files.Json;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedArtifact;
import dev.superbuild.plan.PlannedSubproject;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The CycloneDX bill of materials of a release: its artifacts, their archives, and the subprojects they are made of. */
record Sbom(Plan plan, ReleaseIndex index, Coordinates project) {
    static final Pattern FILE_NAME = Pattern.compile("sbom_[^_]+\\.cdx\\.json");

    private static final String ARTIFACT = "artifact:";
    private static final String SUBPROJECT = "subproject:";

    /** The release that a bill of materials is of. Unpacking does not depend on the file, so it may be anything. */
    static Optional<Coordinates> releaseOf(Path file) throws IOException {
        try (BufferedReader text = TextFiles.open(file)) {
            JsonElement release =
                    ReleaseIndex.field(ReleaseIndex.field(JsonParser.parseReader(text), "metadata"), "component");
            return Optional.of(new Coordinates(
                    ReleaseIndex.text(release, "group"),
                    ReleaseIndex.text(release, "name"),
                    ReleaseIndex.text(release, "version")));
        } catch (JsonParseException | IllegalStateException | UnsupportedOperationException somebodyElses) {
            return Optional.empty();
        }
    }

    Object toJson() {
        String purl =
                "pkg:maven/" + encode(project.group()) + "/" + encode(project.name()) + "@" + encode(project.version());
        List<Object> components = new ArrayList<>();
        List<Object> dependencies = new ArrayList<>();
        dependencies.add(dependency(purl, index.artifacts().stream().map(artifact -> ARTIFACT + artifact.name())));
        Map<String, List<String>> held = subprojectsByArtifact();
        for (ReleaseIndex.Artifact artifact : index.artifacts()) {
            components.add(Json.object(
                    "type", "library",
                    "bom-ref", ARTIFACT + artifact.name(),
                    "name", artifact.name(),
                    "version", project.version(),
                    "properties", List.of(property("target", artifact.target())),
                    "components",
                            artifact.archives().stream()
                                    .map(archive -> archive(archive, purl))
                                    .toList()));
            dependencies.add(dependency(
                    ARTIFACT + artifact.name(),
                    Stream.concat(
                            artifact.needs().stream().filter(held::containsKey).map(ARTIFACT::concat),
                            held.getOrDefault(artifact.name(), List.of()).stream()
                                    .map(SUBPROJECT::concat))));
        }
        for (PlannedSubproject subproject : plan.subprojects()) {
            components.add(Json.object(
                    "type", "library", "bom-ref", SUBPROJECT + subproject.name(), "name", subproject.name()));
            dependencies.add(dependency(
                    SUBPROJECT + subproject.name(),
                    subproject.dependencies().stream().map(SUBPROJECT::concat)));
        }
        Object metadata = Json.object(
                "tools",
                        Json.object(
                                "components",
                                List.of(Json.object(
                                        "type",
                                        "application",
                                        "group",
                                        "dev.superbuild",
                                        "name",
                                        "superbuild-maven-plugin"))),
                "component",
                        Json.object(
                                "type",
                                "library",
                                "bom-ref",
                                purl,
                                "group",
                                project.group(),
                                "name",
                                project.name(),
                                "version",
                                project.version(),
                                "purl",
                                purl),
                "properties",
                        List.of(
                                property("platform", index.machine().platform()),
                                property("processor", index.machine().processor()),
                                property("target", index.target())));
        // Made from the content, so that equal releases have equal files.
        UUID serial = UUID.nameUUIDFromBytes(
                List.of(metadata, components, dependencies).toString().getBytes(UTF_8));
        return Json.object(
                "bomFormat",
                "CycloneDX",
                "specVersion",
                "1.6",
                "serialNumber",
                "urn:uuid:" + serial,
                "version",
                1,
                "metadata",
                metadata,
                "components",
                components,
                "dependencies",
                dependencies);
    }

    private Map<String, List<String>> subprojectsByArtifact() {
        Map<String, String> byDirectory = new HashMap<>();
        plan.subprojects().forEach(subproject -> byDirectory.put(subproject.directory(), subproject.name()));
        Map<String, List<String>> held = new HashMap<>();
        for (PlannedArtifact artifact : plan.artifacts()) {
            held.put(
                    artifact.name(),
                    artifact.descriptor().folders().stream()
                            .filter(folder -> !artifact.foldersOff().contains(folder))
                            .flatMap(folder -> Stream.iterate(folder, path -> !path.isEmpty(), PathNames::parent)
                                    .flatMap(path -> Stream.ofNullable(byDirectory.get(path)))
                                    .limit(1))
                            .toList());
        }
        return held;
    }

    private Object archive(ReleaseIndex.Archive archive, String purl) {
        ArchiveName name = archive.name();
        return Json.object(
                "type",
                "file",
                "bom-ref",
                "archive:" + name.fileName(),
                "name",
                name.fileName(),
                "hashes",
                List.of(Json.object("alg", "SHA-256", "content", archive.sha256())),
                "purl",
                purl + "?classifier=" + encode(index.machine().classifier(name.stem())) + "&type="
                        + name.format().extension());
    }

    private static Object dependency(String ref, Stream<String> on) {
        return Json.object("ref", ref, "dependsOn", on.distinct().sorted().toList());
    }

    private static Object property(String name, String value) {
        return Json.object("name", "superbuild:" + name, "value", value);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
