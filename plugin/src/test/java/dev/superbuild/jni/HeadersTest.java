package dev.superbuild.jni;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeadersTest {
    private JniProject jni;

    @BeforeEach
    void create(@TempDir Path folder) throws IOException {
        jni = new JniProject(folder);
    }

    @Test
    void theyDeclareWhatJavacsDo() throws IOException {
        jni.compile("""
                package my_lib.api;
                class Base extends Exception { static final short INHERITED = -3; }
                class Odd_Name$x extends Base {
                    static final boolean YES = true;
                    static final char LETTER = '\\uffff';
                    static final long BIG = Long.MIN_VALUE;
                    private static final float THIRD = 1f / 3, LOW = Float.NEGATIVE_INFINITY;
                    static final double TINY = 1e-300, HIGH = Double.POSITIVE_INFINITY, ODD = Double.NaN;
                    static final byte caf\\u00e9_$ = 7;
                    static final String TEXT = "none";
                    final int perObject = 1;
                    static native void plain();
                    void plain(int notNative) { Runnable r = () -> new Object() { native void anonymous(); }; }
                    native boolean all(byte b, char c, short s, int i, long j, float f, double d);
                    native int[] arrays(long[] a, int[][] b, String[] c, boolean... d);
                    native String objects(Class<?> a, Base b, java.io.IOException c, java.util.List<String> d);
                    native <T extends Throwable> T generic(T value);
                    native void over();
                    native void over(String[] a, int b);
                    native void over(Base a);
                    native void snake_case\\u00e9();
                    static class Inner { static final int ONE = 1; class Deeper { native void deep(); } native void in(); }
                }
                """);

        jni.prepare();

        assertThat(declarations(jni.headers())).hasSize(3).isEqualTo(declarations(jni.javacHeaders()));
    }

    @Test
    void aHeaderStaysUntouchedUntilItsDeclarationsChange() throws IOException {
        jni.compile("class A { native void f(); int g() { return 1; } }");
        jni.prepare();
        FileStat first = FileStat.of(jni.headers().resolve("A.h"));

        jni.compile("class A { native void f(); int g() { return 2; } }");
        jni.prepare();

        assertThat(FileStat.of(jni.headers().resolve("A.h"))).isEqualTo(first);
    }

    @Test
    void aDeletedHeaderComesBackAndAStaleOneGoes() throws IOException {
        jni.compile("class A { native void f(); } class B { native void f(); }");
        jni.prepare();
        Files.delete(jni.headers().resolve("A.h"));
        jni.prepare();
        assertThat(declarations(jni.headers())).containsOnlyKeys("A.h", "B.h");

        jni.compile("class A { native void f(); } class B {}");
        jni.prepare();

        assertThat(declarations(jni.headers())).containsOnlyKeys("A.h");
    }

    @Test
    void aTruncatedClassFileIsNamed() throws IOException {
        jni.compile("class A { native void f(); }");
        Path file = jni.java.classes().resolve("A.class");
        byte[] whole = Files.readAllBytes(file);

        for (int length = 0; length < whole.length; length++) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThatThrownBy(jni::prepare)
                    .isInstanceOf(SuperbuildException.class)
                    .hasMessageContainingAll("A.class", "mvn clean");
        }
    }

    @Test
    void aFailureBeforeTheFirstCompileSaysToCompile() throws IOException {
        SuperbuildException failure = new SuperbuildException("A.h: No such file");
        assertThat(jni.java.explain(failure)).hasMessageContainingAll("A.h: No such file", "mvn compile");

        jni.compile("class A {}");

        assertThat(jni.java.explain(failure)).isSameAs(failure);
    }

    private static Map<String, List<String>> declarations(Path folder) throws IOException {
        Map<String, List<String>> headers = new TreeMap<>();
        for (TreeEntry header : FileTrees.scan(folder)) {
            String code = Files.readString(header.file()).replaceAll("(?s)/\\*.*?\\*/", "");
            headers.put(
                    header.path(), code.lines().filter(line -> !line.isBlank()).toList());
        }
        return headers;
    }
}
