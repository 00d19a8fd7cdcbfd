package dev.superbuild.mojo;

import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.plan.ProjectProperties;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Model;
import org.apache.maven.model.io.xpp3.MavenXpp3Writer;
import org.apache.maven.project.MavenProject;

/** Maven's properties, with its order of precedence: the command line, the JVM, the POM. */
record MavenProperties(MavenSession session, MavenProject project) implements ProjectProperties {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(env\\.[^}]+)}");

    @Override
    public Optional<String> get(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "project.groupId" -> project.getGroupId();
                    case "project.artifactId" -> project.getArtifactId();
                    case "project.version" -> project.getVersion();
                    case "project.name" -> project.getName();
                    case "project.basedir", "basedir" ->
                        Objects.requireNonNullElse(project.getBasedir(), new File(""))
                                .getAbsolutePath();
                    case "project.build.directory" -> project.getBuild().getDirectory();
                    case "project.build.outputDirectory" -> project.getBuild().getOutputDirectory();
                    case "project.build.finalName" -> project.getBuild().getFinalName();
                    default -> withPrefix(name).get("");
                });
    }

    /** Those of {@code settings.xml}, those that are named like a secret, and the variables that a POM takes in. */
    @Override
    public Map<String, String> confidential() {
        Set<String> named = new HashSet<>();
        if (session.getSettings() != null) {
            session.getSettings()
                    .getProfiles()
                    .forEach(profile -> named.addAll(profile.getProperties().stringPropertyNames()));
        }
        Stream.iterate(project, Objects::nonNull, MavenProject::getParent)
                .map(MavenProject::getOriginalModel)
                .filter(Objects::nonNull)
                .flatMap(pom -> VARIABLE.matcher(text(pom)).results())
                .forEach(variable -> named.add(variable.group(1)));
        Map<String, String> all = withPrefix("");
        all.keySet().removeIf(name -> !named.contains(name) && !Secrets.isTelling(name));
        return all;
    }

    private static String text(Model pom) {
        StringWriter text = new StringWriter();
        try {
            new MavenXpp3Writer().write(text, pom);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** The properties whose names start so, by the rest of their names. */
    Map<String, String> withPrefix(String prefix) {
        Map<String, String> found = new HashMap<>();
        for (Properties layer :
                List.of(project.getProperties(), session.getSystemProperties(), session.getUserProperties())) {
            layer.stringPropertyNames().stream()
                    .filter(name -> name.startsWith(prefix))
                    .forEach(name -> found.put(name.substring(prefix.length()), layer.getProperty(name)));
        }
        return found;
    }
}
