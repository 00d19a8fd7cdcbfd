package dev.superbuild;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** From top to bottom. */
    private static final List<List<String>> ROWS = List.of(
            List.of("mojo"),
            List.of("goals"),
            List.of("report"),
            List.of("verify", "scaffold"),
            List.of("testing"),
            List.of("impact"),
            List.of("build", "artifact"),
            List.of("cache", "sources", "testdata", "jni"),
            List.of("plan", "cmake", "archive", "elf", "git", "includes"),
            List.of("manifest"),
            List.of("process"),
            List.of("files"),
            List.of("diagnostics"));

    private static final JavaClasses PLUGIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.superbuild");

    @Test
    void aPackageUsesOnlyThoseInLowerRows() {
        LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (int row = ROWS.size() - 1; row >= 0; row--) {
            String[] lower = from(row + 1).toArray(String[]::new);
            for (String name : ROWS.get(row)) {
                var layer = layers.optionalLayer(name).definedBy(pattern(name)).whereLayer(name);
                layers = lower.length == 0 ? layer.mayNotAccessAnyLayer() : layer.mayOnlyAccessLayers(lower);
            }
        }
        layers.check(PLUGIN);
    }

    @Test
    void everyClassIsInARow() {
        classes()
                .should()
                .resideInAnyPackage(from(0).map(ArchitectureTest::pattern).toArray(String[]::new))
                .check(PLUGIN);
    }

    @Test
    void onlyMojosUseMaven() {
        noClasses()
                .that()
                .resideOutsideOfPackage(pattern("mojo"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.maven..", "org.eclipse.aether..", "org.eclipse.sisu..", "org.codehaus.plexus..")
                .check(PLUGIN);
    }

    /** The job summary is GitHub's file, to which every step appends. */
    @Test
    void onlyTheGuardDeletesAndOverwrites() {
        String destructive = "java\\.nio\\.file\\.Files\\.(delete|move|write|newOutputStream|newBufferedWriter|set).*"
                + "|java\\.io\\.File\\.(delete\\(|renameTo|set).*|java\\.nio\\.file\\.\\w+Option\\.(REPLACE_EXISTING|TRUNCATE_EXISTING|APPEND)";
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(files\\.OwnedFolder|files\\.TreeSync|report\\.GitHubReporter)")
                .should()
                .accessTargetWhere(describe(
                        "it deletes or overwrites",
                        access -> access.getTarget().getFullName().matches(destructive)))
                .check(PLUGIN);
    }

    private static Stream<String> from(int row) {
        return ROWS.stream().skip(row).flatMap(List::stream);
    }

    private static String pattern(String name) {
        return "dev.superbuild." + name + "..";
    }
}
