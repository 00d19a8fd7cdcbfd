package dev.superbuild.mojo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.doReturn;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.util.Map;
import org.apache.maven.api.plugin.testing.InjectMojo;
import org.apache.maven.api.plugin.testing.MojoParameter;
import org.apache.maven.api.plugin.testing.MojoTest;
import org.apache.maven.model.Model;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.settings.Profile;
import org.apache.maven.settings.Settings;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@MojoTest(realRepositorySession = true)
class PlanMojoTest extends MojoTestBase {
    private static final String POM_WITH_OPTIONS = """
            <project><build><plugins><plugin>
              <artifactId>superbuild-maven-plugin</artifactId>
              <configuration><options><a>configuration</a><b>configuration</b><c>configuration</c></options></configuration>
            </plugin></plugins></build></project>
            """;

    @BeforeEach
    void writeManifest() throws IOException {
        writeCMakeProject("api");
        write("superbuild.toml", """
                [options]
                a = "manifest"
                b = "manifest"
                c = "manifest"
                d = "manifest"

                [subprojects.one]
                source = "api"
                cmake_args = ["-DVERSION=${project.version}"]

                [subprojects.two]
                source = "api"

                [subprojects.three]
                source = "api"
                """);
    }

    @Test
    @InjectMojo(goal = "plan", pom = POM_WITH_OPTIONS)
    void anOptionComesFromTheCommandLineThenPropertiesThenTheConfigurationThenTheManifest(PlanMojo mojo)
            throws Exception {
        session.getUserProperties().setProperty("superbuild.option.a", "command line");
        project.getProperties().setProperty("superbuild.option.a", "property");
        project.getProperties().setProperty("superbuild.option.b", "property");

        mojo.execute();

        assertThat(json("plan.json").get("options"))
                .isEqualTo(JsonParser.parseString("{a: 'command line', b: property, c: configuration, d: manifest}"));
    }

    @Test
    @InjectMojo(goal = "plan")
    @MojoParameter(name = "subprojects", value = "one")
    void mavenPropertiesAreReplacedInTheManifest(PlanMojo mojo) throws Exception {
        mojo.execute();

        assertThat(ofSubprojects("plan.json", "cmake_args"))
                .map(JsonElement::getAsString)
                .containsExactly("-DVERSION=4.5");
    }

    @Test
    @InjectMojo(goal = "plan")
    @MojoParameter(name = "subprojects", value = "one, three,,one")
    void aCommaListMayHaveSpacesGapsAndRepeats(PlanMojo mojo) throws Exception {
        mojo.execute();

        assertThat(ofSubprojects("plan.json", "name"))
                .map(JsonElement::getAsString)
                .containsExactlyInAnyOrder("one", "three");
    }

    @Test
    @InjectMojo(goal = "plan")
    @MojoParameter(name = "directory", value = "${project.basedir}/elsewhere")
    void allOutputGoesToTheChosenDirectory(PlanMojo mojo) throws Exception {
        mojo.execute();

        assertThat(folder.resolve("elsewhere/plan.json")).isRegularFile();
        assertThat(folder.resolve("target/superbuild")).doesNotExist();
    }

    @Test
    @InjectMojo(goal = "plan")
    @MojoParameter(name = "manifest", value = "${project.basedir}/absent.toml")
    void aNamedManifestThatIsAbsentFailsWithoutACause(PlanMojo mojo) {
        assertThatThrownBy(mojo::execute)
                .isInstanceOf(MojoFailureException.class)
                .hasMessageContainingAll("superbuild.manifest", "absent.toml")
                .hasNoCause();
    }

    @Test
    @InjectMojo(goal = "plan")
    void aSecretStaysHiddenInsideAnotherProperty(PlanMojo mojo) throws Exception {
        Profile profile = new Profile();
        profile.addProperty("site.code", "from-settings");
        Settings settings = new Settings();
        settings.addProfile(profile);
        doReturn(settings).when(session).getSettings();
        Model pom = new Model();
        pom.addProperty("all", "${site.code} ${db.passwd} ${env.KEY} plain");
        project.setOriginalModel(pom);
        project.getProperties()
                .putAll(Map.of(
                        "site.code",
                        "from-settings",
                        "db.passwd",
                        "by-name",
                        "env.KEY",
                        "from-env",
                        "all",
                        "from-settings by-name from-env plain"));
        write("superbuild.toml", "[subprojects.one]\nsource = 'api'\ncmake_args = ['-DA=${all}']");

        mojo.execute();

        assertThat(ofSubprojects("plan.json", "cmake_args"))
                .map(JsonElement::getAsString)
                .containsExactly("-DA=${SITE_CODE} ${DB_PASSWD} ${KEY} plain");
    }
}
