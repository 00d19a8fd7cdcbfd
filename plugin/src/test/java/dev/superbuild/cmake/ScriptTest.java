package dev.superbuild.cmake;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ScriptTest {
    private static List<String> calls(String text) {
        return Script.parse(text).stream()
                .map(call -> call.name() + call.arguments())
                .toList();
    }

    @Test
    void commentsOfBothKindsHideCommands() {
        assertThat(calls("""
                # a(1)
                #[[
                b(2)
                ]] c(3 #[=[ ]] ) ]=] 4# (
                  "#5")
                #[not a bracket
                d()
                #""")).containsExactly("c[3, 4, #5]", "d[]");
    }

    @Test
    void aByteOrderMarkLineEndsAndCaseMakeNoDifference() {
        assertThat(calls("\uFEFFPROJECT (a\r\n\tC)\r\nFind_Package(B)"))
                .containsExactly("project[a, C]", "find_package[B]");
    }

    @Test
    void parenthesesInQuotesAndBracketsAreText() {
        assertThat(calls("a(\"(\" [=[)]]]=] -DX=\"y (z\") b()")).containsExactly("a[(, )]], -DX=\"y (z\"]", "b[]");
    }

    @Test
    void aStrayParenthesisDoesNotHideTheRest() {
        assertThat(calls("a())\nb(1)\nc(\"open")).containsExactly("a[]", "b[1]");
    }
}
