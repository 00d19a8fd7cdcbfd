package dev.superbuild.jni;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TestJvmTest {
    private static final String PATH = "/it's a \"dist\"/lib";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Da='b c' -Djava.library.path='my lib' -ea",
                "-Da='b c' '-Djava.library.path=my lib' -ea",
                "-Da=\"b c\" \"-Djava.library.path=my lib\" -ea"
            })
    void theUsersOwnPathIsExtendedHoweverItIsQuoted(String argLine) throws Exception {
        String extended = new TestJvm(PATH).extend(argLine).orElseThrow();

        assertThat(CommandLineUtils.translateCommandline(extended))
                .containsExactly("-Da=b c", "-Djava.library.path=" + PATH + File.pathSeparator + "my lib", "-ea");
    }

    @Test
    void anyOtherArgLineIsLeftAlone() {
        assertThat(new TestJvm(PATH).extend("@{argLine} -Xmx1g")).isEmpty();
    }
}
