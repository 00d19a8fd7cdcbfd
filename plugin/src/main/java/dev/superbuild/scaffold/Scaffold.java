package dev.superbuild.scaffold;

import static java.util.stream.Collectors.joining;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.Resources;
import dev.superbuild.manifest.DefaultComponents;
import dev.superbuild.manifest.Descriptor;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.PlanRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/**
 * The files that a tree lacks in order to be built.
 *
 * @param files the text of each; none of them exists yet
 * @param summary what was found, a line each
 */
public record Scaffold(Map<Path, String> files, List<String> summary, List<String> warnings) {

    public static Scaffold propose(InitRequest request) throws IOException {
        Scaffold scaffold = new Scaffold(new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
        if (exists(request.manifestFile())) {
            scaffold.warnings.add(request.manifestFile() + " exists, and is left as it is."
                    + "\n  For a fresh proposal to compare it with, add -Dsuperbuild.manifest=proposal.toml.");
        } else {
            scaffold.addManifest(request);
        }
        Path pom = request.projectFolder().resolve("pom.xml");
        if (request.artifactId().isEmpty() && !exists(pom)) {
            scaffold.files.put(pom, pom(request));
        }
        return scaffold;
    }

    private void addManifest(InitRequest request) throws IOException {
        SourceTree tree = new SourceTree(request.tree(), request.buildFolder());
        ProjectChoice.Result choice = ProjectChoice.of(tree);
        if (choice.subprojects().isEmpty()) {
            throw nothingFound(tree, choice.leftOut());
        }
        Map<String, Candidate> subprojects = SubprojectNames.assign(choice.subprojects(), tree, request.projectName());
        Dependencies dependencies = new Dependencies(subprojects);
        for (String name : subprojects.keySet()) {
            List<String> needs =
                    dependencies.of(name).stream().map(Dependencies.Edge::to).toList();
            summary.add("Found " + name + (needs.isEmpty() ? "" : ", which needs " + String.join(", ", needs)));
            dependencies
                    .cutFrom(name)
                    .forEach(edge -> tree.warn(
                            "%s: \"%s\" looks for %s, but \"%s\" needs \"%2$s\" first. It is built without; if it cannot be, split one of them."
                                    .formatted(
                                            edge.search().position(),
                                            name,
                                            edge.search().describe(),
                                            edge.to())));
        }
        if (!choice.leftOut().isEmpty()) {
            summary.add(
                    "Other CMake projects: " + choice.leftOut().size() + ". The manifest says why each is left out.");
        }
        addDescriptor(request, subprojects.keySet());
        files.put(
                request.manifestFile(),
                new ManifestText(tree, request.manifestFolder(), subprojects, dependencies).write(choice.leftOut()));
        warnings.addAll(tree.warnings());
    }

    private void addDescriptor(InitRequest request, Set<String> subprojects) throws IOException {
        Descriptor descriptor = DefaultComponents.catchAll(
                request.projectName(),
                subprojects.stream().map(name -> name + "/" + Layout.STAGE).toList());
        Path file = request.manifestFolder().resolve("artifact-" + descriptor.name() + ".toml");
        if (exists(file)
                || !FileTrees.find(request.manifestFolder(), new Glob("artifact-*.toml"), _ -> true)
                        .isEmpty()) {
            warnings.add("No descriptor was written, because " + request.manifestFolder() + " has its own."
                    + "\n  Check that they name each subproject's folder, NAME/stage.");
        } else if (!exists(request.manifestFolder().resolve(PlanRequest.DEFAULT_MANIFEST))) {
            // That manifest would find the descriptor too, and a mere proposal must not change its build.
            files.put(file, DescriptorText.write(descriptor));
        }
    }

    private static SuperbuildException nothingFound(SourceTree tree, Map<Path, String> leftOut) {
        String details = Stream.concat(
                        leftOut.entrySet().stream()
                                .map(each -> tree.name(each.getKey()) + " is left out: " + each.getValue() + "."),
                        tree.warnings().stream())
                .limit(20)
                .map(line -> "\n    " + line)
                .collect(joining());
        return new SuperbuildException(tree.root() + " has no CMake project that could be a subproject." + details
                + "\n  Run init in a folder that holds a CMakeLists.txt with a project() call, at any depth.");
    }

    private static String pom(InitRequest request) throws IOException {
        String properties = request.manifest()
                .filter(proposal -> !exists(request.projectFolder().resolve(PlanRequest.DEFAULT_MANIFEST)))
                .map(file -> PathNames.text(request.projectFolder().relativize(file)))
                .map(path -> "\n  <properties>\n    <superbuild.manifest>" + StringEscapeUtils.escapeXml10(path)
                        + "</superbuild.manifest>\n  </properties>\n")
                .orElse("");
        return Resources.text(Scaffold.class, "pom.xml.template")
                .formatted(request.projectName(), properties, StringEscapeUtils.escapeXml10(request.pluginVersion()));
    }

    /** A link that leads nowhere is somebody's file too. */
    private static boolean exists(Path file) {
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    }
}
