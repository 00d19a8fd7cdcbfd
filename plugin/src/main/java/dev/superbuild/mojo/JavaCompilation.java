package dev.superbuild.mojo;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** What the POM says about compiling the project's Java sources. */
record JavaCompilation(MavenProject project) {
    private static final Set<String> NEVER_COMPILED = Set.of("pom", "superbuild");
    private static final Pattern HEADER_OPTION = Pattern.compile("(?m)(?:^-h\\n(.+)$|(?:^| )-h[ =]+(.+?)(?= -|$))");

    boolean hasSources() throws IOException {
        if (NEVER_COMPILED.contains(project.getPackaging())) {
            return false;
        }
        for (String root : project.getCompileSourceRoots()) {
            if (Files.isDirectory(Path.of(root))) {
                try (Stream<Path> files = Files.walk(Path.of(root), FileVisitOption.FOLLOW_LINKS)) {
                    if (files.anyMatch(file -> file.toString().endsWith(".java"))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    @Nullable
    File classes() {
        String folder = project.getBuild().getOutputDirectory();
        return folder == null || project.getBasedir() == null ? null : new File(folder);
    }

    /** The folder that the user passes to {@code javac -h}. */
    @Nullable
    File headers() {
        Plugin compiler = project.getPlugin("org.apache.maven.plugins:maven-compiler-plugin");
        if (compiler == null) {
            return null;
        }
        Stream<ConfigurationContainer> places = Stream.concat(
                compiler.getExecutions().stream()
                        .filter(execution -> execution.getGoals().contains("compile")),
                Stream.of(compiler));
        return places.flatMap(
                        place -> place.getConfiguration() instanceof Xpp3Dom dom ? Stream.of(dom) : Stream.empty())
                .flatMap(configuration -> headersIn(configuration).stream())
                .findFirst()
                .map(File::new)
                .orElse(null);
    }

    private static Optional<String> headersIn(Xpp3Dom configuration) {
        List<String> words = Stream.of(configuration.getChildren())
                .flatMap(JavaCompilation::arguments)
                .map(String::strip)
                .toList();
        Matcher option = HEADER_OPTION.matcher(String.join("\n", words));
        return option.find() ? Optional.of(option.group(option.group(1) == null ? 2 : 1)) : Optional.empty();
    }

    /** The compiler plugin takes arguments in three forms. */
    private static Stream<String> arguments(Xpp3Dom parameter) {
        return switch (parameter.getName()) {
            case "compilerArgument" -> Stream.of(value(parameter));
            case "compilerArgs" -> Stream.of(parameter.getChildren()).map(JavaCompilation::value);
            case "compilerArguments" ->
                Stream.of(parameter.getChildren()).flatMap(each -> Stream.of("-" + each.getName(), value(each)));
            default -> Stream.empty();
        };
    }

    static String value(Xpp3Dom element) {
        return Objects.toString(element.getValue(), "");
    }
}
